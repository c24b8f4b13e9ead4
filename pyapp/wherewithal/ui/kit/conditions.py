"""Conditions in the table's own words, on a sheet and in a card's menu."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from wherewithal.engine.table_commands.conditions import mark_condition, unmark_condition
from wherewithal.schema import Name
from wherewithal.text.words import name_key
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import action, do

_LONGEST = 60
_MOST_SUGGESTIONS = 6


@action
def remove(screen: Screen, condition: Name) -> None:
    screen.run(do(unmark_condition, screen.who, condition))


def removable(conditions: Sequence[str]) -> Node:
    """Each condition as a button that removes it."""
    if not conditions:
        return None
    buttons = [
        button([h.bdi[each], icon("close")], remove(each), name=f"Remove {each}")
        for each in conditions
    ]
    return h.div(".row.marked", role="group", aria_label="Conditions", data_key="marked")[buttons]


def editor(form: Form, who: str, conditions: Sequence[str], in_use: Sequence[str]) -> Node:
    """`in_use` holds the conditions of others at the table, which one tap then gives."""
    text = form.text("Condition", "condition", limit=_LONGEST, placeholder="Poisoned, on fire…")
    mark = form.submit("Mark", do(mark_condition, who, text.value))
    own = set(map(name_key, conditions))
    others = {name_key(each): each for each in in_use if name_key(each) not in own}
    suggestions = [
        button([icon("plus"), h.bdi[each]], do(mark_condition, who, each), name=f"Mark {each}")
        for each in list(others.values())[:_MOST_SUGGESTIONS]
    ]
    return [
        row(text, mark, look="inline marking"),
        removable(conditions),
        bool(suggestions) and row(suggestions),
    ]
