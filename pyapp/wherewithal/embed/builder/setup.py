"""One widget as its author has it so far. It is stored at every change, each kind apart."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from wherewithal.embed.builder.recording import Recording, Take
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
_AGAINST_RESET = "Your recording is kept. To start again, discard it first."


class Drawer:
    """One stored value. It is written only when it changes, so an idle tab overwrites nothing."""

    def __init__(self, app: App, name: str) -> None:
        self._repo, self._key = app.repo, f"{PREFIX}builder:{name}"
        self._held: Checked | None = None

    def read(self, kind: type[C]) -> C:
        value = kind()
        with suppress(InvalidError):
            value = load(kind, read_json(self._repo.storage.get(self._key) or "{}"))
        self._held = value
        return value

    def write(self, value: Checked) -> bool:
        if value != self._held:
            if not write_all(self._repo.storage, {self._key: compact(dump(value, brief=True))}):
                return False
            self._held = value
        return True


@dataclass(frozen=True)
class Kept(Checked):
    # The sheet or the party, as a script has it. With `takes`, as it was before them.
    values: Json | None = None
    picks: Json = field(default_factory=dict)
    takes: tuple[Take, ...] | None = None
    dice: str = ""


class Setup:
    def __init__(self, app: App, kind: str, base: dict[str, str]) -> None:
        self.base = base
        self.widget = Widget(app.host, base)
        self.title = self.widget.options.title
        self.recording: Recording | None = None
        # What could not be brought back.
        self.loss = ""
        self._drawer = Drawer(app, kind)
        self._usual = self.widget.state(brief=True) if self.is_played else None
        self.restore(self._drawer.read(Kept))

    @property
    def is_played(self) -> bool:
        """Whether what is played on the widget becomes its starting values."""
        options = self.widget.options
        return bool(options.games) and not (options.share or options.text)

    def restore(self, kept: Kept) -> None:
        widget = self.widget
        if kept.dice:
            widget.dialogs.form_state(TRAY).typed["text"] = Typed(kept.dice)
        if kept.values:
            try:
                script = read_script({"game": widget.game, "steps": [], **kept.values})
            except InvalidError as error:
                self.loss = f"What you had set up no longer fits the rules: {error}."
                return
            values = dict(values_on(script.table))
            if isinstance(own := widget.options.start.get(ALONE), Character):
                values[ALONE] = replace(own, sheets={widget.game: script.sheet})
            widget.place(values)
        widget.picks, widget.transient, widget.preset = {}, {}, dict(kept.picks)
        if kept.takes is None:
            return
        played = self.record().replay(kept.takes)
        if played < len(kept.takes):
            self.loss = f"The rules no longer allow step {played + 1}, so the recording ends there."

    def record(self) -> Recording:
        self.recording = Recording(self.widget, self._picks_now)
        self.widget.against_reset = _AGAINST_RESET
        return self.recording

    def discard(self) -> None:
        self.recording, self.widget.against_reset = None, ""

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
        """What stands in the tray's box or, failing that, what was last thrown."""
        typed, held = self.widget.dialogs.form_state(TRAY).typed.get("text"), self.widget.held
        return (typed.raw.strip() if typed else "") or (
            held.expression.typed if isinstance(held, Thrown) else ""
        )

    @property
    def kept(self) -> Kept:
        if recording := self.recording:
            return Kept(recording.start, recording.picks, recording.takes)
        values = self.widget.state(brief=True) if self.is_played else None
        return Kept(None if values == self._usual else values, self._picks_now, dice=self.dice)

    def store(self) -> bool:
        return self._drawer.write(self.kept)

    def options_for(self, values: Json | None) -> dict[str, str]:
        """The shortest way to say these starting values."""
        if not values or values == self._usual:
            return {}
        game, own = self.widget.game, values.get("sheet", values)
        whole = (
            {"sheet": compact(own)}
            if "sheet" in values
            else {"script": compact({"game": game, **values, "steps": []})}
        )
        usual = usual_values(game, self.widget.options.widget)
        changes = changes_between(usual, own)
        is_shorter = len(compact(changes)) < len(compact(own))
        return (
            {"changes": compact(changes)}
            if is_shorter and changed(usual, changes) == own
            else whole
        )
