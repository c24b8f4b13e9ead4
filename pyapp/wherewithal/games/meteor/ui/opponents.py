"""The fields for typing an opponent in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, get_args

from htpy import Node

from wherewithal.books.text import clean
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import without_ids
from wherewithal.games.meteor.gear.slots import DamageDie
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import (
    ABILITIES,
    MAX_ARMOR,
    MAX_DICE,
    UNNAMED_ATTACK,
    Attack,
    Sheet,
)
from wherewithal.games.meteor.stat_blocks import attacks
from wherewithal.text.words import name_key
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form

_BLANK = Sheet(hp=6, opponent=True, attacks=(Attack(UNNAMED_ATTACK, (8,)),))
_LONGEST_ATTACKS = 4_000


def _keeping_ids(typed: Sequence[Attack], old: Sequence[Attack]) -> tuple[Attack, ...]:
    """A retyped attack is still the attack that had its name."""
    unused, kept = list(old), []
    for attack in typed:
        same = next((each for each in unused if name_key(each.name) == name_key(attack.name)), None)
        if same:
            unused.remove(same)
        kept.append(replace(attack, uid=same.uid) if same else attack)
    return tuple(kept)


def _attack_fields(form: Form, old: Sequence[Attack]) -> tuple[Node, tuple[Attack, ...]]:
    """A single nameless attack is picked from buttons. Any other attacks are typed as text."""
    first = old[0] if old else _BLANK.attacks[0]
    is_nameless = list(without_ids(tuple(old))) == [
        Attack(UNNAMED_ATTACK, first.dice[:1] * len(first.dice))
    ]
    shown = "" if is_nameless else ", ".join(attack.written for attack in old)
    example = "claws (d8+d8), acid (d6, blast, ignores Armor)"
    text = form.text(
        "Attacks", "attacks", shown, required=False, limit=_LONGEST_ATTACKS, placeholder=example
    ).live()
    if not (text.is_changed or is_nameless):
        return text, tuple(old)
    if text.value.strip():
        arms = attacks.read(clean(text.value[:_LONGEST_ATTACKS]))
        if unread := arms.notes or (["detachment"] if arms.detachment else []):
            text.problem = f"“{unread[0]}” is not an attack. Write one as: claws (d8+d8, blast)"
        return text, _keeping_ids(arms.attacks, old)
    if not is_nameless:
        return text, ()
    number = form.number("Dice", "values.dice", len(first.dice), 1, MAX_DICE)
    dice = {sides: f"d{sides}" for sides in sorted({*get_args(DamageDie), first.dice[0]})}
    die = form.choice("Die", "values.sides", dice, first.dice[0])
    body: Node = [text, hint("Or give it one attack with no name:"), grid(number), die]
    return body, (replace(first, dice=(die.value,) * number.value),)


def fields(form: Form, old: Character | None) -> tuple[Node, Callable[[str], Character]]:
    sheet = old.sheet_of(Sheet) if old else _BLANK
    tracks = {"hp": form.number("HP", "values.points", sheet.hp)}
    armor = form.number("Armor", "armor", sheet.armor, 0, MAX_ARMOR)
    for key in ABILITIES:
        tracks[key] = form.number(label(key), key, sheet.score(key), int(key == "body"))
    arms, typed = _attack_fields(form, sheet.attacks)
    crowd = form.check("A detachment: a crowd that fights as one", "detachment", sheet.detachment)

    def made(name: str) -> Character:
        values: dict[str, Any] = {}
        for key, field in tracks.items():
            # A new number also sets the maximum, unless they were hurt or it takes their last HP.
            top = getattr(sheet, f"{key}_max")
            loses_last_hp = bool(old) and key == "hp" and field.value == 0
            keeps = getattr(sheet, key) < top or loses_last_hp
            values |= {key: field.value, f"{key}_max": max(field.value, top if keeps else 0)}
        after = replace(sheet, **values, armor=armor.value, attacks=typed, detachment=crowd.value)
        sheets = {"meteor": after}
        return replace(old, name=name, sheets=sheets) if old else Character(name, sheets)

    hp, *abilities = tracks.values()
    return [grid(hp, armor, abilities), arms, crowd], made
