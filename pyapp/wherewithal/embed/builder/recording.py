"""An example that is being recorded: the moves made on the builder's widget, as a script."""

from collections.abc import Sequence
from typing import NamedTuple

from wherewithal.dice import NeedsDiceError, RefusedError
from wherewithal.embed.widget.widget import Widget
from wherewithal.engine.history import Receipt
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.schema import InvalidError, Json


class RecordedMove(NamedTuple):
    """One move of a recording, as it is stored."""

    step: Json
    faces: tuple[int, ...] = ()
    note: str = ""


class Recording:
    def __init__(self, widget: Widget, picks: Json) -> None:
        self._widget = widget
        self.start = widget.state(brief=True)
        self.picks = picks
        # Notes are keyed by the id of the original move, so that amending a roll keeps its note.
        self.notes: dict[str, str] = {}
        self._made: dict[str, Receipt] = {}
        self._undone: set[str] = set()
        # Undo must not reach back past the start.
        widget.set_values({record.id: record.value for record in widget.page.records()})
        widget.dispatcher.on_move = self._on_move

    def _on_move(self, receipt: Receipt) -> None:
        move = receipt.move
        if move.step["do"] == "undo":
            self._undone.add(move.of)
        elif move.step["do"] == "redo":
            self._undone.discard(move.of)
        else:
            self._made[move.id] = receipt

    def replay(self, takes: Sequence[RecordedMove]) -> int:
        """Plays stored moves again, and returns how many the rules allowed.

        An update can lower that.
        """
        dispatcher, campaign = self._widget.dispatcher, self._widget.page.campaign
        for number, recorded in enumerate(takes):
            move = dispatcher.move(recorded.step, campaign, faces=recorded.faces)
            try:
                dispatcher.play(move, None)
            except (RefusedError, InvalidError, NeedsDiceError, NeedsChoiceError):
                return number
            self.notes[move.id] = recorded.note
        return len(takes)

    @property
    def moves_by_note_key(self) -> dict[str, Receipt]:
        """The moves that have not been undone. An amended roll is replaced by its amendment."""
        firsts: dict[str, str] = {}
        for key, each in self._made.items():
            firsts[key] = firsts.get(each.move.of, key)
        return {firsts[key]: each for key, each in self._made.items() if key not in self._undone}

    @property
    def takes(self) -> tuple[RecordedMove, ...]:
        return tuple(
            RecordedMove(each.move.step, each.move.faces, self.notes.get(key, ""))
            for key, each in self.moves_by_note_key.items()
        )

    @property
    def steps(self) -> list[Json]:
        widget, steps = self._widget, []
        for step, faces, note in self.takes:
            # The script format has no composite command, so its parts become separate steps.
            parts = step["steps"] if step["do"] == "in_turn" else [step]
            first, *rest = ({"do": each["do"], "who": step.get("who"), **each} for each in parts)
            extras = {"dice": list(faces), "note": note.strip()}
            steps += [first | {key: value for key, value in extras.items() if value}, *rest]
        implied = ("game",) if widget.is_party else ("game", "who")
        kept = [{k: v for k, v in s.items() if k not in implied and v is not None} for s in steps]
        named: list[Json] = widget.by_name(kept)
        return named
