"""One record's log and undo steps, both bounded.

They are kept as lines of JSON, so that a tap writes one new line and re-encodes none.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, NamedTuple
from zlib import crc32

from wherewithal.games.core import Event, Tone
from wherewithal.reading import read_json
from wherewithal.schema import Checked, InvalidError, Json, at_most, checker, dump, load
from wherewithal.table.formats import FORMAT, Time, compact

LOG_ENTRIES = 200
LOG_CHARACTERS = 60_000
UNDO_STEPS = 100
SAVED_STEPS = 10
SAVED_STEP_CHARACTERS = 12_000
# What one entry may hold. Play is clipped to these, and a file beyond them is refused.
HEADLINE_CHARACTERS = 1_000
ENTRY_EVENTS = 500
ENTRY_CHARACTERS = 20_000
ENTRY_DICE = 2_000
_MAX_SIDES = 1_000_000
_ROLE_CHARACTERS = 40


@dataclass(frozen=True)
class Entry(Checked):
    """One line of a log. `at` is its time, and also names the change that it tells of."""

    at: Time
    headline: Annotated[str, at_most(HEADLINE_CHARACTERS, "characters")]
    events: Annotated[tuple[Event, ...], at_most(ENTRY_EVENTS)] = ()
    tone: Tone = ""
    undone: bool = False

    def settle(self) -> None:
        dice = [die for event in self.events for die in event.dice]
        if sum(len(event.text) for event in self.events) > ENTRY_CHARACTERS:
            raise InvalidError(
                f"is too long: the limit is {ENTRY_CHARACTERS:,} characters", "events"
            )
        if len(dice) > ENTRY_DICE:
            raise InvalidError(f"has {len(dice):,} dice; the limit is {ENTRY_DICE:,}", "events")
        for die in dice:
            if not 1 <= die.face <= die.sides <= _MAX_SIDES or len(die.role) > _ROLE_CHARACTERS:
                raise InvalidError("holds a die that cannot be rolled", "events")

    @property
    def message(self) -> str:
        return " ".join([f"{self.headline}.", *(event.text for event in self.events)])


def _clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def clipped_entry(at: int, headline: str, events: Sequence[Event], tone: Tone) -> Entry:
    """The log's limits never stop a change: its story is cut short instead."""
    kept, characters, dice = [], ENTRY_CHARACTERS, ENTRY_DICE
    for event in events[:ENTRY_EVENTS]:
        if characters:
            kept.append(Event(_clipped(event.text, characters), event.dice[:dice]))
            characters, dice = characters - len(kept[-1].text), dice - len(kept[-1].dice)
    return Entry(at, _clipped(headline, HEADLINE_CHARACTERS), tuple(kept), tone)


class Step(NamedTuple):
    """The far side of one change: the value, as JSON, that undo or redo would bring back."""

    at: Time
    moved: Time
    headline: str
    value: str
    # The command, faces and result of a roll, so that it can be amended.
    roll: Json | None


_read_step = checker(Step)


def entry_line(entry: Entry) -> str:
    return compact(dump(entry, brief=True))


@lru_cache(maxsize=64)
def read_entry(line: str) -> Entry | None:
    """A damaged line of the log is passed over: it is not worth a character."""
    with suppress(InvalidError):
        return load(Entry, read_json(line))
    return None


@lru_cache(maxsize=4 * SAVED_STEPS)
def _step_line(at: int, moved: int, headline: str, value: str, roll: str) -> str:
    return f"[{at},{moved},{compact(headline)},{compact(value)},{roll}]"


def _recent(steps: list[Step]) -> list[str]:
    lines: list[str] = []
    for step in reversed(steps[-SAVED_STEPS:]):
        if sum(map(len, lines)) > SAVED_STEP_CHARACTERS:
            break
        lines.insert(0, _step_line(*step[:4], compact(step.roll)))
    return lines


def _check(lines: Sequence[str]) -> int:
    return crc32("".join(lines).encode(errors="replace"))


def goes_with(text: str, stamp: int) -> bool:
    """Whether a stored history was written with the record that has this stamp."""
    return text.startswith(f'{{"format":{FORMAT},"stamp":{stamp},')


class History:
    def __init__(self, log: Sequence[str] = ()) -> None:
        self.log = list(log)
        self.undo: list[Step] = []
        self.redo: list[Step] = []
        self._trim()

    def entries(self) -> Iterator[Entry]:
        """The log, newest first."""
        return filter(None, map(read_entry, reversed(self.log)))

    def entry(self, at: int) -> Entry | None:
        index = self._index(at)
        return None if index is None else read_entry(self.log[index])

    def add(self, entry: Entry, before: str | None, roll: Json | None = None) -> None:
        """Log a change. `before` is the value that it replaced, if there was one."""
        self.log.append(entry_line(entry))
        self._trim()
        if before is not None:
            self.undo.append(Step(entry.at, entry.at, entry.headline, before, roll))
            del self.undo[:-UNDO_STEPS]
        self.redo.clear()

    def amend(self, step: Step, entry: Entry, roll: Json, now: int) -> None:
        """Replace a step. Any later ones changed nothing, and now count as made before it."""
        place = self.undo.index(step)
        later = [each._replace(value=step.value) for each in self.undo[place + 1 :]]
        self.undo[place:] = [*later, Step(entry.at, now, entry.headline, step.value, roll)]
        self.redo.clear()
        if (index := self._index(step.at)) is not None:
            del self.log[index]
            self.log.insert(len(self.log) if later else index, entry_line(entry))

    def travel(self, current: str, now: int, *, back: bool) -> None:
        """Move the top step to the other stack, and strike its entry through or restore it."""
        source, target = (self.undo, self.redo) if back else (self.redo, self.undo)
        step = source.pop()
        target.append(step._replace(moved=now, value=current))
        if (index := self._index(step.at)) is not None and (entry := read_entry(self.log[index])):
            self.log[index] = entry_line(replace(entry, undone=back))

    def _index(self, at: int) -> int | None:
        start = f'{{"at":{at},'
        found = (i for i in reversed(range(len(self.log))) if self.log[i].startswith(start))
        return next(found, None)

    def _trim(self) -> None:
        del self.log[:-LOG_ENTRIES]
        while len(self.log) > 1 and sum(map(len, self.log)) > LOG_CHARACTERS:
            del self.log[0]

    def text(self, stamp: int) -> str:
        undo = _recent(self.undo)
        steps = undo + _recent(self.redo)
        head = {"format": FORMAT, "stamp": stamp, "undo": len(undo), "check": _check(steps)}
        return "\n".join([compact(head), *steps, *self.log])

    @classmethod
    def from_text(cls, text: str, stamp: int) -> "History":
        """Undo steps are kept only if they are whole, and go with the record as it now stands."""
        head, *lines = text.split("\n")
        history = cls([line for line in lines if line.startswith("{")])
        stored = [line for line in lines if line.startswith("[")]
        with suppress(InvalidError):
            about = checker(dict[str, int])(read_json(head))
            if goes_with(head, stamp) and about.get("check") == _check(stored):
                steps, split = (
                    [_read_step(read_json(line)) for line in stored],
                    about.get("undo", 0),
                )
                history.undo, history.redo = steps[:split], steps[split:]
        return history


def shortened(text: str, entries: int) -> str:
    """A stored history with no undo steps, and only its last few entries."""
    head, *lines = text.split("\n")
    return "\n".join([head, *[line for line in lines if line.startswith("{")][-entries:]])
