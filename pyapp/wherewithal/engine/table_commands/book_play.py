"""Commands for playing from a book: its rolls, its creatures, its clocks and its passages.

Ticks belong to the campaign, so the book's text never changes. A clock's commands are given the
clock as it stands, since the campaign holds only those that have been touched.
"""

from dataclasses import replace
from typing import Annotated

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.highlights import Highlight
from wherewithal.engine.model.campaign import MAX_OPPONENTS
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.clock import MAX_CLOCKS, Clock
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event, NothingToDoError, Outcome
from wherewithal.engine.reducer import Played
from wherewithal.engine.table_commands import roster
from wherewithal.schema import Line, Name, Notes, at_most
from wherewithal.text.words import phrase

# A log entry only says which passage it was, since the book and the players' screens have it whole.
_QUOTED = 40
# A recap quotes whole sentences up to this length.
_RECALLED = 120


@phrase
def clock_ticked(label: str, filled: int, size: int) -> str:
    if size == 1:
        return f"{'Done' if filled else 'Not done'}: {label}"
    if filled == size:
        return f"{label}: {filled} of {size}, and full"
    return f"{label}: {filled} of {size}"


@phrase
def clock_pinned(label: str, *, on: bool) -> str:
    return f"{label} is {'pinned' if on else 'no longer pinned'}"


@phrase
def clock_shown(label: str, *, on: bool) -> str:
    return f"{label} is {'shown to' if on else 'hidden from'} the players"


@phrase
def too_many_clocks(limit: int) -> str:
    return f"A campaign can keep at most {limit} clocks and ticks. Clear some first."


@phrase
def passage_shown() -> str:
    return "Shown to the players"


@phrase
def passage_hidden() -> str:
    return "The passage is no longer shown"


@phrase
def no_passage() -> str:
    return "No passage is being shown."


@phrase
def count_rolled(notation: str, total: int) -> str:
    return f"{notation} comes to {total}."


@phrase
def none_come(name: str) -> str:
    return f"No {name} comes"


@phrase
def too_many_come(count: int, limit: int) -> str:
    return f"That makes {count:,}, and the table holds at most {limit} opponents."


@bookkeeping
def log_roll(
    table: Table, headline: Line, events: Annotated[tuple[Event, ...], at_most(20)]
) -> Played:
    """Logs a roll from a book, for the GM alone. It is given the result, as a table may be huge."""
    return Outcome(table, headline, events)


@public
@bookkeeping
def bring_in_creature(
    table: Table, creature: Character, count: Line = "1", *, dice: Dice = SECURE
) -> Played:
    """`count` is a number, or dice."""
    from wherewithal.dice.notation import parse  # Few moves need it.

    events = []
    if count.strip().isdecimal():
        copies = int(count)
    else:
        expression = parse(count)
        roll = expression.roll(dice)
        copies = roll.total
        events.append(Event(count_rolled(expression.text, copies), roll.dice))
    if copies < 1:
        return Outcome(table, none_come(creature.title), events, is_private=True)
    if copies > MAX_OPPONENTS:
        raise RefusedError(too_many_come(copies, MAX_OPPONENTS))
    return replace(roster.add_opponents(table, (creature,), copies), events=events)


def _with_clock(table: Table, key: str, clock: Clock) -> Table:
    clocks = {**table.campaign.clocks, key: clock}
    if len(clocks) > MAX_CLOCKS:
        # Clocks that are empty, unpinned and hidden hold no information, so they make space.
        clocks = {
            name: each
            for name, each in clocks.items()
            if name == key or each.filled or each.pinned or each.shown
        }
    if len(clocks) > MAX_CLOCKS:
        raise RefusedError(too_many_clocks(MAX_CLOCKS))
    return table.with_campaign(replace(table.campaign, clocks=clocks))


def _current(table: Table, key: str, clock: Clock) -> Clock:
    """The campaign's state of a clock, with the label, size and place that its book now gives."""
    stored = table.campaign.clocks.get(key, clock)
    return replace(stored, label=clock.label, size=clock.size, place=clock.place)


def _if_full(clock: Clock) -> list[Highlight]:
    if clock.filled < clock.size:
        return []
    return [Highlight(f"Done: {clock.label}" if clock.size == 1 else f"Clock full: {clock.label}")]


@public
@bookkeeping
def tick_clock(table: Table, key: Name, clock: Clock, filled: int) -> Played:
    after = replace(_current(table, key, clock), filled=filled)
    headline = clock_ticked(after.label, after.filled, after.size)
    table = _with_clock(table, key, after)
    return Outcome(table, headline, is_private=not after.shown, highlights=_if_full(after))


@bookkeeping
def pin_clock(table: Table, key: Name, clock: Clock, on: bool = True) -> Played:
    """A clock that is taken down leaves the players' screen too."""
    current = _current(table, key, clock)
    after = replace(current, pinned=on, shown=on and current.shown)
    return Outcome(_with_clock(table, key, after), clock_pinned(after.label, on=on))


@public
@bookkeeping
def show_clock(table: Table, key: Name, clock: Clock, on: bool = True) -> Played:
    """A clock that the players see is pinned, so that the GM sees it too."""
    current = _current(table, key, clock)
    after = replace(current, shown=on, pinned=on or current.pinned)
    headline = clock_shown(after.label, on=on)
    highlights = _if_full(after) if on else []
    return Outcome(
        _with_clock(table, key, after), headline, is_private=not on, highlights=highlights
    )


def _opening(text: str, limit: int) -> str:
    """The first sentences that fit, or else the first words."""
    passage = " ".join(text.split())
    if len(passage) <= limit:
        return passage
    start = passage[: limit + 1]
    if (end := max(start.rfind(f"{stop} ") for stop in ".!?")) > 0:
        return start[: end + 1]
    return f"{start.rpartition(' ')[0] or start}…"


@public
@bookkeeping
def show_passage(table: Table, text: Notes, section: Line = "") -> Played:
    """It takes the place of the passage that was being shown. Only the GM's recap has `section`."""
    after = table.with_campaign(replace(table.campaign, passage=text.strip()))
    scene = Highlight(_opening(text, _RECALLED), "scene", section)
    return Outcome(after, passage_shown(), [Event(_opening(text, _QUOTED))], highlights=[scene])


@bookkeeping
def hide_passage(table: Table) -> Played:
    if not table.campaign.passage:
        raise NothingToDoError(no_passage())
    return Outcome(table.with_campaign(replace(table.campaign, passage="")), passage_hidden())
