"""A character's page."""

import htpy as h
from htpy import Node

from wherewithal.app import playing
from wherewithal.app.app import App, AppPage
from wherewithal.games import TITLES
from wherewithal.table.character import sample
from wherewithal.table.formats import kind_of, new_id
from wherewithal.table.record import Record
from wherewithal.views import character, frame, front
from wherewithal.views.controls import button, opens, row, ui
from wherewithal.views.game import view_of


class CharacterPage(AppPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        # Advice waits for a character worth keeping, and does not push in mid-game.
        self._advise = any(record.stored for record in self.records())

    def records(self) -> list[Record]:
        wanted = self.app.route["character"]
        record = self.app.shelf.get(wanted) if kind_of(wanted) == "character" else None
        return [record] if record else []

    def draw(self) -> Node:
        app, record = self.app, next(iter(self.records()), None)
        if not record:
            why = h.p["Characters stay on the device that made them. Use Share to send one."]
            troubles = front.troubles(app.shelf.troubles())
            return app.message("That character cannot be opened here", troubles or why)
        if record.deleted:
            restore = row(button("Restore", ui("restore", id=record.id)))
            return app.message(f"{record.value.name} was deleted", restore)
        sheets = record.value.sheets
        game = app.route["sheet"] if app.route.get("sheet") in sheets else next(iter(sheets))
        back = ("#table", "The GM's table") if "from" in app.route else ("#", "All characters")
        top = frame.top_bar(
            record.value.name, TITLES[game], back=back, steps=app.steps(), menu=opens("menu")
        )
        sheet = character.sheet(record.value, game, app.scene(game)._replace(with_status=False))
        status = view_of(game).status(sheets[game])
        content = frame.with_rail(sheet, app.rail(playing.follow_up(record, game), status=status))
        notices = [app.notices(advise=self._advise), app.damage()]
        return frame.page("character", game, top, notices, content, context={"game": game})


class SamplePage(CharacterPage):
    """A game's sample. Once played it is a saved character, which this address then opens."""

    _fresh: Record | None = None

    def records(self) -> list[Record]:
        app, game = self.app, self.app.route["demo"]
        if game not in TITLES:
            return []
        samples = app.settings["samples"]
        if self._fresh and self._fresh.stamp and samples.get(game) != self._fresh.id:
            samples = app.settings["samples"] = {**samples, game: self._fresh.id}
        played = app.shelf.get(samples[game]) if game in samples else None
        if played and not played.deleted:
            self._fresh = None
            return [played]
        self._fresh = self._fresh or Record(new_id(), sample(game))
        return [self._fresh]
