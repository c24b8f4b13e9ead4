"""Tracks which moves a record has applied, so that none is lost and none is applied twice.

A move's id is eight letters that name its tab, followed by a count. A record applies each tab's
moves in order, so it only has to remember the latest one from each tab: that tab's watermark.
"""

from collections.abc import Sequence

TAB_LETTERS = 8
RECENT_TABS = 64


def _watermark(watermarks: Sequence[str], move_id: str) -> str:
    tab = move_id[:TAB_LETTERS]
    return next((each for each in reversed(watermarks) if each.startswith(tab)), "")


def _sort_key(move_id: str) -> tuple[int, str]:
    return len(move_id), move_id


def with_move(watermarks: Sequence[str], move_id: str) -> list[str]:
    """The watermarks after this move is applied. The tab that moved last comes last."""
    old = _watermark(watermarks, move_id)
    return [*(each for each in watermarks if each != old), max(old, move_id, key=_sort_key)][
        -RECENT_TABS:
    ]


def preceding(watermarks: Sequence[str], move_id: str) -> str:
    """The move that a new one follows: the last from its own tab, or else the last from any."""
    if not watermarks:
        return ""
    return _watermark(watermarks, move_id) or watermarks[-1]


def is_applied(move_id: str, watermarks: Sequence[str]) -> bool:
    return _sort_key(move_id) <= _sort_key(_watermark(watermarks, move_id))


def is_missing(move_id: str, after: str, watermarks: Sequence[str]) -> bool:
    """Whether this move, which follows the move `after`, is the next to apply from its tab."""
    follows_own = after.startswith(move_id[:TAB_LETTERS])
    if latest := _watermark(watermarks, move_id):
        previous = after if follows_own else ""
        return _sort_key(previous) <= _sort_key(latest) < _sort_key(move_id)
    if follows_own:
        return False
    # The tab has no watermark, so it is either new or forgotten. It is new if no tab has been
    # forgotten yet, or if the tab that moved before it is still remembered.
    return len(watermarks) < RECENT_TABS or bool(after and _watermark(watermarks, after))
