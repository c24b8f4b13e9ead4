"""The author's work on one kind of widget. It is stored at every change."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from wherewithal.embed.builder.recording import RecordedMove, Recording
from wherewithal.embed.widget.changes import changed, changes_between
from wherewithal.embed.widget.example import values_on
from wherewithal.embed.widget.options import usual_values
from wherewithal.embed.widget.views import TRAY
from wherewithal.embed.widget.widget import Widget
from wherewithal.engine.model.character import Character
from wherewithal.schema import Checked, InvalidError, Json, dump, load
from wherewithal.script import ALONE, read_script
from wherewithal.store.storage import PREFIX, write_all
from wherewithal.text.json_text import compact, read_json
from wherewithal.ui.kit.fields import Typed
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.tray.tray import Thrown

C = TypeVar("C", bound=Checked)
_RESET_REFUSAL = "Your recording is kept. To start again, discard it first."


class StoredValue:
    """One stored value. It is written only when it changes, so an idle tab overwrites nothing."""

    def __init__(self, app: App, name: str) -> None:
        self._repo, self._key = app.repo, f"{PREFIX}builder:{name}"
        self._last: Checked | None = None

    def read(self, kind: type[C]) -> C:
        value = kind()
        with suppress(InvalidError):
            value = load(kind, read_json(self._repo.storage.get(self._key) or "{}"))
        self._last = value
        return value

    def write(self, value: Checked) -> bool:
        if value != self._last:
            if not write_all(self._repo.storage, {self._key: compact(dump(value, brief=True))}):
                return False
            self._last = value
        return True


@dataclass(frozen=True)
class SavedSetup(Checked):
    # The sheet or the party in the script format. With a recording, it is the state at its start.
    values: Json | None = None
    picks: Json = field(default_factory=dict)
    # The recorded moves, or None if nothing is being recorded.
    takes: tuple[RecordedMove, ...] | None = None
    dice: str = ""


class Setup:
    def __init__(self, app: App, kind: str, base: dict[str, str]) -> None:
        self.base = base
        self.widget = Widget(app.host, base)
        self.title = self.widget.options.title
        self.recording: Recording | None = None
        # What could not be restored from storage, in words for the author.
        self.restore_problem = ""
        self._stored = StoredValue(app, kind)
        self._usual = self.widget.state(brief=True) if self.is_played else None
        self.restore(self._stored.read(SavedSetup))

    @property
    def is_played(self) -> bool:
        """Whether what is played on the widget becomes its starting values."""
        options = self.widget.options
        return bool(options.games) and not (options.share or options.text)

    def restore(self, saved: SavedSetup) -> None:
        widget = self.widget
        if saved.dice:
            widget.dialogs.form_state(TRAY).typed["text"] = Typed(saved.dice)
        if saved.values:
            try:
                script = read_script({"game": widget.game, "steps": [], **saved.values})
            except InvalidError as error:
                self.restore_problem = f"What you had set up no longer fits the rules: {error}."
                return
            values = dict(values_on(script.table))
            if isinstance(own := widget.options.start.get(ALONE), Character):
                values[ALONE] = replace(own, sheets={widget.game: script.sheet})
            widget.set_values(values)
        widget.picks, widget.transient, widget.preset = {}, {}, dict(saved.picks)
        if saved.takes is None:
            return
        played = self.record().replay(saved.takes)
        if played < len(saved.takes):
            self.restore_problem = (
                f"The rules no longer allow step {played + 1}, so the recording ends there."
            )

    def record(self) -> Recording:
        self.recording = Recording(self.widget, self._picks_now)
        self.widget.reset_refusal = _RESET_REFUSAL
        return self.recording

    def discard(self) -> None:
        self.recording, self.widget.reset_refusal = None, ""

    @property
    def _picks_now(self) -> Json:
        picks = {**self.widget.preset, **self.widget.picks, **self.widget.transient}
        return {
            key: value
            for key, value in picks.items()
            if value not in (None, "", [], ()) and value is not False
        }

    @property
    def dice(self) -> str:
        """The text in the tray's box or, if that is empty, the last roll's notation."""
        typed, held = self.widget.dialogs.form_state(TRAY).typed.get("text"), self.widget.held
        if typed and typed.raw.strip():
            return typed.raw.strip()
        return held.expression.typed if isinstance(held, Thrown) else ""

    @property
    def saved(self) -> SavedSetup:
        if recording := self.recording:
            return SavedSetup(recording.start, recording.picks, recording.takes)
        values = self.widget.state(brief=True) if self.is_played else None
        return SavedSetup(
            None if values == self._usual else values, self._picks_now, dice=self.dice
        )

    def store(self) -> bool:
        return self._stored.write(self.saved)

    def options_for(self, values: Json | None) -> dict[str, str]:
        """Returns the shortest options that give these starting values."""
        if not values or values == self._usual:
            return {}
        game, own = self.widget.game, values.get("sheet", values)
        usual = usual_values(game, self.widget.options.widget)
        changes = changes_between(usual, own)
        if len(compact(changes)) < len(compact(own)) and changed(usual, changes) == own:
            return {"changes": compact(changes)}
        if "sheet" in values:
            return {"sheet": compact(own)}
        return {"script": compact({"game": game, **values, "steps": []})}
