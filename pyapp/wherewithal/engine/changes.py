"""Short descriptions of what a move changed, such as "Oil 4 → 3", for results and logs.

Each game chooses the values to show, in its `changes` function. A turning point is a change that
nobody may miss, such as a death, and it also says what happens next.
"""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from wherewithal.engine.outcome import Tone
from wherewithal.schema import at_most
from wherewithal.text.words import signed

# A result shows at most this many, turning points first.
MOST_CHANGES = 60
_Words = Annotated[str, at_most(1_000, "characters")]


class Change(NamedTuple):
    """With `was` and `now` it reads "Oil 4 → 3". Without them, only `label` is shown."""

    label: _Words
    tone: Tone = ""
    was: _Words = ""
    now: _Words = ""
    # In a campaign's log, the name of the character or thing that changed.
    name: _Words = ""
    # In a result for several characters, the number of this one's event, counted from 1.
    part: int = 0
    # What happens next. Only a turning point has it.
    next: _Words = ""
    # Whether only the GM may see it, as with an opponent's numbers.
    is_secret: bool = False

    @property
    def words(self) -> str:
        return f"{self.label} {self.was} → {self.now}" if self.now else self.label


Changes = Iterator[Change]


def _tone(rise: int, better: int) -> Tone:
    if not better:
        return ""
    return "good" if rise * better > 0 else "bad"


def moved(label: str, was: int | None, now: int | None, *, better: int = 1) -> Changes:
    """Describes a number that may have changed.

    `better` is 1 if more is better, −1 if less is, and 0 if neither is.
    """
    if was != now and was is not None and now is not None:
        yield Change(label, _tone(now - was, better), str(was), str(now))


def gained(label: str, was: int, now: int, *, better: int = 1) -> Changes:
    """Describes a count by its difference instead of its total, as in "+1 Flask"."""
    if was != now:
        yield Change(f"{signed(now - was)} {label}", _tone(now - was, better))


def afflicted(begins: str, ends: str, was: bool, now: bool, next: str = "") -> Changes:
    """Describes the start or end of a bad state. With `next`, its start is a turning point."""
    if was != now:
        yield Change(begins, "bad", next=next) if now else Change(ends, "good")


def turning_point(title: str, next: str, tone: Tone = "bad") -> Change:
    return Change(title, tone, next=next)
