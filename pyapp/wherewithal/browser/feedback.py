"""A result's sound and vibration. The sound is synthesised, so there is no file to fetch."""

from functools import cache
from typing import Any

from js import navigator, window
from pyodide.ffi import to_js

from wherewithal.browser.interop import later, settled
from wherewithal.engine.log import Entry
from wherewithal.ui.shell.sidebar.cues import Note, cue

_SILENCE = 0.001


@cache
def _audio() -> Any:
    return window.AudioContext.new()


def unlock_audio() -> None:
    """Browsers let sound start only during a tap, and a result may arrive without one."""
    if _audio().state != "running":
        later(settled(_audio().resume()))


def _sound(note: Note, now: float) -> None:
    audio, start = _audio(), now + note.at
    oscillator, envelope = audio.createOscillator(), audio.createGain()
    oscillator.type, oscillator.frequency.value = note.wave, note.pitch
    envelope.gain.setValueAtTime(note.volume, start)
    envelope.gain.exponentialRampToValueAtTime(_SILENCE, start + note.length)
    oscillator.connect(envelope).connect(audio.destination)
    oscillator.start(start)
    oscillator.stop(start + note.length)


def play(entry: Entry, *, sound: bool, vibration: bool) -> None:
    notes, pulses = cue(entry)
    if vibration and pulses:
        navigator.vibrate(to_js(pulses))
    if sound:
        now = _audio().currentTime
        for note in notes:
            _sound(note, now)
