"""A widget: a sheet, a party or one mechanic on someone else's page.

It has no way to the player's storage.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, cast

from htpy import Node

from wherewithal.dice import SECURE, NeedsDiceError, RefusedError
from wherewithal.embed.widget import views
from wherewithal.embed.widget.example import Values, moments
from wherewithal.embed.widget.options import Options, read_options
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.engine.reducer import Played
from wherewithal.schema import Json, dump
from wherewithal.script import ALONE, read_script, report, report_stop
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import MemoryStorage
from wherewithal.text.directions import in_html
from wherewithal.ui.kit.game import sheet_ui, table_ui
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.screen import C
from wherewithal.ui.shell.host import Host
from wherewithal.ui.shell.page import Page
from wherewithal.ui.shell.session import Session


class WidgetPage(Page):
    def __init__(self, widget: "Widget") -> None:
        super().__init__(widget)
        self._widget = widget

    def records(self) -> list[Record]:
        found = map(self.session.repo.get, self._widget.options.start)
        return [record for record in found if record]

    @property
    def campaign(self) -> str:
        return FIRST_CAMPAIGN if self._widget.is_party else ""

    def follow_up(self, step: Json, result: Json) -> Node:
        widget = self._widget
        if widget.is_party:
            return table_ui(widget.game).follow_up(widget.subject, step, result)
        is_own = step.get("game") == widget.game
        return sheet_ui(widget.game).follow_up(widget.subject, step, result) if is_own else None

    def after_move(self, outcome: Played) -> None:
        self._widget.queue_result(report("done", outcome.message, outcome.result))


class Widget(Session):
    def __init__(self, host: Host, options: Mapping[str, str]) -> None:
        """Raises `InvalidError`, naming the option, for the author to read."""
        super().__init__(host, Dispatcher(Repository(MemoryStorage())))
        self.options: Options = read_options(options)
        self.game = next(iter(self.options.games), "")
        self.page = WidgetPage(self)
        self.settings.odds = self.options.odds
        self.moments = moments(self.options.start, self.options.script)
        self.position = 0
        # The last command's entry, as `run` would give it, until it is sent to the host page.
        self.entry: Json | None = None
        # If this is set, Reset shows it and does nothing. The builder protects a recording so.
        self.reset_refusal = ""
        # The author's starting picks. Each moves to `picks` or `transient` when a view first reads
        # it.
        self.preset: Json = {}
        self.show(0)

    @property
    def is_party(self) -> bool:
        return FIRST_CAMPAIGN in self.options.start

    @property
    def table(self) -> Table:
        return self.dispatcher.table(self.page.campaign)

    @property
    def subject(self) -> Any:
        """The party, or else the sheet."""
        table = self.table
        return table.party(self.game) if self.is_party else table.character(ALONE).sheet(self.game)

    def state(self, *, brief: bool = False) -> Json:
        """The state in the script format: `sheet`, or `members` and `campaign`."""
        subject = self.subject
        if not self.is_party:
            return {"sheet": dump(without_ids(subject), brief=brief)}
        parts = {"members": subject.members, "campaign": subject.campaign.for_script()}
        state: Json = self.by_name(dump(without_ids(parts), brief=brief))
        return state

    def by_name(self, data: Any) -> Any:
        """Replaces members' ids with their names, as a script has them."""
        names = self.subject.names if self.is_party else {}

        def renamed(each: Any) -> Any:
            if isinstance(each, dict):
                return {names.get(key, key): renamed(value) for key, value in each.items()}
            if isinstance(each, list):
                return list(map(renamed, each))
            return names.get(each, each)

        return renamed(dump(data))

    def queue_result(self, entry: Json) -> None:
        self.entry = self.by_name(entry) | self.state()

    @property
    def odds(self) -> bool:
        return super().odds and not self.options.is_compact

    @property
    def uses_icepool(self) -> bool:
        return self.odds and (not self.game or sheet_ui(self.game).uses_icepool)

    def set_values(self, values: Values) -> None:
        """Replaces the widget's records, and clears their undo history."""
        for key, value in values.items():
            self.dispatcher.journal.forget(key)
            self.repo.erase(key)
            self.repo.hold(Record(key, value))

    def show(self, position: int) -> None:
        """Goes to a step of the example. Step 0 is also where any other widget starts."""
        self.close()
        self.position = max(0, min(position, len(self.moments) - 1))
        moment = self.moments[self.position]
        self.set_values(moment.values)
        self.notice, self.picks = None, dict(moment.command)
        self.transient = {}
        self.preset = dict(self.options.picks) if self.position == 0 else {}

    def picked(self, kind: type[C]) -> C:
        # Only the class says which of the author's picks are transient.
        for name in self.preset.keys() & {each.name for each in fields(cast(Any, kind))}:
            (self.transient if name in kind.transient else self.picks)[name] = self.preset.pop(name)
        return super().picked(kind)

    @property
    def is_following(self) -> bool:
        """Whether the example is on show, rather than the reader's own play."""
        has_played = any(self.repo.history(key).lines for key in self.options.start)
        return bool(self.options.script) and not has_played

    def announcement(self) -> str:
        if self.is_following and not self.notice:
            moment = self.moments[self.position]
            return f"{moment.note} {moment.entry.message if moment.entry else ''}".strip()
        return super().announcement()

    def send(self, step: object) -> Json:
        """Run one step of the script format for the host page, and give its entry."""
        if not self.game:
            raise RefusedError("The dice tray takes no commands.")
        script = read_script({"game": self.game, **self.state(brief=True), "steps": [step]})
        [parsed] = script.steps
        self.close()
        self.notice = None
        try:
            command = script.command(self.table, parsed)
            move = self.dispatcher.move(command, self.page.campaign, faces=parsed.dice or ())
            self.page.after_move(
                self.dispatcher.play(move, SECURE if parsed.dice is None else None)
            )
        except (RefusedError, NeedsDiceError, NeedsChoiceError) as stop:
            self.complain(RefusedError(str(stop)))
            self.queue_result(report_stop(stop))
        return self.entry or {}

    def render(self) -> str:
        return in_html(html(views.draw(self)))
