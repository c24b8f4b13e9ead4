"""Picking a Meat Space character's Abilities from the books."""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom

import htpy as h
from htpy import Node

from wherewithal.books import people
from wherewithal.books.sources import Sources
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.characters import note
from wherewithal.games import meat_space
from wherewithal.games.core import name_key
from wherewithal.games.meat_space.abilities import ability_named
from wherewithal.games.meat_space.book_abilities import abilities, by_name, filled_in
from wherewithal.games.meat_space.sheet import Ability, Sheet
from wherewithal.games.meat_space.ui import editing
from wherewithal.games.meat_space.ui.ability_text import cost
from wherewithal.schema import load
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.creation import READING, CreationUI, Newcomer, part
from wherewithal.ui.kit.fields import Field, group
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, action, dialog, do

_GAME = "meat-space"
# The game gives no number. This many fit a phone's screen beside Move and Combat.
_ROLLED = 4


def _on_offer(sources: Sources) -> list[Ability]:
    """One for each name. Those that every sheet starts with are left out."""
    unique = {name_key(each.name): each for each in sources.find(abilities)}
    return [each for each in unique.values() if not ability_named(Sheet(), each.name)]


def _some(offered: Sequence[Ability]) -> list[Ability]:
    return SystemRandom().sample(offered, min(_ROLLED, len(offered)))


def _with_abilities(name: str, sheet: Sheet, picked: Sequence[Ability]) -> Newcomer:
    sheet = replace(sheet, abilities=(*sheet.abilities, *picked))
    names = listed([each.name for each in sheet.abilities])
    return Newcomer(Character(name or "Unnamed", {_GAME: sheet}), do(note, f"Starts with {names}"))


def _roll(sources: Sources, others: Sequence[Character]) -> Newcomer:
    name = people.roll_name(sources, [each.name for each in others])
    return _with_abilities(name, Sheet(), _some(_on_offer(sources)))


def _new(form: Form, name: Field[str], sources: Sources | None) -> Node:
    offered = _on_offer(sources or Sources())
    numbers = editing.number_fields(form)
    boxes = [
        form.check(f"{each.name} ({cost(each) or 'free'})", f"ability-{name_key(each.name)}")
        for each in offered
    ]
    picked = [each for each, box in zip(offered, boxes, strict=True) if box.value]

    def created(chosen: Sequence[Ability]) -> Tap:
        called = name.value.strip() or people.roll_name(sources or Sources())
        return _with_abilities(called, load(Sheet, form.values()), chosen).created()

    is_by_hand = any(each.typed for each in form.fields.values() if each is not name)
    roll = form.submit(
        "Roll",
        lambda: created(picked or _some(offered)),
        main=not is_by_hand,
        off="" if sources else READING,
    )
    choices = [[box, hint(each.text)] for each, box in zip(offered, boxes, strict=True)]
    return [
        row(roll, look="roll-whole"),
        hint(f"A name, and {_ROLLED} Abilities unless you pick them." if sources else READING),
        numbers,
        choices and h.div(".ticked-options")[group("Abilities", choices)],
        form.actions(form.submit("Create", lambda: created(picked), main=is_by_hand)),
    ]


def adding(ability: Ability) -> Tap:
    return do(
        meat_space.add_ability,
        ability.name,
        action_points=ability.action_points,
        quick_points=ability.quick_points,
        text=ability.text,
    )


def known(screen: Screen) -> dict[str, Ability]:
    sources = screen.books(_GAME) or Sources()
    return by_name([each.document for each in (*sources.own, *sources.starter)])


def as_in_the_books(screen: Screen, typed: Ability) -> Ability:
    return filled_in(typed, known(screen))


def suggestions(screen: Screen, typed: str) -> Node:
    """Buttons that add the books' Abilities, narrowed to the name that is being typed."""
    sheet = screen.sheet(Sheet)
    options = [
        button(_described(each), adding(each))
        for each in _on_offer(screen.books(_GAME) or Sources())
        if name_key(typed) in name_key(each.name) and not ability_named(sheet, each.name)
    ]
    return options and [h.h3["From the books"], h.div(".options")[menu(options)]]


def _described(ability: Ability) -> Node:
    return h.span[f"{ability.name} ({cost(ability) or 'free'}) ", h.small[ability.text]]


@dialog
def pick_abilities(screen: Screen, _form: Form) -> Dialog:
    sheet, options = screen.sheet(Sheet), []
    for each in _on_offer(screen.books(_GAME) or Sources()):
        is_held = bool(ability_named(sheet, each.name))
        tap = do(meat_space.remove_ability, each.name) if is_held else adding(each)
        options.append(button(_described(each), tap.staying(), pressed=is_held))
    return Dialog("Pick Abilities", h.div(".options")[menu(options)])


@action
def roll_abilities(screen: Screen) -> None:
    """Abilities that the player typed in stay."""
    sheet, offered = screen.sheet(Sheet), _on_offer(screen.books(_GAME) or Sources())
    from_books = {name_key(each.name) for each in offered}
    kept = [each for each in sheet.abilities if name_key(each.name) not in from_books]
    screen.run(do(meat_space.edit, {"abilities": (*kept, *_some(offered))}, "rolled"))


def _parts(screen: Screen, sources: Sources) -> Node:
    if not _on_offer(sources):
        return None
    names = ", ".join(each.name for each in screen.sheet(Sheet).abilities)
    return part("Abilities", names or "None", roll_abilities(), pick_abilities())


UI = CreationUI(new=_new, roll=_roll, parts=_parts)
