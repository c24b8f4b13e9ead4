"""A widget: one sheet or mechanic on someone else's page. It has no way to the player's storage."""

from collections.abc import Mapping

from htpy import Node

from wherewithal.app import playing
from wherewithal.app.example import Moment, moments
from wherewithal.app.host import Host
from wherewithal.app.registry import Tap, action
from wherewithal.app.session import Page, Session
from wherewithal.app.tray import draw_tray
from wherewithal.app.widget_options import Options, read_options
from wherewithal.dice import SECURE, NeedsDiceError, RefusedError
from wherewithal.games import TITLES, NeedsChoiceError
from wherewithal.schema import Json
from wherewithal.script import read_script, refuse_left_over, report, report_stop, step_dice
from wherewithal.table import changes
from wherewithal.table.record import Record
from wherewithal.table.shelf import Shelf
from wherewithal.table.storage import MemoryStorage
from wherewithal.views import results
from wherewithal.views import widget as views
from wherewithal.views.game import view_of
from wherewithal.views.memo import html


class WidgetPage(Page):
    record: Record | None = None

    def records(self) -> list[Record]:
        return [self.record] if self.record else []


class Widget(Session):
    def __init__(self, host: Host, options: Mapping[str, str]) -> None:
        """Raises `InvalidError`, naming the option, for the author to read."""
        super().__init__(host, Shelf(MemoryStorage()))
        self.options: Options = read_options(options)
        self.page = self._page = WidgetPage(self)
        self.settings["odds"] = self.options.odds
        self.moments: list[Moment] = []
        if self.options.character:
            self.moments = moments(self.options.character, self.options.script)
        self.position = 0
        self.show(0)

    @property
    def game(self) -> str:
        return self.options.game or ""

    @property
    def uses_icepool(self) -> bool:
        return self.options.odds and (not self.game or view_of(self.game).uses_icepool)

    def show(self, position: int) -> None:
        """Go to a moment of the example. The first is also where any widget starts."""
        self.close()
        self.notice, self.picks = None, {"text": self.options.dice}
        if self.moments:
            self.position = max(0, min(position, len(self.moments) - 1))
            moment = self.moments[self.position]
            self._page.record = Record("widget", moment.character)
            self.picks |= moment.command

    @property
    def is_following(self) -> bool:
        """Whether the example is on show, rather than the reader's own play."""
        return bool(self.options.script) and not self.page.subject().history.log

    def announcement(self) -> str:
        if self.is_following and not self.notice:
            moment = self.moments[self.position]
            return f"{moment.note} {moment.entry.message if moment.entry else ''}".strip()
        return super().announcement()

    def send(self, step: object) -> Json:
        """Run one step of the script format for the host page, and give its entry."""
        if not self.game:
            raise RefusedError("The dice tray takes no commands.")
        record = self.page.subject()
        [parsed] = read_script({"game": self.game, "sheet": {}, "steps": [step]}).steps
        dice = step_dice(parsed, SECURE)
        self.close()
        self.notice = None
        try:
            change = changes.play(record, self.game, parsed.command, dice)
            refuse_left_over(dice)
        except (RefusedError, NeedsDiceError, NeedsChoiceError) as stop:
            self.complain(stop)
            return report_stop(stop, record.value.sheets[self.game])
        changes.commit(self.shelf, [change])
        return self.latest() or {}

    def mark(self) -> object:
        """Differs after any command, amendment or step of the example."""
        return [(each, each.history.log[-1:]) for each in self.page.records()]

    def latest(self) -> Json | None:
        """The last command's entry, as `run` would give it."""
        record = next(iter(self.page.records()), None)
        entry = next(record.history.entries(), None) if record else None
        if not record or not entry or entry.undone:
            return None
        result = (changes.last_roll(record) or {}).get("result", {})
        return report("done", entry.message, result, record.value.sheets[self.game])

    def render(self) -> str:
        shown = self.draw_dialog(inline=True)
        if not self.game:
            said = results.notice(self.notice) if self.notice else None
            return html(views.widget(None, None, [draw_tray(self, self.picks), said], shown))
        options, character = self.options, self.page.subject().value
        view = view_of(self.game)
        part = view.parts.get(options.widget, view.sheet)
        values, scene = character.sheets[self.game], self.scene(self.game)
        # While the reader plays, banners stay with the result and move nothing under the finger.
        sheet = views.sheet(self.game, part(values, scene._replace(with_status=self.is_following)))
        status = None if self.is_following else view.status(values)
        link = options.share and f"{self.host.address}#share={options.share}"
        top = views.top(options.title, TITLES[self.game], playing.steps(self), link)
        guide = None
        if options.script:
            moment = self.moments[self.position] if self.is_following else None
            note, entry = (moment.note, moment.entry) if moment else (None, None)
            guide = views.guide(self.position, len(self.moments) - 1, note, entry)
        return html(
            views.widget(
                self.game, top, [guide, sheet, views.below(self._latest_result(), status)], shown
            )
        )

    def _latest_result(self) -> Node:
        if self.notice and not self.dialog:
            return results.notice(self.notice)
        if line := self.page.last_result():
            follow_up = playing.follow_up(self.page.subject(), self.game)
            return results.result(line, follow_up, can_copy=False)
        return None


@action
def step_example(widget: Widget, tap: Tap) -> None:
    widget.show(widget.position + tap.args["by"])


@action
def reset(widget: Widget, _tap: Tap) -> None:
    widget.show(0)
