"""Opponents' stat blocks: typed into fields, or pasted and shown as they were read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, get_args

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.character import Character
from wherewithal.engine.ids import without_ids
from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import DamageDie
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.pasting import MAX_PASTED
from wherewithal.games.meteor.readers import attacks, stat_blocks
from wherewithal.games.meteor.readers.plain import plain
from wherewithal.games.meteor.readers.stat_blocks import MAX_BLOCKS, Block
from wherewithal.games.meteor.readers.wording import UNNAMED_ATTACK
from wherewithal.games.meteor.sheet import ABILITIES, MAX_ARMOR, MAX_DICE, Attack, Sheet
from wherewithal.games.meteor.ui.pasting import pasted, problem
from wherewithal.kit.controls import hint
from wherewithal.kit.fields import grid
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog, flag
from wherewithal.kit.screen import Screen
from wherewithal.kit.taps import dialog, do
from wherewithal.words import count, name_key

_NAMELESS = "Opponent"
_EXAMPLE = "Dock guard\n5 HP, 1 Armor, 11 STR, 13 DEX, 7 WIL, baton (d6)"
_BLANK = Sheet(hp=6, opponent=True, attacks=(Attack(UNNAMED_ATTACK, (8,)),))
_NOTES_SHOWN = 240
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
    """One nameless attack is two taps. Any others are typed."""
    first = old[0] if old else _BLANK.attacks[0]
    is_nameless = list(without_ids(tuple(old))) == [
        Attack(UNNAMED_ATTACK, first.dice[:1] * len(first.dice))
    ]
    shown = "" if is_nameless else ", ".join(map(attacks.written, old))
    example = "claws (d8+d8), acid (d6, blast, ignores Armor)"
    text = form.text(
        "Attacks", "attacks", shown, required=False, limit=_LONGEST_ATTACKS, placeholder=example
    ).live()
    if not (text.is_changed or is_nameless):
        return text, tuple(old)
    if text.value.strip():
        arms = attacks.read(plain(text.value[:_LONGEST_ATTACKS]))
        if unread := [*arms.unread, *["detachment"] * arms.detachment]:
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
    sheet: Sheet = old.sheet("meteor") if old else _BLANK
    tracks = {"hp": form.number("HP", "values.points", sheet.hp)}
    armor = form.number("Armor", "armor", sheet.armor, 0, MAX_ARMOR)
    for key in ABILITIES:
        tracks[key] = form.number(label(key), key, sheet.score(key), int(key == "body"))
    arms, typed = _attack_fields(form, sheet.attacks)
    crowd = form.check("A detachment: a crowd that fights as one", "detachment", sheet.detachment)

    def made(name: str) -> Character:
        values: dict[str, Any] = {}
        for key, field in tracks.items():
            # One who is hurt keeps their maximum. One who is unhurt stays so.
            top = getattr(sheet, f"{key}_max")
            keeps = getattr(sheet, key) < top
            values |= {key: field.value, f"{key}_max": max(field.value, top if keeps else 0)}
        after = replace(sheet, **values, armor=armor.value, attacks=typed, detachment=crowd.value)
        sheets = {"meteor": after}
        return replace(old, name=name, sheets=sheets) if old else Character(name, sheets)

    hp, *abilities = tracks.values()
    return [grid(hp, armor, abilities), arms, crowd], made


def _shown(block: Block, kept_as: str) -> Node:
    name, found, unread = block
    title = h.b[h.bdi[name or _NAMELESS]]
    if isinstance(found, RefusedError):
        return h.li[title, " ", flag("Left out"), problem(found)]
    notes = unread[:_NOTES_SHOWN] + ("…" if len(unread) > _NOTES_SHOWN else "")
    return h.li[
        title,
        [" ", flag("Dead at 0 Body")] if found.dead else None,
        [" ", flag("Mindless", grave=False)] if found.is_mindless else None,
        h.p[stat_blocks.written(found)],
        h.p(".prose.hint", dir="auto")[f"{kept_as}: {notes}"] if notes else None,
    ]


def _preview(blocks: Sequence[Block], kept_as: str) -> Node:
    return h.ul(".read", aria_label="What was read")[[_shown(each, kept_as) for each in blocks]]


def _read_page(text: str) -> tuple[Node, Sequence[Character]]:
    if not text.strip():
        limits = f"Up to {MAX_BLOCKS} blocks and {MAX_PASTED:,} characters, from a wiki or a PDF."
        return hint(limits, " Our ruling: STR is Body, WIL Resolve and DEX Training."), ()
    try:
        blocks = stat_blocks.read_page(text)
    except RefusedError as refusal:
        return problem(refusal), ()
    found = [
        Character(name or _NAMELESS, {"meteor": sheet}, notes[:MAX_PASTED])
        for name, sheet, notes in blocks
        if isinstance(sheet, Sheet)
    ]
    left_out = f", and {len(blocks) - len(found)} left out" if len(found) < len(blocks) else ""
    summary = h.p(role="status")[f"{count(len(found), 'opponent')} read{left_out}."]
    return [summary, _preview(blocks, "Notes")], found


def page_of_blocks(form: Form) -> tuple[Node, Sequence[Character]]:
    text = pasted(form, "Stat blocks", _EXAMPLE)
    shown, found = _read_page(text.value)
    # Always in the same place, or the field would be replaced, and lose the focus, in mid-word.
    return h.div(".opponent-fields")[text, shown], found


@dialog
def replace_block(_screen: Screen, form: Form) -> Dialog:
    text = pasted(form, "Stat block", _EXAMPLE)
    shown = hint("It replaces this sheet, gear included. The name and the notes stay.")
    if text.value.strip():
        try:
            shown = [_preview([Block(*stat_blocks.read_one(text.value))], "Not kept"), shown]
        except RefusedError as refusal:
            shown = problem(refusal)
    use = form.submit("Use this block", lambda: do(meteor.read_stat_block, text.value))
    return Dialog("A new stat block", [text, shown, form.actions(use)])
