"""One surface in play: the app's page, or one widget. Taps go in, HTML comes out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from htpy import Node

from wherewithal.app.host import Host
from wherewithal.app.registry import Tap, action, dialog
from wherewithal.dice import SECURE, Faces, NeedsDiceError, RefusedError
from wherewithal.games import NeedsChoiceError
from wherewithal.schema import InvalidError, Json
from wherewithal.table.record import Record
from wherewithal.table.settings import Settings
from wherewithal.table.shelf import Shelf
from wherewithal.views import frame, results
from wherewithal.views.game import Scene, view_of
from wherewithal.views.panels import Dialog
from wherewithal.views.results import Line, Notice


class Page:
    """What is on screen, and so what a command, an undo and the log refer to."""

    help: Mapping[str, tuple[str, Sequence[str]]] = {}
    # Whether a picture of it may be stored, to show at the next start.
    may_be_kept = True

    def __init__(self, session: "Session") -> None:
        self.session = session

    def records(self) -> list[Record]:
        """Those that undo reaches. The first is the page's own."""
        return []

    def lines(self) -> Iterator[Line]:
        """The log, newest first."""
        return (("", entry) for record in self.records() for entry in record.history.entries())

    def last_result(self) -> Line | None:
        """The newest entry that still stands."""
        return next((line for line in self.lines() if not line[1].undone), None)

    def subject(self, who: str | None = None) -> Record:
        record = self.session.shelf.get(who) if who else next(iter(self.records()), None)
        if not record:
            raise RefusedError("That character is no longer on this device.")
        return record

    def player(self, who: str | None) -> Record:
        """The subject, for play. Another tab may have deleted it."""
        record = self.subject(who)
        if record.deleted:
            raise RefusedError(f"{record.value.name} was deleted.")
        return record

    def play(self, tap: Tap) -> None:
        """Run a game's command."""
        action["play"](self.session, tap)

    def guest(self, who: str | None) -> "Session | None":
        """A session inside this page, whose taps are its own."""
        return None

    def draw(self) -> Node:
        raise NotImplementedError


class Question(NamedTuple):
    """An action that stopped for a die or a choice, and will run again with the answer."""

    message: Json
    dice: Faces
    need: NeedsDiceError | NeedsChoiceError


def put(values: Json, path: str, value: object) -> None:
    """Set `a.b` in nested objects. A path that ends in `[]` appends, unless the value is null."""
    *parents, last = path.split(".")
    for key in parents:
        values[key] = dict(values.get(key) or {})
        values = values[key]
    if not last.endswith("[]"):
        values[last] = value
    elif value is not None:
        values[last[:-2]] = [*values.get(last[:-2], ()), value]


class Session:
    def __init__(self, host: Host, shelf: Shelf) -> None:
        self.host = host
        self.shelf = shelf
        self.settings = Settings(shelf.storage)
        self.page = Page(self)
        self.picks: Json = {}
        self.dialog: Tap | None = None
        self.question: Question | None = None
        self.notice: Notice | None = None
        # What a dialog works on between taps, such as a file that is being previewed.
        self.held: Any = None
        self._openings = 0

    def handle(
        self, action: Json, fields: Any = (), place: Mapping[str, str] | None = None
    ) -> None:
        """Act on a tap: its button's action, its form's fields, and where on the page it was."""
        message = {**(place or {}), **action}
        if guest := self.page.guest(message.get("who")):
            self.notice = None
            return guest.handle(action, fields, {**(place or {}), "who": ""})
        for path, value in fields:
            put(message, path, value)
        return self.attempt(message)

    def attempt(self, message: Json, faces: tuple[int, ...] = (), *, roll: bool = False) -> None:
        """Run an action. Whatever goes wrong, nothing has changed and the player is told why."""
        asks = self.settings["physical_dice"] and not roll
        dice = Faces(*faces, then=None if asks else SECURE)
        self.notice = None
        try:
            self._run(dict(message), dice)
        except (NeedsDiceError, NeedsChoiceError) as need:
            self._openings += not self.question
            self.dialog, self.question = None, Question(message, dice, need)
        except (RefusedError, InvalidError) as refusal:
            self.question = None
            self.complain(refusal)
        except Exception as error:
            self.question = None
            self.apologise(error)

    def _run(self, args: Json, dice: Faces) -> None:
        name, stay, picks = args.pop("ui", None), args.pop("stay", False), args.pop("picks", {})
        tap = Tap(args, args.pop("who", None) or None, args.pop("game", None), dice)
        if name:
            stay = action[name](self, tap) or stay
        else:
            self.page.play(tap)
        self.picks |= picks
        if not stay:
            self.close()

    def open(self, tap: Tap) -> None:
        self._openings += 1
        self.dialog, self.question = tap, None

    def close(self) -> None:
        self.dialog = self.question = self.held = None

    def say(self, text: str, offer: tuple[str, Json] | None = None) -> None:
        self.notice = Notice(text, offer=offer)

    def complain(self, refusal: object) -> None:
        text = str(refusal).removesuffix(".")
        self.notice = Notice(f"{text[:1].upper()}{text[1:]}.", is_problem=True)

    def apologise(self, error: Exception) -> None:
        import traceback  # Slow to import, and rarely needed.

        traceback.print_exception(error)
        self.complain(f"Something went wrong ({type(error).__name__}). Your character is safe")

    def scene(self, game: str) -> Scene:
        odds = self.settings["odds"]
        has_icepool = odds and view_of(game).uses_icepool and self.host.has("icepool")
        return Scene(self.picks, odds, has_icepool)

    def announcement(self) -> str:
        """What a screen reader should hear about the last action."""
        line = self.page.last_result()
        return self.notice.text if self.notice else line[1].message if line else ""

    def draw_dialog(self, *, inline: bool = False) -> Node:
        if not (self.dialog or self.question):
            return None
        try:
            shown = self._dialog()
        except (RefusedError, InvalidError) as gone:
            # Another tab removed what the dialog was about.
            self.complain(gone)
            shown = None
        except Exception as error:
            self.apologise(error)
            shown = None
        if not shown:
            self.close()
            return None
        place = {"who": self.dialog.who, "game": self.dialog.game} if self.dialog else {}
        return frame.dialog(shown, str(self._openings), self.notice, place, inline=inline)

    def _dialog(self) -> Dialog | None:
        if self.question:
            need = self.question.need
            if isinstance(need, NeedsChoiceError):
                return results.ask_choice(need)
            return results.ask_face(need, self.question.dice.rolled)
        if not (tap := self.dialog):
            return None
        name = tap.args["dialog"]
        if tap.game and name in view_of(tap.game).dialogs:
            sheet = self.page.player(tap.who).value.sheet(tap.game)
            return view_of(tap.game).dialogs[name](sheet, tap.args, self.scene(tap.game))
        shown: Dialog = dialog[name](self, tap)
        return shown
