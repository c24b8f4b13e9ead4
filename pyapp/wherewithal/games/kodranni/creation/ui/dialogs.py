"""The dialogs of one character's Weighing."""

from collections.abc import Callable
from typing import cast

from htpy import Node

from wherewithal.games.kodranni.creation import steps
from wherewithal.games.kodranni.creation.draft import (
    MAX_CONCEPT,
    MAX_STARTING_HARM,
    SKILL_COST,
    Claim,
    Draft,
    MarkKind,
    Word,
    WordKind,
    price,
)
from wherewithal.games.kodranni.creation.ui.parts import foundations, seated_party, skills
from wherewithal.games.kodranni.lists import AXES, FOUNDATIONS, TRACKS
from wherewithal.games.kodranni.ui.editing import new_echo, skill_search
from wherewithal.schema import Json, load
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.fields import grid, group, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do

_BARGAINS: dict[WordKind, str] = {
    "raise": "+1 to a Foundation, for 3 Skill points",
    "spread": "A point on each of two Foundations, for 5 Skill points or a negative Trait",
    "lower": "5 Skill points, for −1 to a Foundation",
    "trait": "A positive Trait, for 3 Skill points",
}
_MARKS: dict[MarkKind, str] = {
    "skill_points": "Skill points",
    "foundation": "A Foundation shift",
    "trait": "A Trait",
    "harm": "Starting Harm",
}


def _save(form: Form) -> Node:
    changes = cast(steps.Written, form.changes())
    return form.actions(form.save("Save", do(steps.write_down, changes)))


@dialog
def concept(screen: Screen, form: Form) -> Dialog:
    draft = screen.sheet(Draft)
    label = "Concept, in two to five sentences"
    body: Node = [
        form.paragraph(
            label, "values.concept", draft.concept, limit=MAX_CONCEPT, rows=5, autofocus=True
        ),
        form.text("Tie to the community", "values.tie", draft.tie, required=False, limit=1_000),
        _save(form),
    ]
    return Dialog("Concept and tie", body)


@dialog
def buy_foundations(screen: Screen, _form: Form) -> Dialog:
    draft = screen.sheet(Draft)
    title = f"Foundations: {count(draft.foundation_points, 'point')} left"
    return Dialog(title, foundations(draft))


@dialog
def buy_skills(screen: Screen, _form: Form) -> Dialog:
    draft = screen.sheet(Draft)
    body = [skills(draft.skills), row(button("Add a Skill", learn()))]
    return Dialog(f"Skills: {count(draft.skill_points, 'point')} left", body)


@dialog
def learn(screen: Screen, form: Form) -> Dialog:
    draft = screen.sheet(Draft)

    def choose(name: str) -> Node:
        held = name in draft.skills
        tap = do(steps.buy_skill, name, 1).staying()
        off = "Added. Its − and + are on the page." if held else ""
        return button(name, tap, pressed=held, off=off)

    return Dialog(f"Skills: {count(draft.skill_points, 'point')} left", skill_search(form, choose))


def claim_fields(form: Form) -> tuple[Node, Callable[[], Claim]]:
    """The fields for a claim and its mark, and a function that builds the claim from them."""
    said = form.text("What was claimed (optional)", "values.said", required=False, limit=1_000)
    kind = form.choice("The Storyteller's mark", "values.mark", _MARKS, next(iter(_MARKS)))
    with form.scope(kind.value):
        details: Node
        if kind.value == "skill_points":
            details = form.number("Points", "values.points", 1, 1, 20)
        elif kind.value == "foundation":
            details = [
                form.select("Foundation", "values.foundation", titled(FOUNDATIONS), FOUNDATIONS[0]),
                form.choice("Shift", "values.shift", {-1: "−1", 1: "+1"}, 1),
            ]
        elif kind.value == "trait":
            details = form.text("Trait", "values.trait")
        else:
            details = [
                form.select("Track", "values.track", titled(TRACKS), TRACKS[0]),
                form.number("Points", "values.points", 1, 1, MAX_STARTING_HARM),
            ]
    return [said, kind, grid(details)], lambda: load(Claim, form.values())


@dialog
def mark(_screen: Screen, form: Form) -> Dialog:
    fields, claim = claim_fields(form)
    add = form.submit("Add the mark", lambda: do(steps.take_mark, claim()))
    return Dialog("Add a mark", [fields, form.actions(add)])


def _payment(form: Form, draft: Draft, owed: int) -> tuple[Node, Json, int]:
    """Fields for lowering Skills, their new ratings, and how many points are still owed."""
    if owed <= 0:
        return None, {}, 0
    fields, lowered = [], {}
    for name, held in draft.skills.items():
        frees = {n: SKILL_COST[held] - SKILL_COST[n] for n in range(held, -1, -1)}
        options = {n: f"Down to {n}: pays {paid}" for n, paid in frees.items()}
        field = form.select(name, f"lowered.{name}", options | {held: f"Stays at {held}"}, held)
        fields.append(field)
        if field.value != held:
            lowered[name], owed = field.value, owed - frees[field.value]
    change = f"Paid, with {count(-owed, 'point')} over to place again." if owed else "Paid."
    state = f"{count(owed, 'Skill point')} still to pay." if owed > 0 else change
    return group("Pay from the Skills that you hold", grid(fields), hint(state)), lowered, owed


@dialog
def spend(screen: Screen, form: Form) -> Dialog:
    draft = screen.sheet(Draft)
    kind = form.choice("The bargain", "word.kind", _BARGAINS, next(iter(_BARGAINS)))
    names, first, second, trait = titled(FOUNDATIONS), None, None, None
    if kind.value != "trait":
        first = form.select("Foundation", "word.foundation", names, FOUNDATIONS[0])
    if kind.value == "spread":
        second = form.select("Second Foundation", "word.second", names, FOUNDATIONS[1])
        label = "Negative Trait (blank: pay 5 Skill points)"
        trait = form.text(label, "word.trait", required=False).live()
    if kind.value == "trait":
        trait = form.text("Positive Trait", "word.trait")
    named = None
    if trait and trait.value.strip():
        named = trait.value.strip()
    cost = price(kind.value, has_trait=bool(named))
    payment, lowered, owed = _payment(form, draft, cost - draft.skill_points)

    def tap() -> Tap:
        foundation = first.value if first else None
        other = second.value if second else None
        return do(steps.spend_word, Word(kind.value, foundation, other, named), lowered)

    off = f"First lower Skills by {count(owed, 'more point')}." if owed > 0 else ""
    submit = form.submit("Spend the Word", tap, off=off)
    return Dialog("Spend a Word", [kind, first, second, trait, payment, form.actions(submit)])


@dialog
def declare(_screen: Screen, form: Form) -> Dialog:
    fields, title, weight = new_echo(form)
    tap = do(steps.declare_echo, title, weight)
    return Dialog("Declare an Echo", [fields, form.actions(form.submit("Declare", tap))])


@dialog
def belongings(screen: Screen, form: Form) -> Dialog:
    draft, party = screen.sheet(Draft), seated_party(screen)
    offered = (*(party.campaign.axes if party else AXES), *filter(None, [draft.axis]))
    axes: dict[str | None, str] = {None: "None yet", **{axis: axis for axis in offered}}
    body: Node = [
        form.choice("An Outcast on the axis", "values.axis", axes, draft.axis),
        form.lines("Traits", "values.traits", draft.traits),
        form.lines("Items", "values.items", draft.items),
        _save(form),
    ]
    return Dialog("Place, Traits and items", body)
