"""An opposed roll between any two people, and what it costs and moves."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from wherewithal.dice import SECURE, Dice, Faces, NeedsDiceError, RefusedError
from wherewithal.engine.model.party import asking, in_brief
from wherewithal.games.core import Amount, Event, NoResult, Outcome, command, name_key, public
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.lists import Foundation, Tier, Track
from wherewithal.games.kodranni.rolls.opponents import Size, roll_pool
from wherewithal.games.kodranni.rolls.roll import Rolled, rolled
from wherewithal.games.kodranni.scenes.scene import (
    in_scene,
    running_tide,
    stand_in_sheet,
    whose_roll,
    with_tide,
)
from wherewithal.games.kodranni.sheet import Armour, Sheet
from wherewithal.games.kodranni.tide import Side, linked_roll
from wherewithal.games.kodranni.wounds.harm import (
    armour_protection,
    reputation_protection,
    suggested_harm,
)
from wherewithal.schema import InvalidError, Name
from wherewithal.text.problems import missing
from wherewithal.text.words import count, phrase, predicate, remarks_of, sentence

Kind = Literal["physical", "mental", "social"]


class Contender(TypedDict):
    """A member with the arguments of their `roll`, or anyone with a `pool`."""

    who: Name
    foundation: NotRequired[Foundation]
    skill: NotRequired[Name | None]
    tier: NotRequired[Tier]
    exertion: NotRequired[Amount]
    echo: NotRequired[Name | None]
    myth: NotRequired[Name | None]
    pool: NotRequired[Size | Literal["usual"]]
    track: NotRequired[Track | None]
    # Only for someone with no sheet.
    armour: NotRequired[Armour]
    # Their side of the Tide, which a member then keeps.
    side: NotRequired[Side]


@predicate
def pool_or_foundation() -> str:
    return "cannot be given with a pool"


def has_dice(contender: Contender) -> Contender:
    if ("foundation" in contender) == ("pool" in contender):
        raise InvalidError(pool_or_foundation() if "pool" in contender else missing(), "foundation")
    return contender


class Judged(TypedDict):
    margin: int
    loser: str | None
    protection: int
    harm: int


class Opposed(Judged):
    first: Rolled
    second: Rolled


class Participant(NamedTuple):
    """`key` is None for someone with no sheet, whose `sheet` only stands in for one."""

    key: str | None
    name: str
    sheet: Sheet


class Protection(NamedTuple):
    divisor: int
    why: str


def participant(party: Party, contender: Contender) -> Participant:
    who = contender["who"]
    if isinstance(contender.get("pool"), int) and not party.key_of(who):
        return Participant(
            None, party.person(who).name, stand_in_sheet(contender.get("armour", "none"))
        )
    key = party.alive(who)
    return Participant(key, party.name(key), party.members[key])


def _on_diagram(party: Party, who: Participant) -> str:
    """Their name on the Diagram, which tells namesakes apart."""
    return party.person(who.key).name if who.key else who.name


@phrase
def from_armour(armour: str, donned: bool) -> str:
    if armour == "none":
        return "no armour"
    return f"{armour} armour" if donned else f"{armour} armour, not donned"


@phrase
def from_reputation(lead: int, axis: str) -> str:
    return f"{count(lead, 'tier') if lead > 0 else 'no'} higher in {axis}"


def protection(
    party: Party, loser: Participant, winner: Participant, kind: Kind, axis: str | None
) -> Protection:
    if kind == "physical":
        sheet = loser.sheet
        return Protection(armour_protection(sheet), from_armour(sheet.armour, sheet.donned))
    if not axis:
        return Protection(1, sentence("from_no_axis", "no axis was named"))
    height = party.campaign.height
    lead = height(_on_diagram(party, loser), axis) - height(_on_diagram(party, winner), axis)
    return Protection(reputation_protection(lead), from_reputation(lead, axis))


@phrase
def cannot_roll(name: str, reason: str) -> str:
    return f"{name}: {reason}"


@phrase
def plain_pool_only() -> str:
    return "A pool that the Storyteller names takes no Skill, Echo or Myth."


def roll_of(
    party: Party, who: Participant, given: Contender, dice: Dice, against: int | None
) -> Outcome[Sheet, Rolled]:
    exertion = given.get("exertion", 0)
    try:
        with asking(who.name):
            if "foundation" in given:
                myth = party.campaign.tagged(given.get("myth"))
                return rolled(
                    who.sheet, given["foundation"], given.get("skill"), tier=given.get("tier", 8),
                    exertion=exertion, echo=given.get("echo"), myth=myth, against=against,
                    dice=dice,
                )  # fmt: skip
            if given.get("skill") or given.get("echo") or given.get("myth"):
                raise RefusedError(plain_pool_only())
            size = given["pool"]
            return roll_pool(
                who.sheet, pool=size if isinstance(size, int) else None, tier=given.get("tier"),
                exertion=exertion, track=given.get("track"), against=against, dice=dice,
            )  # fmt: skip
    except RefusedError as refusal:
        raise RefusedError(cannot_roll(who.name, refusal.args[0])) from None
    except InvalidError as error:
        raise RefusedError(cannot_roll(who.name, f"{error.for_player()}.")) from None


Entrant = tuple[Participant, Contender]


def _roll_both(
    party: Party, first: Entrant, second: Entrant, dice: Dice
) -> list[Outcome[Sheet, Rolled]]:
    """Rolls both pools.

    The first roller's Practice depends on the second's Marks. So the first roll is worked out
    again afterwards, from the same faces.
    """
    # Try each roll with no dice, so that any refusal comes before a player has typed faces in.
    for each in (first, second):
        with suppress(NeedsDiceError):
            roll_of(party, *each, Faces(), None)
    opening = Faces(then=dice)
    first_marks = roll_of(party, *first, opening, None).result["marks"]
    reply = roll_of(party, *second, dice, first_marks)
    own = roll_of(party, *first, Faces(*opening.used), reply.result["marks"])
    return [in_scene(party.campaign, each) for each in (own, reply)]


def with_sides(party: Party, *entrants: Entrant) -> tuple[Party, list[Side]]:
    """Each one's side of the Tide, and the party once it remembers any change of side."""
    sides = [given.get("side") or party.side(who.key or "") for who, given in entrants]
    crossed = dict(party.campaign.sides)
    for (who, _), side in zip(entrants, sides, strict=True):
        if who.key:
            crossed.pop(who.key, None)
            if side != party.usual_side(who.key):
                crossed[who.key] = side
    kept = replace(party.campaign, sides=crossed)
    return party.with_campaign(kept), sides


@phrase
def same_side(side: str) -> str:
    return f"The Tide holds: both are with {side}"


def _move_tide(
    party: Party, first: Entrant, second: Entrant, roll: Rolled
) -> Outcome[Party, NoResult]:
    """Moves the Tide by `roll`, which is the first roller's."""
    tide = running_tide(party)
    party, (ours, theirs) = with_sides(party, first, second)
    if ours == theirs:
        return Outcome(party, same_side(tide.name(ours)))
    margin = roll["margin"] or 0
    moved = linked_roll(tide, margin if ours == "a" else -margin, roll["omen"])
    moved = replace(moved, headline=whose_roll(first[0].name, moved.headline))
    return moved.about(with_tide(party, moved.sheet))


@phrase
def marks_of(name: str, marks: int) -> str:
    return f"{name}: {count(marks, 'Mark')}."


def roll_event(who: Participant, roll: Outcome[Sheet, Rolled]) -> Event:
    lead = marks_of(who.name, roll.result["marks"])
    working = in_brief(roll)._replace(lead=lead)
    if not who.sheet.opponent:
        return working
    # The players learn an opponent's Marks and what the Omen meant, but not the pool.
    omens = [f"{remark}." for remark in remarks_of(working.text)]
    return working._replace(for_players=" ".join([lead, *omens]))


@phrase
def wins(name: str, margin: int) -> str:
    return f"{name} wins by {margin}"


@phrase
def tie() -> str:
    return "The opposed roll is a tie"


@phrase
def harm_suggested(name: str, harm: int, kind: str) -> str:
    return f"Suggested Harm for {name}: {harm} {kind}."


@phrase
def harm_worked_out(margin: int, protection: int, why: str) -> str:
    return f"Margin {margin} ÷ protection {protection}: {why}."


@phrase
def with_rout(headline: str, side: str) -> str:
    return f"{headline}. Rout: {side}"


@phrase
def opposes_self(name: str) -> str:
    return f"{name} cannot be on both sides of a roll."


def refuse_one_person(party: Party, one: Participant, other: Participant) -> None:
    if one.key and other.key:
        party.cast(one.key, other.key)
    elif name_key(_on_diagram(party, one)) == name_key(_on_diagram(party, other)):
        raise RefusedError(opposes_self(one.name))


def judge(
    party: Party, one: Participant, other: Participant, margin: int, kind: Kind, axis: str | None
) -> Outcome[Party, Judged]:
    """Who won by `margin`, which is `one`'s, and the Harm that it suggests. Nothing changes."""
    if not margin:
        return Outcome(party, tie(), [], Judged(margin=0, loser=None, protection=1, harm=0))
    winner, loser = (one, other) if margin > 0 else (other, one)
    lost_by = abs(margin)
    divisor, why = protection(party, loser, winner, kind, axis)
    harm = suggested_harm(lost_by, divisor)
    event = Event(
        harm_worked_out(lost_by, divisor, why), lead=harm_suggested(loser.name, harm, kind)
    )
    if loser.sheet.opponent and kind == "physical":
        # The sum would give away an opponent's armour.
        event = event._replace(for_players="")
    result = Judged(margin=margin, loser=loser.key, protection=divisor, harm=harm)
    return Outcome(party, wins(winner.name, lost_by), [event], result)


@public
@command
def oppose(
    party: Party,
    first: Annotated[Contender, has_dice],
    second: Annotated[Contender, has_dice],
    *,
    kind: Kind = "physical",
    axis: Name | None = None,
    linked: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Party, Opposed]:
    """`first` rolls, then `second`. The Harm is suggested, not applied. `linked` moves the Tide."""
    people = one, other = participant(party, first), participant(party, second)
    refuse_one_person(party, one, other)
    axis = party.campaign.axis(axis) if axis and kind != "physical" else None
    if linked:
        # This refuses a missing or finished Tide before any die is asked for.
        linked_roll(running_tide(party), 0)

    rolls = ours, theirs = _roll_both(party, (one, first), (other, second), dice)
    parts = {who.key: roll for who, roll in zip(people, rolls, strict=True) if who.key}
    judged = judge(party, one, other, ours.result["marks"] - theirs.result["marks"], kind, axis)

    # The suggested Harm and the Tide's move come first, and then each side's dice.
    after, headline, events = party.with_parts(parts), judged.headline, list(judged.events)
    if linked:
        moved = _move_tide(after, (one, first), (other, second), ours.result)
        after = moved.sheet
        events.append(in_brief(moved))
        if routed := running_tide(after).routed:
            headline = with_rout(headline, routed)
    events += [roll_event(who, roll) for who, roll in zip(people, rolls, strict=True)]
    result: Opposed = {**judged.result, "first": ours.result, "second": theirs.result}
    return Outcome(after, headline, events, result, parts=parts)
