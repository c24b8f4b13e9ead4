"""A time leap's dialog, which shows what is at risk before anything is rolled."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.recovery.leap import Span, at_risk, skills_lost
from wherewithal.games.kodranni.rolls.practice import practice_needed
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_SPANS: dict[Span, str] = {"standard": "Standard", "short": "Short"}


def span(form: Form) -> tuple[Field[Span], Node]:
    """The leap's length, and what each Omen would then cost."""
    length = form.choice("Length", "length", _SPANS, next(iter(_SPANS)))
    faces: dict[int, list[int]] = {}
    for face in range(1, 21):
        faces.setdefault(skills_lost(length.value, face), []).append(face)
    costs = ", ".join(f"{n or 'none'} on {each[0]}–{each[-1]}" for n, each in faces.items())
    return length, hint(f"An Omen says how many of the Skills at risk drop a rating: {costs}.")


def risks(sheet: Sheet) -> Node:
    def one(name: str) -> Node:
        skill = sheet.skills[name]
        needed = practice_needed(sheet, name, skill.rating)
        return h.li[f"{name} {skill.rating} ", h.small[f"Practice {skill.practice}/{needed}"]]

    names = at_risk(sheet)
    return h.ul(".tags")[[one(name) for name in names]] if names else hint("No Skill is at risk.")


@dialog
def alone(screen: Screen, form: Form) -> Dialog:
    length, costs = span(form)
    leap = form.submit("Roll the leap", do(kodranni.time_leap, length.value))
    shown = [h.h3["Skills at risk"], risks(screen.sheet(Sheet))]
    return Dialog("Time leap", [length, costs, shown, form.actions(leap)])
