"""A log: what happened, in words. It is kept as lines of JSON, so a tap encodes only its own."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any

from wherewithal.engine import wording as say
from wherewithal.engine.changes import MOST_CHANGES, Change
from wherewithal.engine.outcome import Event, Outcome, Tone
from wherewithal.reading import compact, read_json
from wherewithal.schema import Checked, InvalidError, at_most, between, dump, load
from wherewithal.words import name_key, with_full_stop

# What one entry may hold. Play is clipped to these, and a file beyond them is refused.
HEADLINE_CHARACTERS = 1_000
ENTRY_EVENTS = 500
ENTRY_CHARACTERS = 20_000
ENTRY_DICE = 2_000
_MAX_SIDES = 1_000_000
_ROLE_CHARACTERS = 40

# Milliseconds since 1970, up to the year 3000. Times are for display.
LAST_TIME = 32_503_680_000_000
Time = Annotated[int, between(0, LAST_TIME)]
Order = Annotated[int, between(0, 2 * LAST_TIME)]
MoveId = Annotated[str, at_most(24, "characters")]


@dataclass(frozen=True)
class Entry(Checked):
    at: Time
    headline: Annotated[str, at_most(HEADLINE_CHARACTERS, "characters")]
    events: Annotated[tuple[Event, ...], at_most(ENTRY_EVENTS)] = ()
    tone: Tone = ""
    undone: bool = False
    # The move that it tells of.
    id: MoveId = ""
    # An earlier entry that this one stands in for: a roll since amended, or a shorter run of taps.
    replaces: MoveId = ""
    # Its place among the device's entries, where the clock would put it before an earlier one.
    order: Order = 0
    private: bool = False
    changes: Annotated[tuple[Change, ...], at_most(MOST_CHANGES)] = ()

    def settle(self) -> None:
        dice = [die for event in self.events for die in event.dice]
        if sum(len(event.lead) + len(event.text) for event in self.events) > ENTRY_CHARACTERS:
            raise InvalidError(say.entry_too_long(ENTRY_CHARACTERS), "events")
        if len(dice) > ENTRY_DICE:
            raise InvalidError(say.too_many_dice(len(dice), ENTRY_DICE), "events")
        for die in dice:
            if not 1 <= die.face <= die.sides <= _MAX_SIDES or len(die.role) > _ROLE_CHARACTERS:
                raise InvalidError(say.impossible_die(), "events")
        self.fill(id=self.id or id_at(self.at))

    @property
    def place(self) -> int:
        return self.order or self.at

    @property
    def message(self) -> str:
        return " ".join([with_full_stop(self.headline), *(event.words for event in self.events)])

    @property
    def line(self) -> str:
        return compact(dump(self, brief=True))


def id_at(time: int) -> str:
    """The id of a move that is known only by its time."""
    return f"@{time}"


def _clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…" * bool(limit)


def entry_of(
    outcome: Outcome[Any, Any],
    move_id: str,
    at: int,
    order: int,
    replaces: str,
    changes: tuple[Change, ...] = (),
) -> Entry:
    """The log's limits never stop a move: its story is cut short instead."""
    kept, characters, dice = [], ENTRY_CHARACTERS, ENTRY_DICE
    for event in outcome.events[:ENTRY_EVENTS]:
        if characters:
            lead = _clipped(event.lead, characters)
            text = _clipped(event.text, characters - len(lead))
            told = event.for_players and _clipped(event.for_players, HEADLINE_CHARACTERS)
            kept.append(Event(text, event.dice[:dice], lead, told))
            characters, dice = characters - len(lead) - len(text), dice - len(kept[-1].dice)
    headline = _clipped(outcome.headline, HEADLINE_CHARACTERS)
    place = order * (order != at)
    return Entry(
        at,
        headline,
        tuple(kept),
        outcome.tone,
        id=move_id,
        replaces=replaces,
        order=place,
        private=outcome.is_private,
        changes=changes,
    )


def strike_line(move_id: str, *, undone: bool) -> str:
    """Strikes an entry through, or restores it, without touching the older lines."""
    return compact([move_id, undone])


@lru_cache(maxsize=256)
def read_line(line: str) -> Entry | tuple[str, bool] | None:
    """A damaged line is passed over: it is not worth a character. So is an unknown field."""
    with suppress(InvalidError):
        match read_json(line):
            case [str(move_id), bool(undone)]:
                return move_id, undone
            case dict(data):
                return load(Entry, {key: data[key] for key in data if key in Entry.__match_args__})
    return None


def entries(lines: Iterable[str]) -> Iterator[Entry]:
    """The entries to show, from lines that come newest first."""
    struck: dict[str, bool] = {}
    hidden: set[str] = set()
    for line in map(read_line, lines):
        if isinstance(line, tuple):
            struck.setdefault(*line)
        elif line:
            undone, is_hidden = struck.get(line.id, line.undone), line.id in hidden
            hidden.add(line.id)
            if line.replaces and (is_hidden or not undone):
                hidden.add(line.replaces)
            if not (is_hidden or (undone and line.replaces)):
                yield line if undone == line.undone else replace(line, undone=undone)


def search(lines: Iterable[str], words: Sequence[str]) -> Iterator[Entry]:
    """Entries that hold all of `words`, which are in the form that `name_key` gives."""
    encoded = [compact(word)[1:-1] for word in words]

    def may_matter(line: str) -> bool:
        """Reading a line is slow, and most of a long log can be passed over unread."""
        folded = line.casefold()
        return line[:1] == "[" or '"replaces":' in line or all(w in folded for w in encoded)

    found = entries(filter(may_matter, lines))
    return (entry for entry in found if all(word in name_key(entry.message) for word in words))
