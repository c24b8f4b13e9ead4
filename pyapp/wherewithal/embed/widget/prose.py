"""Rolls the dice in a wiki page's sentences and its tables, and draws the results."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.books.grids import SourceCell, make_grid
from wherewithal.books.inline_dice import as_a_page_means, parse_in_text
from wherewithal.books.tables import RollTable, read_tables, roll_on
from wherewithal.dice import SECURE, Dice
from wherewithal.dice.notation import Expression, NotationError, Roll, parse
from wherewithal.schema import Json
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.dice import rolled
from wherewithal.ui.kit.memo import html

_MOST_DRAWN = 12
_MOST_QUOTED = 3
_LONGEST_QUOTE = 200
_MOST_REPORTED = 5


class Found(NamedTuple):
    """Dice in a sentence or, with `rows`, a table. prose.js hands these over."""

    dice: str = ""
    # Each cell is its text, and optionally how many rows and columns it spans.
    rows: Sequence[Sequence[SourceCell]] | None = None
    caption: str = ""
    # Whether the dice are to be rolled exactly as the notation says.
    is_exact: bool = False


def _refused(error: NotationError) -> Json:
    entry = {"status": "refused", "message": str(error), "result": {}}
    return {"html": html(h.p(".problem")[str(error)]), "entry": entry, "problems": [str(error)]}


def _total(title: str, roll: Roll) -> Node:
    dice = rolled(roll.dice) if len(roll.dice) <= _MOST_DRAWN else None
    return h.div(".total")[h.b[roll.headline], h.span(dir="auto")[title], dice]


def _readings(found: Found) -> tuple[Expression, Expression]:
    """Returns the dice as the notation reads them, and as a rules page usually means them."""
    if found.is_exact:
        typed = parse(found.dice)
        return typed, typed
    typed = parse_in_text(found.dice)
    return typed, as_a_page_means(typed)


def roll_dice(found: Found, dice: Dice = SECURE) -> Json:
    try:
        typed, meant = _readings(found)
    except NotationError as error:
        return _refused(error)
    roll, title = meant.roll(dice), f"{typed.text} {typed.label}".strip()
    drawn = [_total(title, roll)]
    if roll.working != roll.headline and roll.working != str(roll.total):
        drawn.append(hint(roll.working))
    if offers := _other_readings(typed, meant):
        drawn.append(hint(meant.reading))
        drawn += [h.button(type="button", data_dice=other)[label] for other, label in offers]
    entry = {
        "status": "done",
        "message": f"{title}: {roll.headline}.",
        "result": {"total": roll.total},
    }
    return {"html": html(drawn), "entry": entry, "problems": []}


def _other_readings(typed: Expression, meant: Expression) -> list[tuple[str, str]]:
    """Returns other ways to read the dice, each as notation and the label of its button."""
    if meant == typed:
        return [(other, f"Roll {other} instead, {why}") for other, why in typed.offers]
    if meant.formula.test:
        return [(typed.text, "Count the dice instead")]
    if len(typed.pools) > 1:
        return [(typed.text, "Add the dice instead")]
    return [(typed.text, f"Roll one die of {typed.pools[0].sides} sides instead")]


def _tables(found: Found) -> list[RollTable]:
    grid = make_grid([[SourceCell(*cell) for cell in row] for row in found.rows or ()])
    return read_tables(grid, found.dice, titles=[found.caption])


def _quoted(text: str) -> Node:
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    return h.p(".quote", dir="auto")[text]


def roll_table(found: Found, dice: Dice = SECURE) -> Json:
    """Tables that share one grid are each rolled. `cells` are the places to light."""
    try:
        tables = _tables(found)
    except NotationError as error:
        return _refused(error)
    results = [roll_on(table, dice) for table in tables]
    drawn: list[Node] = []
    said: list[str] = []
    for table, result in zip(tables, results, strict=True):
        drawn += [_total(table.name, result.roll), *map(_quoted, result.texts[:_MOST_QUOTED])]
        said += [f"{table.name}: {result.roll.headline}.", *result.texts]
    rows = [n for n, entry in enumerate(tables[0].entries) if entry in results[0].entries]
    first = {"total": results[0].roll.total, "rows": rows}
    return {
        "html": html(drawn),
        "entry": {"status": "done", "message": " ".join(said), "result": first},
        "cells": [place for each in results for entry in each.entries for place in entry.places],
        "problems": [problem for table in tables for problem in table.problems],
    }


def _problem_with(found: Found) -> tuple[str, str]:
    """The dice that a roll or a table takes, and what is wrong with it, if anything."""
    try:
        if found.rows is None:
            _readings(found)
            return found.dice, ""
        tables = _tables(found)
    except NotationError as error:
        return found.dice, str(error)
    return tables[0].name, " ".join(problem for table in tables for problem in table.problems)


def check(page: Sequence[Found]) -> Json:
    """Checks a page for its author. `problems` has a text for each item, empty if it is valid."""
    checked = [_problem_with(each) for each in page]
    wrong = [(dice, problem) for dice, problem in checked if problem]
    tables = sum(each.rows is not None for each in page)
    verdict = f"{len(wrong)} to mend" if wrong else "nothing is amiss"
    said = f"Checked {count(len(page) - tables, 'roll')} and {count(tables, 'table')}: {verdict}."
    lines = [
        h.p(".problem")[[h.b[dice[:_LONGEST_QUOTE]], ": "] if dice else None, problem]
        for dice, problem in wrong[:_MOST_REPORTED]
    ]
    problems = [problem for _, problem in checked]
    return {"html": html([h.b[said], lines]), "said": said, "problems": problems}
