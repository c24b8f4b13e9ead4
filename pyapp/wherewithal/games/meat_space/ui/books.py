"""Meat Space in an open book: an opponent's numbers. It has no gear."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from wherewithal.games.meat_space.sheet import Sheet
from wherewithal.ui.kit.books import BookUI


def _stats(sheet: Sheet, _with_dice: Callable[[str], Node]) -> Node:
    scores = {
        "Strain": sheet.strain_max,
        "Action Points": sheet.action_points_max,
        "Quick": sheet.quick_points_max,
    }
    counted = {name: score for name, score in scores.items() if score is not None}
    return [
        h.dl[[h.div[h.dt[name], h.dd[score]] for name, score in counted.items()]],
        h.p(dir="auto")[", ".join(each.name for each in sheet.abilities)],
    ]


UI = BookUI(_stats)
