"""Two copies of a character, side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.log import Entry
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import things_in
from wherewithal.engine.patch import Edit, difference
from wherewithal.engine.visibility import public_copy
from wherewithal.schema import dump
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.sync.merging import label_of
from wherewithal.sync.protocol import PlayerUpdate
from wherewithal.sync.questions import in_words
from wherewithal.text.problems import field_label
from wherewithal.ui.kit.controls import hint

_ROWS = 40
_ENTRIES = 6
_SIDES = ("On this device", "In the link")


def _is_named_by_its_value(edit: Edit) -> bool:
    """Whether it adds or removes a list's entry, such as an item. A Skill's name is its key."""
    if edit.old and edit.new:
        return False
    [entry] = edit.old or edit.new
    return entry == edit.path[-1] or (isinstance(entry, dict) and entry.get("uid") == edit.path[-1])


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = {key: part for key, part in value.items() if key != "uid"}
    return in_words(value)[:300]


def _rows(mine: Character, theirs: Character) -> Iterator[list[str]]:
    names = {uid: label_of(dump(thing)) for uid, thing in things_in(mine).items()}
    for edit in islice(difference(public_copy(mine), public_copy(theirs)), _ROWS):
        path, labels = edit.path, dict[str, str]()
        cells = [_cell(side[0]) if side else "–" for side in (edit.old, edit.new)]
        if path[0] in ("sheets", "drafts") and path[2:]:
            subject = getattr(mine, path[0]).get(path[1])
            path, labels = path[2:], getattr(subject, "field_labels", {})
            if path[0] in getattr(subject, "omitted_by_default", ()):
                # The app records this for itself.
                continue
        elif path[0] in ("sheets", "drafts") and path[1:]:
            # One of them has a whole sheet or draft that the other lacks.
            kind = "sheet" if path[0] == "sheets" else "unfinished character"
            present = ["yes" if side else "no" for side in (edit.old, edit.new)]
            yield [f"{TITLES.get(path[1], path[1])} {kind}", *present]
            continue
        if path[1:] and _is_named_by_its_value(edit):
            path = path[:-1]
        yield [" · ".join(names.get(key) or field_label(key, labels) for key in path), *cells]
    if theirs.notes and mine.notes != theirs.notes:
        yield ["Notes", mine.notes[-300:] or "–", theirs.notes[-300:]]


def differences(mine: Character, theirs: Character, sides: Sequence[str]) -> Node:
    rows = [
        h.tr[h.th(scope="row")[label], [h.td(dir="auto")[cell] for cell in cells]]
        for label, *cells in _rows(mine, theirs)
    ]
    if not rows:
        return hint("The two sheets are the same.")
    heads = h.tr[h.td, [h.th(scope="col")[side] for side in sides]]
    return h.table(".copies")[h.caption["Where they differ"], h.thead[heads], h.tbody[rows]]


def _done(entries: Iterable[Entry], known: set[str]) -> Node:
    """Newest first, back to the last thing that both copies did."""
    apart = takewhile(lambda each: each.id not in known, entries)
    own = [h.li[each.headline] for each in apart if not each.undone][:_ENTRIES]
    return h.ul(".happened")[own] if own else "–"


def side_by_side(repo: Repository, mine: Record, update: PlayerUpdate) -> Node:
    own, log = list(islice(repo.entries(mine.id), 60)), update.report.log
    theirs = _done(log[::-1], {each.id for each in own}) if log else "The link has no log."
    done = _done(own, {each.id for each in log}), theirs
    lately = [
        h.div[h.p[h.b[f"Lately, {side.lower()}"]], entries]
        for side, entries in zip(_SIDES, done, strict=True)
    ]
    return h.section(".panel", data_key="copies")[
        differences(mine.character, update.imported.value, _SIDES),
        h.div(".lately")[lately],
        hint("The sheet below is the one in the link.") if update.imported.value.games else None,
    ]
