"""One character's roll, made from their card at the Storyteller's table."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.lists import GROUPS, RULING_FOUNDATION, TIERS, Tier
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.pool import exertion_limit
from wherewithal.games.kodranni.rolls.ui.plan import Chosen, Plan, read_plan
from wherewithal.games.kodranni.rolls.ui.pool import ROLL_LABELS
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.text.words import sort_key
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog

# The option that shows the list of Skills that are not on the sheet. No Skill has a blank name.
_ANOTHER = ""
_ORDINARY: Tier = 8


def optional_select(form: Form, label: str, titles: Sequence[str]) -> tuple[Node, str | None]:
    """A field to choose one of `titles` or none, and the choice. With no titles it is absent."""
    if not titles:
        return None, None
    options: dict[str | None, str] = {None: "None", **{each: each for each in titles}}
    field = form.select(label, label.lower(), options, None)
    return field, field.value


def _skill(form: Form, sheet: Sheet) -> tuple[Node, str | None]:
    options: dict[str | None, str] = {
        name: f"{name} {sheet.skills[name].rating}" for name in sorted(sheet.skills, key=sort_key)
    }
    options[None] = "Primitive"
    others = sorted(RULING_FOUNDATION.keys() - sheet.skills.keys(), key=sort_key)
    if others:
        options[_ANOTHER] = "Another…"
    own = form.choice("Skill", "skill", options, None)
    if own.value != _ANOTHER:
        return own, own.value
    other = form.select("Which Skill", "other_skill", {name: name for name in others}, others[0])
    return [own, other], other.value


def _roll_buttons(form: Form, sheet: Sheet, plan: Plan) -> list[Node]:
    """One for each amount of Exertion that they may spend. Enter spends the least."""
    least = 1 if sheet.dying else 0
    return [
        form.submit(
            ROLL_LABELS[exertion],
            plan.roll(exertion),
            main=exertion == least,
            warning="Kills" if is_fatal(sheet, plan.cost(exertion)) else "",
        )
        for exertion in range(least, exertion_limit(sheet, plan.echo) + 1)
    ]


@dialog
def member_roll(screen: Screen, form: Form) -> Dialog:
    # Choices that were made for a roll that never happened must not show up in the next one.
    form.is_transient = True
    sheet = screen.sheet(Sheet)
    myths = [myth for myth in screen.party(Party).campaign.active_myths if myth.on_a_roll]

    skill_fields, skill = _skill(form, sheet)
    usual = read_plan(sheet, Chosen(skill=skill)).foundation
    # In rows of three, this order gives each group a column, as the sheet does.
    names = [name for line in zip(*GROUPS.values(), strict=True) for name in line]
    rated = {name: f"{name.title()} {sheet.foundations[name]}" for name in names}
    foundation = form.choice("Foundation", "foundation", rated, usual).suggested()
    tier = form.choice("Dice", "tier", {each: f"d{each}" for each in TIERS}, _ORDINARY)
    echo_field, echo = optional_select(form, "Echo", [each.title for each in sheet.echoes])
    myth_field, myth = optional_select(form, "Myth", [each.title for each in myths])

    plan = read_plan(sheet, Chosen(foundation.value, skill, tier.value, echo, myth=myth), myths)
    working = f"{plan.pool(sheet, 0).explained(plan.sides)}. {sheet.exertion} Exertion left."
    body: Node = [
        h.div(".member-roll")[skill_fields, foundation],
        tier,
        grid(echo_field, myth_field),
        h.div(".pinned")[hint(working), form.actions(_roll_buttons(form, sheet, plan))],
    ]
    return Dialog(f"Roll for {screen.character().title}", body)
