"""Setting up an opposed roll, and the Harm that follows it."""

from typing import NamedTuple, get_args

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.lists import (
    FOUNDATIONS,
    GROUPS,
    RULING_FOUNDATION,
    TIERS,
    TRACK_OF,
    Foundation,
    Tier,
    among,
)
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.pool import exertion_limit
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, read_plan
from wherewithal.games.kodranni.rolls.ui.pool import possible_outcomes
from wherewithal.games.kodranni.scenes.opposed import (
    Contender,
    Kind,
    Participant,
    oppose,
    protection,
)
from wherewithal.games.kodranni.scenes.scene import stand_in_sheet
from wherewithal.games.kodranni.scenes.ui.opponents import ARMOURS, named_pool
from wherewithal.games.kodranni.sheet import Armour
from wherewithal.games.kodranni.tide import Side
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.schema import Json
from wherewithal.text.words import sort_key
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.dice import decimal, percent
from wherewithal.ui.kit.fields import group, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_TIERS = {tier: f"d{tier}" for tier in TIERS}
_ORDINARY: Tier = 8
_UNARMOURED: Armour = "none"
_KINDS: dict[Kind, str] = titled(get_args(Kind))
_OTHER: dict[Side, Side] = {"a": "b", "b": "a"}
_BOTH_SIDES = ("oppose", "answer_roll")
# In place of a key or a name, for someone who is neither seated nor on the Diagram.
STRANGER = ""


class Roller(NamedTuple):
    fields: Node
    person: Participant
    contender: Contender
    size: int
    tier: int
    is_fatal: bool = False


def _character(form: Form, party: Party, role: str, key: str) -> Roller:
    """A character's fields. All but Exertion, the Echo and the Myth are remembered."""
    sheet, myths = party.members[key], party.campaign.active_myths
    skills: dict[str | None, str] = {None: "Primitive"}
    skills |= {name: f"{name} {each.rating}" for name, each in sheet.skills.items()}
    skills |= {name: name for name in sorted(RULING_FOUNDATION, key=sort_key) if name not in skills}
    skill = form.select("Skill", f"{role}.skill", skills, None).sticky()
    usual = read_plan(sheet, Chosen(skill=skill.value)).foundation
    rated: dict[Foundation | None, str] = {None: f"Usual: {usual.title()}"}
    rated |= {name: f"{name.title()} {sheet.foundations[name]}" for name in FOUNDATIONS}
    foundation = form.select("Foundation", f"{role}.foundation", rated, None).sticky()
    echoes: dict[str | None, str] = {None: "None"} | {e.title: e.title for e in sheet.echoes}
    echo = form.select("Echo", f"{role}.echo", echoes, None) if sheet.echoes else None
    invoked = echo.value if echo else None
    titles: dict[str | None, str] = {None: "None"} | {m.title: m.title for m in myths}
    myth = form.select("Myth", f"{role}.myth", titles, None) if myths else None
    spends = titled(range(exertion_limit(sheet, invoked) + 1))
    exertion = form.choice("Exertion", f"{role}.exertion", spends, int(sheet.dying))
    tier = form.choice("Tier", f"{role}.tier", _TIERS, _ORDINARY).sticky()
    tagged = myth.value if myth else None
    chosen = Chosen(foundation.value, skill.value, tier.value, invoked, myth=tagged)
    plan = read_plan(sheet, chosen, myths)
    pool = plan.pool(sheet, exertion.value)
    contender = Contender(
        who=key,
        foundation=plan.foundation,
        skill=plan.skill,
        tier=plan.tier,
        exertion=exertion.value,
        echo=plan.echo,
        myth=tagged,
    )
    fields: Node = [skill, foundation, echo, myth, exertion, tier, hint(pool.explained(plan.sides))]
    person = Participant(key, party.name(key), sheet)
    kills = is_fatal(sheet, plan.cost(exertion.value))
    return Roller(fields, person, contender, pool.size, plan.sides, kills)


def _named_pool_roller(form: Form, role: str, person: Participant, before: Node = None) -> Roller:
    named = named_pool(form, person.sheet, f"{role}.")
    contender = Contender(
        who=person.key or person.name, pool=named.size, exertion=named.exertion, track=named.track
    )
    if named.tier:
        contender["tier"] = named.tier
    if not person.key:
        contender["armour"] = person.sheet.armour
    for name in ("pool", "tier"):
        form.fields[f"{role}.{name}"].sticky()
    fields = [before, named.fields, hint(named.pool.explained(named.sides))]
    return Roller(fields, person, contender, named.pool.size, named.sides)


def _stranger(form: Form, party: Party, role: str, key: str) -> Roller:
    typed = None
    if key != STRANGER:
        name = party.person(key).name
    else:
        usual = "Someone" if role == "first" else "Someone else"
        typed = form.text("Name", f"{role}.name", usual).sticky().live()
        name = typed.value.strip() or usual
        if twin := among(party.names.values(), name):
            typed.problem = f"{twin} has a seat at the table. Use another name"
    armour = form.select("Armour", f"{role}.armour", ARMOURS, _UNARMOURED).sticky()
    found = _named_pool_roller(
        form, role, Participant(None, name, stand_in_sheet(armour.value)), [typed, armour]
    )
    found.contender["who"] = key or name
    return found


def roller(
    form: Form, party: Party, role: str, title: str, names: dict[str, str], usual: str
) -> Roller:
    who = form.select("Who", f"{role}.seat", names, usual).sticky()
    key = who.value
    # Choices are remembered for each person, whether they roll first or second, until their usual
    # pool is edited. Two strangers are different people, so theirs are remembered by role.
    usual_pool = party.members[key].opponent if key in party.members else None
    subject = f"{key} {usual_pool.dice}d{usual_pool.tier}" if usual_pool else key
    with form.scope(subject, role="" if key == STRANGER else f"{role}."):
        if key not in party.members:
            found = _stranger(form, party, role, key)
        elif party.members[key].opponent:
            found = _named_pool_roller(
                form, role, Participant(key, party.name(key), party.members[key])
            )
        else:
            found = _character(form, party, role, key)
    return found._replace(fields=group(title, h.div(".roller")[who, found.fields]))


def has_rolled(party: Party, key: str) -> Roller:
    """A member whose dice have fallen already, so that they have no fields."""
    person = Participant(key, party.name(key), party.members[key])
    return Roller(None, person, Contender(who=key), 0, _ORDINARY)


def _link(form: Form, party: Party, first: Roller, second: Roller) -> tuple[Node, bool]:
    """Sets each contender's side. It starts from the side that each person is already on."""
    tide = party.campaign.tide
    if not tide or tide.routed:
        return None, False
    one, other = first.person, second.person
    ours = party.side(one.key) if one.key else _OTHER[party.side(other.key or "")]
    usual = None if other.key and party.side(other.key) == ours else ours
    sides: dict[Side | None, str] = {"a": tide.name_a, "b": tide.name_b, None: "Not linked"}
    with form.scope((one.key or one.name, other.key or other.name, usual)):
        link = form.choice(f"In the Tide, {one.name} is with", "side", sides, usual).sticky()
    if link.value:
        first.contender["side"], second.contender["side"] = link.value, _OTHER[link.value]
    return link, bool(link.value)


def _chances(party: Party, first: Roller, second: Roller, kind: Kind, axis: str | None) -> Node:
    # This import loads Icepool, which is large.
    from wherewithal.games.kodranni import odds

    def risk(own: Roller, other: Roller) -> Node:
        divisor, why = protection(party, own.person, other.person, kind, axis)
        shield = f", with protection {divisor} ({why})" if divisor > 1 else ""
        harm = odds.harm(own.size, own.tier, other.size, other.tier, divisor)
        if harm[0] == 1:
            return h.span[h.bdi[own.person.name], f" cannot be harmed{shield}. "]
        chance, mean = percent(1 - harm[0]), decimal(odds.mean(harm))
        return h.span[
            h.bdi[own.person.name], f": {chance} risk of Harm, {mean} on average{shield}. "
        ]

    chances = odds.contest(first.size, first.tier, second.size, second.tier)
    outcomes = possible_outcomes(chances, ("wins", "ties", "loses"))
    return h.p(".odds.chances")[
        h.b[h.bdi[first.person.name], f" {outcomes}. "],
        risk(first, second),
        risk(second, first),
    ]


class Stakes(NamedTuple):
    fields: Node
    kind: Kind
    axis: str | None
    is_linked: bool


def stakes(form: Form, party: Party, first: Roller, second: Roller) -> Stakes:
    kind, axis = form.choice("Harm at stake", "kind", _KINDS, "physical").sticky(), None
    if kind.value != "physical":
        axes: dict[str | None, str] = {None: "No axis"} | {a: a for a in party.campaign.axes}
        axis = form.select("Reputation in", "axis", axes, None).sticky()
    link, is_linked = _link(form, party, first, second)
    fields = h.div(".stakes")[kind, axis, link]
    return Stakes(fields, kind.value, axis.value if axis else None, is_linked)


def everyone(party: Party) -> dict[str, str]:
    """The names of all who could roll, by key."""
    others = [each for each in party.persons if not (each.dead or party.is_seated(each.member))]
    others.sort(key=lambda each: sort_key(each.name))
    return {
        **{key: party.name(key) for key in party.living},
        **{each.key: each.name for each in others},
        STRANGER: "Someone with no sheet",
    }


@dialog
def set_up(screen: Screen, form: Form) -> Dialog:
    party = screen.party(Party)
    names, keys = everyone(party), list(party.living)
    usual_first = keys[0] if keys else STRANGER
    usual_second = keys[-1] if len(keys) > 1 else STRANGER
    first = roller(form, party, "first", "Rolls first", names, usual_first)
    second = roller(form, party, "second", "Answers", names, usual_second)
    fields, kind, axis, is_linked = stakes(form, party, first, second)
    has_odds = screen.odds and screen.has("icepool")
    roll = do(oppose, first.contender, second.contender, kind=kind, axis=axis, linked=is_linked)
    kills = first.is_fatal or second.is_fatal
    body: Node = [
        h.div(".opposed")[first.fields, second.fields],
        fields,
        has_odds and _chances(party, first, second, kind, axis),
        form.actions(form.submit("Roll both", roll, warning="Kills" if kills else "")),
    ]
    return Dialog("Opposed roll", body)


def follow_up(party: Party, step: Json, result: Json) -> Node:
    """One tap puts the suggested Harm on a track of its kind."""
    loser = str(result.get("loser")) if step.get("do") in _BOTH_SIDES else ""
    if loser not in party.living:
        return None
    name, sheet, harm = party.name(loser), party.members[loser], result["harm"]
    kind = step.get("kind", "physical")
    tracks = [TRACK_OF[each] for each in GROUPS[kind.title()]]
    taps = [
        button(
            f"{track.title()} +{harm}",
            do(kodranni.harm, track, harm).by(loser),
            "primary",
            name=f"{track.title()} +{harm} for {name}",
            warning=wounds_ui.dying_warning(sheet, track, harm),
        )
        for track in tracks
        if harm
    ]
    if sheet.opponent and harm:
        # The Storyteller need not pick a track for someone who will be gone by the next scene.
        untracked = do(kodranni.adjust_harm, harm).by(loser)
        other = button(f"{harm} Harm", untracked, name=f"{harm} Harm for {name}")
    else:
        # Each tier of a lead in Reputation adds 1 to the protection that everyone has.
        lead = 0 if kind == "physical" else result["protection"] - 1
        label, choosing = f"Harm for {name}…", wounds_ui.harm(abs(result["margin"]), lead).by(loser)
        other = button("…" if taps else label, choosing, name=label)
    return h.div(".harm-tracks")[taps, other]
