"""Making characters from books: what a game supplies, and rolling a part of one again."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.books import people
from wherewithal.books.sources import Sources
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import GameKey, package_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.characters import rename
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.name_dialogs import rename_dialog
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen, begin
from wherewithal.ui.kit.taps import Tap, action, dialog, do

READING = "The books are still being read."


class Newcomer(NamedTuple):
    character: Character
    # The command that rolls their numbers. It is their first move, so real dice can be used.
    first: Tap | None = None

    def created(self) -> Tap:
        return begin(self.character, self.first.step if self.first else None)


class CreationUI(NamedTuple):
    """`UI`, in a game's `ui/from_books.py`. A game without that file only has names rolled."""

    # The New character form below the name. The books are None until they have been read.
    new: Callable[[Form, Field[str], Sources | None], Node]
    # A whole random character, who differs from those given as far as the books allow.
    roll: Callable[[Sources, Sequence[Character]], Newcomer]
    # A `part` for everything but the name that can be rolled or picked again.
    parts: Callable[[Screen, Sources], Node]
    # Names that suit this character better than the books' general ones.
    own_names: Callable[[Character, Sources], Sequence[str]] = lambda _character, _sources: ()


@cache
def creation_ui(game: str) -> CreationUI | None:
    module = f"{package_of(game)}.ui.from_books"
    found: CreationUI | None = import_module(module).UI if find_spec(module) else None
    return found


def part(title: str, value: Node, roll: Tap, pick: Tap) -> Node:
    """One part of a character, with buttons that roll it again and that pick it."""
    return h.li[
        h.div[h.h3[title], h.p(dir="auto")[value]],
        button("Roll", roll.staying(), name=f"Roll again: {title}"),
        button("Pick", pick, name=f"Pick: {title}"),
    ]


def _rolled_name(character: Character, game: str, sources: Sources) -> str:
    from_books = creation_ui(game) if game in character.sheets else None
    own = from_books.own_names(character, sources) if from_books else ()
    return people.roll_name(sources, [character.name], own)


@action
def roll_name(screen: Screen, game: GameKey) -> None:
    name = _rolled_name(screen.character(), game, screen.books(game) or Sources())
    if not name:
        raise RefusedError("None of the books has a list of names.")
    screen.run(do(rename, screen.who, name))


@dialog
def roll_again(screen: Screen, _form: Form, game: GameKey) -> Dialog:
    title, character = "Roll or pick again", screen.character()
    if not (sources := screen.books(game)):
        return Dialog(title, hint(READING), game)
    name = part("Name", character.title, roll_name(game), rename_dialog())
    from_books = creation_ui(game) if game in character.sheets else None
    others = from_books.parts(screen, sources) if from_books else None
    return Dialog(title, h.ul(".parts-of-a-person")[name, others], game)
