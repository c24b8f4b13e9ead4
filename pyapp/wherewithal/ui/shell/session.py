"""One surface in play: the app's page, or one widget. Taps go in, HTML comes out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, TypeVar, cast

from wherewithal.dice import SECURE, Faces, NeedsDiceError, RefusedError
from wherewithal.engine.catalogue import rules
from wherewithal.engine.commands import Command, step_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.engine.reducer import Played
from wherewithal.schema import InvalidError, Json, dump, load
from wherewithal.store import undo
from wherewithal.store.dispatcher import Dispatcher, deleted
from wherewithal.store.formats import new_id
from wherewithal.store.record import Record
from wherewithal.store.tap_runs import Stepping
from wherewithal.text.words import capitalised, sentence, with_full_stop
from wherewithal.ui.kit import taps
from wherewithal.ui.kit.emblems import Badge, badge_of, foe_badge
from wherewithal.ui.kit.forms import Keep
from wherewithal.ui.kit.screen import C, Picks, game_for
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.dialogs import Dialogs
from wherewithal.ui.shell.host import Host
from wherewithal.ui.shell.page import Notice, Page
from wherewithal.ui.shell.sidebar.changes import spoken

if TYPE_CHECKING:
    from wherewithal.engine.player_view import Offer

P = ParamSpec("P")
T = TypeVar("T")


class Question(NamedTuple):
    """A tap that stopped for a die or a choice, and will run again with the answer."""

    tap: Tap
    dice: Faces
    need: NeedsDiceError | NeedsChoiceError
    # The choices made so far, as arguments for its command.
    answers: Json


class Session:
    """It is the `Screen` that games see."""

    def __init__(self, host: Host, dispatcher: Dispatcher) -> None:
        self.host = host
        self.dispatcher = dispatcher
        self.repo = dispatcher.repo
        self.settings = dispatcher.repo.settings
        self.page = Page(self)
        self.dialogs = Dialogs(self)
        self.picks: Json = {}
        self.transient: Json = {}
        self.question: Question | None = None
        self.notice: Notice | None = None
        # What a dialog works on between taps, such as a file that is being previewed.
        self.held: object = None
        # Whom the tap, or the dialog that is being drawn, is about. Blank for the page's own.
        self.about = ""
        self._dice = Faces()
        self._answers: Json = {}
        self._form = ""

    def render(self) -> str:
        raise NotImplementedError

    def handle(self, message: Json, place: Mapping[str, str] | None = None) -> bool:
        """Act on a tap or a key, made at `place` on the page. Gives whether to draw again."""
        place = place or {}
        if "guest" in place and (guest := self.page.guest()):
            self.notice = None
            return guest.handle(message, {k: v for k, v in place.items() if k != "guest"})
        self._form = place.get("form", "")
        if "typed" in message:
            had_notice, self.notice = bool(self.notice), None
            return self.dialogs.type(self._form, message["typed"], message["raw"]) or had_notice
        tap = Tap.of(message)
        self.attempt(tap.by(place["who"]) if place.get("who") and "who" not in message else tap)
        return True

    def attempt(
        self,
        tap: Tap,
        faces: tuple[int, ...] = (),
        answers: Json | None = None,
        *,
        roll: bool = False,
    ) -> None:
        """Run a tap. Whatever goes wrong, nothing has changed and the player is told why."""
        asks = self.settings.physical_dice and not roll
        dice = self._dice = Faces(*faces, then=None if asks else SECURE)
        given = self._answers = answers or {}
        data, opened, asked = tap.data, self.dialogs.opened, self.question
        self.notice, self.about = None, data.get("who", "")
        try:
            self.run(tap)
        except (NeedsDiceError, NeedsChoiceError) as need:
            self.dialogs.count_opening(is_new=not asked)
            self.question = Question(tap, dice, need, given)
        except Exception as error:
            self.question = None
            if not self.dialogs.blame(error):
                self.complain(error)
        else:
            if self.dialogs.opened is opened and not data.get("stay"):
                self.dialogs.finish()
                self.close()
        finally:
            self.about = ""

    def run(self, tap: Tap) -> None:
        data = tap.data
        if "play" in data:
            self._play(data)
        elif "open" in data:
            self.question = None
            self.dialogs.open(data["open"], data.get("args", {}), data.get("who", self.about))
        else:
            taps.target(data["call"]).run(data.get("args", {}), self)

    def _play(self, data: Json) -> None:
        step = self.page.completed({**data["play"], **self._answers})
        if "who" not in step and (game := step.get("game")) and self._is_one_members(game, step):
            step["who"] = data.get("who") or self.who
        self.page.keep()
        stepping = Stepping(*data["stepping"]) if "stepping" in data else None
        move = self.dispatcher.move(step, self.page.campaign)
        outcome = self.dispatcher.play(move, self._dice, stepping=stepping)
        self.question = None
        self.page.passed_over.clear()
        if not data.get("hold"):
            self.transient = {}
        self.page.after_move(outcome)

    def _is_one_members(self, game: str, step: Json) -> bool:
        """Whether the command is a sheet's or a draft's, and so is for whoever was tapped on."""
        if step["do"] in rules(game).commands:
            return True
        subject = self.repo.get(self.who)
        return bool(subject and game in subject.data.get("drafts", ()))

    def amend(self, command: Command[Any, P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        added = step_of(command, *args, **kwargs)
        del added["do"]
        holder = self.dispatcher.table(self.page.campaign).holder(self.who)
        last = undo.latest_step(self.repo, undo.Scope([holder]))
        if self.dialogs.opened and last and undo.is_from_another_tab(self.repo, last, [holder]):
            undo.accept_from_another_tab(self.repo, last, [holder])
            raise RefusedError(
                sentence(
                    "roll_from_another_tab",
                    "The last roll is from another tab. Tap again to add this to it.",
                )
            )
        self.page.after_move(undo.amend(self.dispatcher, holder, added, self._dice))

    def play_alone(self, step: Json, *, can_undo: bool = False) -> Played:
        """A move that no button carries, such as a new character's first."""
        return self.dispatcher.play(self.dispatcher.move(step), self._dice, can_undo=can_undo)

    def begin(self, character: Character, first: Json | None) -> None:
        raise NotImplementedError

    def enrol(self, characters: Sequence[Character]) -> None:
        from wherewithal.engine.table_commands.seats import (
            seat_several,
        )  # A lone sheet never needs it.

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
                self.dialogs.spend(form)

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
    def who(self) -> str:
        return self.about or self.page.subject().id

    @property
    def is_seated(self) -> bool:
        return bool(self.page.campaign)

    @property
    def dice(self) -> Faces:
        """For an action that rolls. It is run again for each die or choice, as a command is."""
        return self._dice

    @property
    def answers(self) -> Json:
        return self._answers

    @property
    def odds(self) -> bool:
        return self.page.shows_odds and bool(self.settings.odds)

    def has(self, library: str) -> bool:
        return self.host.has(library)

    def character(self) -> Character:
        if (record := self.repo.get(self.who)) and record.deleted:
            raise RefusedError(deleted(record.value.title))
        return self.dispatcher.table("" if record else self.page.campaign).character(self.who)

    def badge(self, who: str) -> Badge:
        table = self.dispatcher.table("" if self.repo.get(who) else self.page.campaign)
        character = table.character(who)
        return badge_of(who, character) if table.holder(who) == who else foe_badge(character)

    def sheet(self, kind: type[T]) -> T:
        character, game = self.character(), game_for(kind)
        draft = character.drafts.get(game)
        return draft if isinstance(draft, kind) else cast(T, character.sheet(game))

    def party(self, kind: type[T]) -> T:
        table, game = self.dispatcher.table(self.page.campaign), game_for(kind)
        return cast(T, table.party(game) if self.is_seated else table.party_of_one(self.who, game))

    def has_remote_party(self, kind: type) -> bool:
        shown = self.page.records()
        return (
            bool(shown)
            and self.dispatcher.table().remote_state(shown[0].id, game_for(kind)) is not None
        )

    def requests(self) -> "Sequence[tuple[Offer, Tap]]":
        return self.page.requests()

    def picked(self, kind: type[C]) -> C:
        given = {**self.picks, **self.transient}
        own = {
            each.name: given[each.name] for each in fields(cast(Any, kind)) if each.name in given
        }
        with suppress(InvalidError):
            return load(kind, own)
        return kind()

    def pick(self, picks: Picks) -> None:
        for name, value in dump(picks).items():
            (self.transient if name in picks.transient else self.picks)[name] = value

    def say(self, text: str, offer: tuple[str, Tap] | None = None) -> None:
        self.notice = Notice(text, offer=offer)

    def complain(self, error: Exception) -> None:
        if isinstance(error, InvalidError):
            text = error.for_player()
        elif isinstance(error, RefusedError):
            text = str(error)
        else:
            import traceback  # Slow to import, and rarely needed.

            traceback.print_exception(error)
            text = f"Something went wrong ({type(error).__name__}). Your character is safe"
        self.notice = Notice(with_full_stop(capitalised(text)), is_problem=True)

    def announcement(self) -> str:
        """What a screen reader should hear about the last tap."""
        line = self.page.last_result()
        return self.notice.text if self.notice else spoken(line) if line else ""
