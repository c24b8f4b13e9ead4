"""At the table: answering a roll that a player has sent, and keeping the Tide true to it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import SECURE, Dice
from wherewithal.engine.commands import Step, step_of
from wherewithal.engine.model.party import in_brief
from wherewithal.games.core import Event, NoResult, Outcome, command, public
from wherewithal.games.kodranni.campaign import MOST_LINKED_ROLLS, Party
from wherewithal.games.kodranni.rolls.roll import Rolled
from wherewithal.games.kodranni.rolls.sent import offer_to_tide, sent_roll, settle_roll
from wherewithal.games.kodranni.scenes import opposed
from wherewithal.games.kodranni.scenes.opposed import Contender, Kind, Participant
from wherewithal.games.kodranni.scenes.scene import (
    in_scene,
    running_tide,
    whose_roll,
    with_tide,
)
from wherewithal.games.kodranni.sheet import Marks, SentRoll, Sheet
from wherewithal.games.kodranni.tide import linked_roll, pushed, steps_of_roll, tide_has_ended
from wherewithal.schema import Name
from wherewithal.text.words import count, phrase


class Answered(opposed.Judged):
    # It is None if the answer's Marks were given, and not rolled.
    second: Rolled | None


@phrase
def whose_corrected_roll(name: str, moved: str) -> str:
    return f"{moved}, by {name}’s corrected roll"


@phrase
def whose_roll_withdrawn(name: str, moved: str) -> str:
    return f"{moved}, as {name}’s roll no longer counts"


@phrase
def in_place_of_steps(steps: int, side: str) -> str:
    return f"That replaces {count(steps, 'step')} for {side}."


@phrase
def too_late_for_tide(name: str) -> str:
    return f"{name}’s roll comes too late for the Tide"


def _counted(party: Party, key: str, uid: str, roll: SentRoll | None) -> Outcome[Party, NoResult]:
    """Moves the Tide by a roll, in place of whatever it did before. None counts for 0."""
    tide, name = running_tide(party), party.name(key)
    counted = dict(party.campaign.linked_rolls)
    earlier = counted.pop(uid, None)
    if roll is None or roll.margin is None:
        moved, worded = pushed(tide, -(earlier or 0), []), whose_roll_withdrawn
    elif earlier is None and tide.routed:
        return Outcome(party, too_late_for_tide(name), [Event(tide_has_ended(tide.routed))])
    else:
        margin = roll.margin if party.side(key) == "a" else -roll.margin
        steps, events = steps_of_roll(tide, margin, roll.omen)
        if earlier:
            events.append(Event(in_place_of_steps(abs(earlier), tide.favoured(earlier))))
        moved = pushed(tide, steps - (earlier or 0), events)
        # The marker stops at the bar's ends, so only the steps that it took can be taken back.
        counted[uid] = moved.sheet.marker - tide.marker + (earlier or 0)
        worded = whose_roll if earlier is None else whose_corrected_roll
    kept = dict(list(counted.items())[-MOST_LINKED_ROLLS:])
    after = party.with_campaign(replace(party.campaign, linked_rolls=kept))
    moved = replace(moved, headline=worded(name, moved.headline))
    return moved.about(with_tide(after, moved.sheet))


@public
@command
def link_sent_roll(
    party: Party, who: Name, roll: Name, on: bool = True
) -> Outcome[Party, NoResult]:
    """Make the Tide reflect a sent roll as it now stands, or else take its steps back."""
    key = party.find(who)
    if not on:
        return _counted(party, key, roll, None)
    sent, parts = sent_roll(party.members[key], roll), {}
    if not sent.linked:
        parts[key] = offer_to_tide(party.members[key], roll)
    moved = _counted(party.with_parts(parts), key, roll, sent)
    return replace(moved, parts={who: moved.about(each.sheet) for who, each in parts.items()})


def tide_corrections(party: Party, key: str, was: Sheet) -> Iterator[Step]:
    """What the Tide must do, now that a player's update has replaced the sheet `was`."""
    if not party.campaign.tide or key not in party.members:
        return
    counted = party.campaign.linked_rolls
    before = {roll.uid: roll for roll in was.sent_rolls}
    now = {roll.uid: roll for roll in party.members[key].sent_rolls}
    oldest = min((roll.number for roll in now.values()), default=0)
    for uid, old in before.items():
        # A roll that has only made way for newer ones still counts.
        is_undone = uid not in now and old.number >= oldest
        is_unlinked = uid in now and old.linked and not now[uid].linked
        if uid in counted and (is_undone or is_unlinked):
            yield step_of(link_sent_roll, key, uid, on=False)
    for uid, roll in now.items():
        is_new = uid not in before or not before[uid].linked
        if roll.linked and (is_new or (uid in counted and roll.margin != before[uid].margin)):
            yield step_of(link_sent_roll, key, uid)


@phrase
def answered_by(name: str, verdict: str) -> str:
    return f"{name} answers. {verdict}"


@public
@command
def answer_roll(
    party: Party,
    who: Name,
    roll: Name,
    second: Annotated[Contender, opposed.has_dice],
    *,
    marks: Marks | None = None,
    kind: Kind = "physical",
    axis: Name | None = None,
    linked: bool = False,
    dice: Dice = SECURE,
) -> Outcome[Party, Answered]:
    """Like `oppose`, where the first has rolled on their own device.

    `marks` are the second's, if they too have rolled already.
    """
    key = party.find(who)
    one = Participant(key, party.name(key), party.members[key])
    other, sent = opposed.participant(party, second), sent_roll(one.sheet, roll)
    opposed.refuse_one_person(party, one, other)
    axis = party.campaign.axis(axis) if axis and kind != "physical" else None
    was_counted = roll in party.campaign.linked_rolls
    if linked and not was_counted:
        # This refuses a missing or finished Tide before any die is asked for.
        linked_roll(running_tide(party), 0)

    reply = None
    if marks is None:
        reply = in_scene(party.campaign, opposed.roll_of(party, other, second, dice, sent.marks))
        marks = reply.result["marks"]
    own = settle_roll(one.sheet, roll, marks, answered=True)
    after = party.with_sheets({key: own.sheet})
    if reply and other.key:
        after = after.with_sheets({other.key: reply.sheet})
    judged = opposed.judge(party, one, other, sent.marks - marks, kind, axis)
    headline, events, own_events = judged.headline, list(judged.events), list(own.events)

    first = Contender(who=key)
    if "side" in second:
        first["side"] = "b" if second["side"] == "a" else "a"
    if linked:
        after, (ours, theirs) = opposed.with_sides(after, (one, first), (other, second))
        linked = ours != theirs
    if linked or was_counted:
        moved = link_sent_roll(after, key, roll)
        after = moved.sheet
        events.append(in_brief(moved))
        own_events.append(Event(f"{moved.headline}."))
        if routed := running_tide(after).routed:
            headline = opposed.with_rout(headline, routed)

    events.append(in_brief(own)._replace(lead=opposed.marks_of(one.name, sent.marks)))
    parts: dict[str, Outcome[Sheet, Any]] = {
        key: Outcome(after.members[key], answered_by(other.name, own.headline), own_events)
    }
    if reply:
        events.append(opposed.roll_event(other, reply))
        if other.key:
            parts[other.key] = reply
    else:
        events.append(Event("", lead=opposed.marks_of(other.name, marks)))
    result: Answered = {**judged.result, "second": reply.result if reply else None}
    return Outcome(after, headline, events, result, parts=parts)
