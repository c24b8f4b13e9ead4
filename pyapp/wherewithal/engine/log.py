"""Log entries. A log is kept as lines of JSON, so a move only has to encode its own entry."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from wherewithal.engine.changes import MOST_CHANGES, Change
from wherewithal.engine.highlights import HIGHLIGHT_CHARACTERS, MOST_HIGHLIGHTS, Highlight
from wherewithal.engine.outcome import Event, Tone
from wherewithal.schema import Checked, InvalidError, at_most, between, dump, load
from wherewithal.text.json_text import compact, read_json
from wherewithal.text.words import name_key, predicate, with_full_stop

# The limits of one entry. A move's text is clipped to them, and a file beyond them is refused.
HEADLINE_CHARACTERS = 1_000
ENTRY_EVENTS = 500
ENTRY_CHARACTERS = 20_000
ENTRY_DICE = 2_000
_MAX_SIDES = 1_000_000
_ROLE_CHARACTERS = 40

# Milliseconds since 1970, up to the year 3000. Times are for display.
LAST_TIME = 32_503_680_000_000
Time = Annotated[int, between(0, LAST_TIME)]
# A move's position among a device's moves. It is a time, raised if the clock was put back.
Order = Annotated[int, between(0, 2 * LAST_TIME)]
MoveId = Annotated[str, at_most(24, "characters")]
_Label = Annotated[str, at_most(120, "characters")]


@predicate
def entry_too_long(limit: int) -> str:
    return f"is too long: the limit is {limit:,} characters"


@predicate
def too_many_dice(number: int, limit: int) -> str:
    return f"has {number:,} dice; the limit is {limit:,}"


@predicate
def impossible_die() -> str:
    return "holds a die that cannot be rolled"


class Strike(NamedTuple):
    """A line that strikes an older entry out, or restores it, without touching that entry."""

    id: MoveId
    undone: bool

    @property
    def line(self) -> str:
        return compact(self)


@dataclass(frozen=True)
class Entry(Checked):
    at: Time
    headline: Annotated[str, at_most(HEADLINE_CHARACTERS, "characters")]
    events: Annotated[tuple[Event, ...], at_most(ENTRY_EVENTS)] = ()
    tone: Tone = ""
    undone: bool = False
    # The id of its move.
    id: MoveId = ""
    # An earlier entry that this one replaces: a roll that was amended, or a shorter run of taps.
    replaces: MoveId = ""
    # Its position among the device's entries. It is 0 if `at` already gives the right position.
    order: Order = 0
    private: bool = False
    changes: Annotated[tuple[Change, ...], at_most(MOST_CHANGES)] = ()
    # The campaign that it was made in, blank outside any. Entries from before format 3 have None.
    campaign: _Label | None = None
    # In a campaign's log, the key of whoever made the move and, for a character, their name.
    who: _Label = ""
    name: _Label = ""
    # Whether it sums up a run of taps. The entry that it replaces is then undone along with it.
    is_run: bool = False
    highlights: Annotated[tuple[Highlight, ...], at_most(MOST_HIGHLIGHTS)] = ()

    def validate(self) -> None:
        dice = [die for event in self.events for die in event.dice]
        if sum(len(event.lead) + len(event.text) for event in self.events) > ENTRY_CHARACTERS:
            raise InvalidError(entry_too_long(ENTRY_CHARACTERS), "events")
        if len(dice) > ENTRY_DICE:
            raise InvalidError(too_many_dice(len(dice), ENTRY_DICE), "events")
        for die in dice:
            if not 1 <= die.face <= die.sides <= _MAX_SIDES or len(die.role) > _ROLE_CHARACTERS:
                raise InvalidError(impossible_die(), "events")
        if self.at and not self.id:
            self.fill(id=id_at(self.at))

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
    if len(text) <= limit:
        return text
    return f"{text[: limit - 1]}…" if limit else ""


def new_entry(
    headline: str,
    events: Sequence[Event] = (),
    tone: Tone = "",
    changes: tuple[Change, ...] = (),
    **fields: Any,
) -> Entry:
    """Makes an entry. Text beyond the limits is clipped, so that the log never stops a move."""
    kept, characters, dice = [], ENTRY_CHARACTERS, ENTRY_DICE
    for event in events[:ENTRY_EVENTS]:
        if not characters:
            break
        lead = _clipped(event.lead, characters)
        text = _clipped(event.text, characters - len(lead))
        for_players = event.for_players and _clipped(event.for_players, HEADLINE_CHARACTERS)
        kept.append(Event(text, event.dice[:dice], lead, for_players))
        characters, dice = characters - len(lead) - len(text), dice - len(kept[-1].dice)
    headline = _clipped(headline, HEADLINE_CHARACTERS)
    fields["highlights"] = tuple(
        Highlight(_clipped(words, HIGHLIGHT_CHARACTERS), role, _clipped(name, HIGHLIGHT_CHARACTERS))
        for words, role, name in fields.get("highlights", ())[:MOST_HIGHLIGHTS]
    )
    return Entry(fields.pop("at", 0), headline, tuple(kept), tone, changes=changes, **fields)


@lru_cache(maxsize=256)
def read_line(line: str) -> Entry | Strike | None:
    """Returns None for a corrupt line, so that the rest still opens. Unknown fields are ignored."""
    with suppress(InvalidError):
        match read_json(line):
            case [str(move_id), bool(undone)]:
                return Strike(move_id, undone)
            case dict(data):
                return load(Entry, {key: data[key] for key in data if key in Entry.__match_args__})
    return None


def entries(lines: Iterable[str]) -> Iterator[Entry]:
    """Yields the entries to show, given lines that come newest first.

    It applies strikes, and hides replaced entries. Undoing an amendment shows the original again.
    """
    struck: dict[str, bool] = {}
    hidden: set[str] = set()
    for line in map(read_line, lines):
        if isinstance(line, Strike):
            struck.setdefault(*line)
        elif line:
            undone, is_hidden = struck.get(line.id, line.undone), line.id in hidden
            hidden.add(line.id)
            gives_way = undone and line.replaces and not line.is_run
            if line.replaces and (is_hidden or not gives_way):
                hidden.add(line.replaces)
            if not (is_hidden or gives_way):
                yield line if undone == line.undone else replace(line, undone=undone)


def search(lines: Iterable[str], words: Sequence[str]) -> Iterator[Entry]:
    """Entries that hold all of `words`, which are in the form that `name_key` gives."""
    encoded = [compact(word)[1:-1] for word in words]

    def may_matter(line: str) -> bool:
        """Parsing is slow, so this rules out most lines by their raw text."""
        folded = line.casefold()
        return line[:1] == "[" or '"replaces":' in line or all(w in folded for w in encoded)

    found = entries(filter(may_matter, lines))
    return (
        entry
        for entry in found
        if all(word in name_key(f"{entry.name} {entry.message}") for word in words)
    )
