"""How a result sounds and feels. Only a device with sound or vibration switched on loads this."""

from typing import NamedTuple

from wherewithal.engine.log import Entry

_MOST_DICE = 5


class Note(NamedTuple):
    """One tone, which starts `at` seconds after the result and fades over `length` seconds."""

    at: float
    pitch: float
    length: float
    wave: str = "triangle"
    volume: float = 0.2


class Cue(NamedTuple):
    notes: tuple[Note, ...] = ()
    # Milliseconds on, off, on and so on.
    pulses: tuple[int, ...] = ()


_NOTES_BY_TONE = {
    "good": (Note(0.3, 659, 0.18), Note(0.39, 988, 0.35)),
    "bad": (Note(0.3, 233, 0.2), Note(0.42, 175, 0.4)),
}
_ALARM = tuple(
    Note(0.25 + 0.22 * beat, pitch, 0.5, "sawtooth", 0.12)
    for beat, pitch in enumerate((311, 220, 311, 156))
)
_FANFARE = tuple(
    Note(0.25 + 0.11 * beat, pitch, 0.6) for beat, pitch in enumerate((523, 659, 784, 1047))
)


def _clatter(dice: int) -> tuple[Note, ...]:
    """Each die bounces three times, ever sooner and softer."""
    return tuple(
        Note(0.035 * die + at, 900 + 170 * ((3 * die + 2 * bounce) % 5), 0.03, "square", volume)
        for die in range(min(dice, _MOST_DICE))
        for bounce, (at, volume) in enumerate(((0, 0.12), (0.1, 0.07), (0.16, 0.035)))
    )


def cue(entry: Entry) -> Cue:
    """Returns the sound and vibration for an entry. Only dice and turning points have any."""
    dice = sum(len(event.dice) for event in entry.events)
    tones = {each.tone for each in entry.changes if each.next}
    if "bad" in tones:
        return Cue(_clatter(dice) + _ALARM, (180, 70, 180, 70, 320))
    if tones:
        return Cue(_clatter(dice) + _FANFARE, (50, 60, 50, 60, 160))
    return Cue(_clatter(dice) + _NOTES_BY_TONE.get(entry.tone, ()), (18, 60, 12)) if dice else Cue()
