"""Typing an opponent in: their Strain, points and Abilities."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.games import meat_space
from wherewithal.games.meat_space.abilities import ability_exists
from wherewithal.games.meat_space.sheet import POINTS, Ability, Sheet
from wherewithal.games.meat_space.ui.ability_text import cost
from wherewithal.games.meat_space.ui.editing import MAX_STRAIN, points_fields
from wherewithal.schema import at
from wherewithal.text.words import listed, name_key
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form

_QUICK = r"q(?:uick)? ?(?:ap|action(?: points?)?|points?)?"
_COST = rf"(?i)(?<![\w.])([0-9]{{1,4}}) ?(?:({_QUICK})|ap|action points?)[ ).\]]*$"
_LONGEST_LINE = 200


def _line(ability: Ability) -> str:
    return f"{ability.name} ({cost(ability)})" if cost(ability) else ability.name


def read_ability(line: str) -> Ability:
    """A name with any costs after it: "Lunge (2 AP + 1 Quick)", or "Lunge, 2 action points"."""
    name = " ".join(line.split()).lstrip("-*• ")
    costs: dict[str, int] = {}
    while len(name) <= _LONGEST_LINE and (found := re.search(_COST, name)):
        points = "quick_points" if found[2] else "action_points"
        before = name[: found.start()].rstrip(" ([,:;+-–—")
        if points in costs or not before:
            break
        name, costs[points] = before, int(found[1])
    return Ability(name, costs.get("action_points", 0), costs.get("quick_points", 0))


def _abilities(lines: Sequence[str], had: Sequence[Ability]) -> tuple[Ability, ...]:
    """The Abilities that were typed. One that keeps its name keeps its id and its text."""
    known = {_line(each): each for each in had}
    namesakes = {name_key(each.name): each for each in had}
    found: dict[str, Ability] = {}
    for line in lines:
        ability = known.get(line) or at("abilities", read_ability, line)
        if old := namesakes.get(name_key(ability.name)):
            ability = replace(ability, uid=old.uid, text=old.text)
        if found.setdefault(name_key(ability.name), ability) != ability:
            raise RefusedError(ability_exists(ability.name))
    return tuple(found.values())


def fields(form: Form, old: Character | None) -> tuple[Node, Callable[[str], Character]]:
    sheet = old.sheet_of(Sheet) if old else Sheet(strain=6, opponent=True)
    strain = form.number("Strain", "values.points", sheet.strain, 0, MAX_STRAIN)
    per_turn = points_fields(form, sheet)
    lines = form.lines("Abilities", "abilities", [_line(each) for each in sheet.abilities])
    rolls = old.rolls if old else ()
    keeps = form.check(f"Keep Roll {listed(rolls)}", "keeps_rolls", True) if rolls else None

    def made(name: str) -> Character:
        # For an unhurt opponent, the typed Strain is also their maximum.
        is_whole = sheet.strain == sheet.strain_max and strain.value > 0
        most = strain.value if is_whole else max(strain.value, sheet.strain_max)
        after = replace(sheet, abilities=_abilities(lines.value, sheet.abilities))
        changed = {
            f"{key}_max": f.value for key, f in zip(POINTS, per_turn, strict=True) if f.is_changed
        }
        after = meat_space.edit(
            after, {"strain": strain.value, "strain_max": most, **changed}
        ).sheet
        kept = rolls if keeps and keeps.value else ()
        sheets = {"meat-space": after}
        return replace(old or Character(name, sheets), name=name, sheets=sheets, rolls=kept)

    costs = hint("A book's Ability needs only its name. Give others a cost: Lunge (2 AP).")
    return [strain, grid(per_turn), lines, costs, keeps], made
