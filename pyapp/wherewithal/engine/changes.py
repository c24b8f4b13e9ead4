"""What a move changed, in a few words each. A game says which values are worth telling of."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from wherewithal.engine.outcome import Tone
from wherewithal.schema import at_most
from wherewithal.text.words import signed

# A result shows at most this many, turning points first.
MOST_CHANGES = 60
_Words = Annotated[str, at_most(1_000, "characters")]


class Change(NamedTuple):
    """With `was` and `now`, it reads "Oil 4 → 3". Without, `label` says it all."""

    label: _Words
    tone: Tone = ""
    was: _Words = ""
    now: _Words = ""
    # Whom or what it is about, in a log that several share.
    name: _Words = ""
    # The event that tells of them, counted from 1, where several took part.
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
    return "" if not better else "good" if rise * better > 0 else "bad"


def moved(label: str, was: int | None, now: int | None, *, better: int = 1) -> Changes:
    """`better` is 1 where more is better, −1 where less is, and 0 where neither is."""
    if was != now and was is not None and now is not None:
        yield Change(label, _tone(now - was, better), str(was), str(now))


def gained(label: str, was: int, now: int, *, better: int = 1) -> Changes:
    """For a count whose total matters less than the step: "+1 Flask"."""
    if was != now:
        yield Change(f"{signed(now - was)} {label}", _tone(now - was, better))


def afflicted(begins: str, ends: str, was: bool, now: bool, next: str = "") -> Changes:
    """A state that is bad to be in. With `next`, its start is a turning point."""
    if was != now:
        yield Change(begins, "bad", next=next) if now else Change(ends, "good")


def turning_point(title: str, next: str, tone: Tone = "bad") -> Change:
    return Change(title, tone, next=next)
