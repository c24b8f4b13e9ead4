"""Widgets in a host page. static/js/embed/embed.js calls this; all of them share one Python."""

import json
from collections.abc import Callable
from typing import TypeVar

from wherewithal.books import PARSER
from wherewithal.browser.host import BrowserHost
from wherewithal.dice import RefusedError
from wherewithal.embed.widget.widget import Widget
from wherewithal.schema import InvalidError
from wherewithal.store.storage import MemoryStorage
from wherewithal.text.json_text import compact, read_json

T = TypeVar("T")


class Mounted:
    """One widget on the page. It exchanges JSON text with JavaScript, so no proxy can leak."""

    def __init__(self, site: str, show: Callable[[str], None]) -> None:
        self._host = BrowserHost(MemoryStorage(), site, lambda _tap: self.draw())
        self._show = show

    async def _with_parser(self, work: Callable[[], T]) -> T:
        """Runs `work`, and if it needs the Markdown parser, fetches that and runs it again."""
        try:
            return work()
        except ModuleNotFoundError:
            await self._host.load(PARSER)
        if not self._host.has(PARSER):
            raise InvalidError(
                "The part that reads text did not load. Reload the page to try again"
            )
        return work()

    async def open(self, options: str) -> str:
        """Creates the widget. Returns what is wrong with the options, or "" if they are valid."""
        try:
            self._widget = await self._with_parser(lambda: Widget(self._host, json.loads(options)))
        except InvalidError as error:
            return str(error)
        if self._widget.uses_icepool:
            # The preview shows odds, and they should not blink out at the first touch.
            await self._host.load("icepool")
        return ""

    def mistake(self) -> str:
        """The first mistake in the example, if it has any."""
        return next((each.mistake for each in self._widget.moments if each.mistake), "")

    def tap(self, text: str) -> None:
        tap = json.loads(text)
        if self._widget.handle(tap["action"], tap["place"]):
            self.draw()

    async def send(self, step: str) -> str:
        try:
            entry = await self._with_parser(lambda: self._widget.send(read_json(step)))
        except (InvalidError, RefusedError) as error:
            return compact({"error": str(error)})
        self.draw()
        return compact(entry)

    def draw(self) -> None:
        widget = self._widget
        entry, widget.entry = widget.entry, None
        self._show(
            compact({"html": widget.render(), "said": widget.announcement(), "entry": entry})
        )
