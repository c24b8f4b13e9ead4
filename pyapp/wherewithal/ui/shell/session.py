"""Handles the taps and typing on one screen, which is the app's page or a widget.

`page_data.py` answers what views ask, `moves.py` plays commands, and `dialogs.py` keeps forms.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec

from wherewithal.dice import SECURE, Faces, NeedsDiceError
from wherewithal.engine.commands import Command, step_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.engine.reducer import Played
from wherewithal.schema import Json
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import new_id
from wherewithal.store.record import Record
from wherewithal.ui.kit import taps
from wherewithal.ui.kit.forms import Keep
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell import moves
from wherewithal.ui.shell.dialogs import Dialogs
from wherewithal.ui.shell.host import Host
from wherewithal.ui.shell.page import Notice, Page
from wherewithal.ui.shell.page_data import PageData
from wherewithal.ui.shell.sidebar.changes import spoken

if TYPE_CHECKING:
    from wherewithal.books.sources import Sources

P = ParamSpec("P")


class Question(NamedTuple):
    """A tap that stopped for a die or a choice, and will run again with the answer."""

    tap: Tap
    dice: Faces
    need: NeedsDiceError | NeedsChoiceError
    # The choices made so far, as arguments for its command.
    answers: Json


class Session(PageData):
    """The `Screen` that games see. `App` and `Widget` derive from it, and draw it."""

    def __init__(self, host: Host, dispatcher: Dispatcher) -> None:
        super().__init__(host, dispatcher)
        self.page = Page(self)
        self.dialogs = Dialogs(self)
        self.question: Question | None = None
        self.notice: Notice | None = None
        # The open dialog's own data, such as a file that is being previewed. Closing clears it.
        self.held: object = None
        # The dice, the choices and the form's key for the tap that is being handled.
        self._dice = Faces()
        self._answers: Json = {}
        self._form = ""

    def render(self) -> str:
        raise NotImplementedError

    def handle(self, message: Json, place: Mapping[str, str] | None = None) -> bool:
        """Handles a message from dom/events.js, and returns whether to draw again.

        `place` says which card, form and embedded widget the control was in.
        """
        place = place or {}
        if "guest" in place and (guest := self.page.guest()):
            self.notice = None
            return guest.handle(message, {k: v for k, v in place.items() if k != "guest"})
        self._form = place.get("form", "")
        if "typed" in message:
            had_notice, self.notice = bool(self.notice), None
            return self.dialogs.type(self._form, message["typed"], message["raw"]) or had_notice
        tap = Tap.of(message)
        if place.get("who") and "who" not in message:
            tap = tap.by(place["who"])
        self.attempt(tap)
        return True

    def attempt(
        self,
        tap: Tap,
        faces: tuple[int, ...] = (),
        answers: Json | None = None,
        *,
        roll: bool = False,
    ) -> None:
        """Runs a tap, and shows any error or question that stops it. A stopped tap changes nothing.

        `faces` and `answers` are what the player has entered for it so far. With `roll`, the app
        rolls the remaining dice even if the player uses physical ones.
        """
        asks_for_faces = self.settings.physical_dice and not roll
        dice = self._dice = Faces(*faces, then=None if asks_for_faces else SECURE)
        given = self._answers = answers or {}
        data, opened, asked = tap.data, self.dialogs.opened, self.question
        self.notice, self.about = None, data.get("who", "")
        try:
            self.run(tap)
        except (NeedsDiceError, NeedsChoiceError) as need:
            if not asked:
                self.dialogs.renew_element()
            self.question = Question(tap, dice, need, given)
        except Exception as error:
            self.question = None
            if not self.dialogs.show_at_field(error):
                self.complain(error)
        else:
            if self.dialogs.opened is opened and not data.get("stay"):
                self.dialogs.finish()
                self.close()
        finally:
            self.about = ""

    def run(self, tap: Tap) -> None:
        """Does what a tap says, and leaves errors to the caller. Actions use it to chain taps."""
        data = tap.data
        if "play" in data:
            outcome = moves.play(self, data, self._dice, self._answers)
            self.question = None
            self.page.after_move(outcome)
        elif "open" in data:
            self.question = None
            self.dialogs.open(data["open"], data.get("args", {}), data.get("who", self.about))
        else:
            taps.target(data["call"]).run(data.get("args", {}), self)

    def amend(self, command: Command[Any, P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        added = step_of(command, *args, **kwargs)
        del added["do"]
        in_dialog = bool(self.dialogs.opened)
        self.page.after_move(moves.amend_last_roll(self, added, self._dice, in_dialog=in_dialog))

    def play_alone(self, step: Json, *, can_undo: bool = False) -> Played:
        """Plays a step outside any campaign, such as a named roll. By default it is only logged."""
        return self.dispatcher.play(self.dispatcher.move(step), self._dice, can_undo=can_undo)

    def begin(self, character: Character, first: Json | None) -> None:
        raise NotImplementedError

    def enrol(self, characters: Sequence[Character]) -> None:
        # This is imported late because a lone sheet never needs it.
        from wherewithal.engine.table_commands.seats import seat_several

        repo = self.repo
        records = [repo.hold(Record(new_id(), each, repo.clock())) for each in characters]
        self.run(taps.do(seat_several, tuple(each.id for each in records)))
        repo.save(records)

    def submit(self, label: str | None) -> None:
        about = self.about
        if tap := self.dialogs.submitted(self._form, label):
            form = self._form
            self.attempt(tap.by(about) if about and "who" not in tap.data else tap)
            if not (self.notice and self.notice.is_problem) and not self.question:
                self.dialogs.mark_submitted(form)

    def cancel(self) -> None:
        self.dialogs.form_state(self._form).cancel()

    def resolve(self, name: str, keep: Keep) -> None:
        self.dialogs.form_state(self._form).resolve(name, keep)

    def close(self) -> None:
        self.dialogs.close()
        self.question = self.held = None

    @property
    def is_in_dialog(self) -> bool:
        return bool(self.dialogs.opened or self.question)

    @property
    def dice(self) -> Faces:
        """The dice for an action that rolls.

        Like a command, it runs again for each physical die.
        """
        return self._dice

    @property
    def answers(self) -> Json:
        return self._answers

    def books(self, game: str) -> "Sources | None":
        from wherewithal.books.ui.sources import sources_for  # Books load on first use.

        return sources_for(self, game)

    def say(self, text: str, offer: tuple[str, Tap] | None = None) -> None:
        """Shows a notice in place of the result. `offer` is a button's label and its tap."""
        self.notice = Notice(text, offer=offer)

    def mention(self, text: str, offer: tuple[str, Tap] | None = None) -> None:
        """Shows a short notice that leaves the result and its buttons in view."""
        self.notice = Notice(text, offer=offer, is_brief=True)

    def complain(self, error: Exception) -> None:
        """Shows an error as a notice."""
        self.notice = Notice.for_error(error)

    def announcement(self) -> str:
        """What a screen reader should hear about the last tap."""
        if self.notice:
            return self.notice.text
        line = self.page.last_result()
        return spoken(line) if line else ""
