"""Reads a whole book: its document, and all that we and the games recognise in it."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import NamedTuple

from wherewithal.books.document import Document
from wherewithal.books.entry import MAX_CHARACTERS as MAX_CHARACTERS
from wherewithal.books.findings import (
    Completer,
    Creature,
    Finding,
    FoundTable,
    GearList,
    Recogniser,
    Remark,
    Setup,
)
from wherewithal.books.markdown import Steps, finish, parse_in_steps
from wherewithal.books.table_finder import find_tables
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import package_of
from wherewithal.text.words import phrase

MAX_CREATURES = 500
# The share of the work that parsing takes, for the progress bar.
_PARSING = 0.5


@phrase
def book_too_long(limit: int) -> str:
    return f"A book can have at most {limit:,} characters. Split it into parts."


@phrase
def too_many_creatures(limit: int) -> str:
    return f"A book can have at most {limit} creatures. Split it into parts."


class Book(NamedTuple):
    document: Document
    tables: tuple[FoundTable, ...]
    creatures: tuple[Creature, ...]
    gear: tuple[GearList, ...]
    # What the author should mend, in the order of the page.
    problems: tuple[Remark, ...]
    setups: tuple[Setup, ...] = ()


def read_book(text: str, games: Iterable[str]) -> Book:
    """`games` are the keys of the games whose creatures and gear to look for."""
    return finish(read_in_steps(text, games))


def read_in_steps(text: str, games: Iterable[str]) -> Steps[Book]:
    """As `read_book`, in short steps. A text that is too long is refused before the first."""
    if len(text) > MAX_CHARACTERS:
        raise RefusedError(book_too_long(MAX_CHARACTERS))
    return _read(text, [find_tables, *(each.recognise for each in game_modules(games).values())])


def game_modules(games: Iterable[str]) -> dict[str, ModuleType]:
    """The `books.py` of each game that has one."""
    modules = {game: _module_of(game) for game in games}
    return {game: module for game, module in modules.items() if module}


@cache
def _module_of(game: str) -> ModuleType | None:
    name = f"{package_of(game)}.books"
    return import_module(name) if find_spec(name) else None


def completer_of(game: str) -> Completer | None:
    return getattr(_module_of(game), "completer", None)


def _completed(creatures: list[Creature], document: Document) -> list[Creature]:
    games = {each.game for each in creatures}
    complete = {game: found([document]) for game in games if (found := completer_of(game))}
    return [
        each._replace(sheet=complete[each.game](each.sheet))
        if each.sheet and each.game in complete
        else each
        for each in creatures
    ]


def _read(text: str, recognisers: Sequence[Recogniser]) -> Steps[Book]:
    parsing = parse_in_steps(text)
    try:
        while True:
            yield _PARSING * next(parsing)
    except StopIteration as stop:
        document: Document = stop.value
    found: list[Finding] = []
    creatures: list[Creature] = []
    for index in range(len(document.sections)):
        progress = _PARSING + (1 - _PARSING) * index / len(document.sections)
        for recognise in recognisers:
            for finding in recognise(document, index):
                found.append(finding)
                if isinstance(finding, Creature):
                    creatures.append(finding)
                if len(creatures) > MAX_CREATURES:
                    raise RefusedError(too_many_creatures(MAX_CREATURES))
                yield progress
        yield progress
    creatures = _completed(creatures, document)
    gear = [each for each in found if isinstance(each, GearList)]
    remarks = [each for each in found if isinstance(each, Remark)]
    remarks += [remark for creature in creatures for remark in creature.remarks]
    remarks += [remark for gear_list in gear for remark in gear_list.remarks]
    problems = sorted((each for each in remarks if each.is_problem), key=lambda each: each.line)
    tables = [each for each in found if isinstance(each, FoundTable)]
    setups = tuple(each for each in found if isinstance(each, Setup))
    return Book(document, tuple(tables), tuple(creatures), tuple(gear), tuple(problems), setups)
