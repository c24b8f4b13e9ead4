"""A character's page: their sheet or, while they are being made, their draft."""

from dataclasses import replace
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES, making_rules, rules
from wherewithal.engine.model.character import Character, sample
from wherewithal.engine.reducer import Played
from wherewithal.pages.campaign import addresses
from wherewithal.pages.home.deleted import restore
from wherewithal.pages.sheet import just_made, menu
from wherewithal.pages.sheet.sheets import whole_sheet
from wherewithal.schema import Json
from wherewithal.store.formats import FIRST_CAMPAIGN, is_campaign, new_id
from wherewithal.store.record import Record
from wherewithal.sync.ui import entry_points as sync
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.emblems import badge_for, badge_of, emblem, emblems_of
from wherewithal.ui.kit.game import making_ui, sheet_ui
from wherewithal.ui.kit.name_dialogs import EMBLEM, emblem_dialog
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage
from wherewithal.ui.shell.page import Logged
from wherewithal.ui.shell.sidebar import results, undo

if TYPE_CHECKING:
    from wherewithal.engine.player_view import Offer
    from wherewithal.ui.kit.taps import Tap


class CharacterPage(AppPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._campaigns = {FIRST_CAMPAIGN, *filter(is_campaign, app.repo.ids(FIRST_CAMPAIGN))}
        # This is decided on opening, so that the advice to install never appears in mid-game.
        self._advise = any(record.stored for record in self.records())

    def _find(self) -> Record | None:
        return self.app.repo.get(self.app.route["character"])

    def records(self) -> list[Record]:
        record = self._find()
        return [record] if record and not is_campaign(record.id) else []

    @property
    def campaign(self) -> str:
        """The campaign that they play in.

        If there are several, it is the one that the page was opened from, or else the latest.
        """
        repo, who = self.app.repo, self.subject().id
        found = (each for each in map(repo.get, self._campaigns) if each and not each.deleted)
        seated = [each.id for each in found if who in each.data.get("seats", ())]
        for wanted in (
            addresses.named_by(self.app.route.get("from", "")),
            self.app.settings.campaign,
        ):
            if wanted in seated:
                return str(wanted)
        return max(seated, key=lambda key: repo.history(key).order, default="")

    @property
    def game(self) -> str:
        """The game whose sheet is shown. It is blank if this version has none of their games."""
        character, wanted = self.subject().character, self.app.route.get("sheet")
        games = character.games or [game for game in character.drafts if game in TITLES]
        return wanted if wanted and wanted in games else next(iter(games), "")

    def follow_up(self, step: Json, result: Json) -> Node:
        record, game = self.subject(), self.game
        if step.get("game") != game or game not in record.character.sheets:
            return None
        ui = sheet_ui(game)
        if record.character.remote_campaign and ui.follow_up_on_phone:
            return ui.follow_up_on_phone(self.app, step, result)
        buttons = ui.follow_up(record.character.sheets[game], step, result)
        return buttons if buttons and sync.can_follow_up(self.app, record) else None

    def last_result(self) -> Logged | None:
        standing = (line for line in self.log() if not line.entry.undone)
        latest = next(standing, None)
        if not latest or not self.subject().character.remote_campaign:
            return latest
        return latest._replace(entry=sync.with_its_run(latest.entry, (e.entry for e in standing)))

    def is_live(self) -> bool:
        return sync.is_live(self.app, self.subject())

    def requests(self) -> "list[tuple[Offer, Tap]]":
        return sync.requests(self.app, self.subject())

    def _way_back(self) -> tuple[str, str]:
        """The back arrow's address and name."""
        route = self.app.route
        if "from" not in route:
            return "#", "All characters"
        table = "#table" if route["from"] == "table" else f"#table={route['from']}"
        if route.get("page"):
            table += f"&page={route['page']}"
        return table, "The GM's table"

    def draw(self) -> Node:
        app, record = self.app, next(iter(self.records()), None)
        if not record:
            why = h.p["Characters stay on the device that made them. Use Share to send one."]
            warnings = notices.corrupt_records(app.repo.corrupt_records())
            return app.message("That character cannot be opened here", warnings or why)
        character = record.character
        if record.deleted:
            return app.message(
                f"{character.title} was deleted", row(button("Restore", restore(record.id)))
            )
        if not (game := self.game):
            why = h.p[
                "This version does not have their game. Nothing is lost, and backups keep them."
            ]
            return app.message(f"{character.title} cannot be played here", why)
        top = frame.top_bar(
            character.title,
            TITLES[game],
            back=self._way_back(),
            steps=undo.available(app),
            menu=menu.menu(game),
            crest=button(
                emblem(badge_of(record.id, character)), emblem_dialog(), "round crest", name=EMBLEM
            ),
        )
        warnings = [notices.warnings(app, advise=self._advise), notices.any_corrupt_records(app)]
        warnings.append(sync.above_sheet(app, record))
        if game not in character.sheets:
            content = frame.with_sidebar(
                making_ui(game)(character.drafts[game], app),
                results.sidebar(app, sync.question(record)),
            )
            return frame.page("making", game, top, warnings, content)
        status = sheet_ui(game).status(character.sheets[game])
        if question := sync.question(record):
            status = [question, status]
        if offer := just_made.offer(app, game):
            status = [status, offer]
        sheet = whole_sheet(app, character, game, menu.sheet_tabs(character, game))
        return frame.page(
            "character",
            game,
            top,
            warnings,
            frame.with_sidebar(sheet, results.sidebar(app, status)),
        )


class SamplePage(CharacterPage):
    """A game's sample character. They are saved at their first move, and then open here again."""

    # The saved sample's id. It is kept so that a deletion in another tab is shown, not hidden.
    _shown = ""

    def _find(self) -> Record | None:
        app, game = self.app, self.app.route["demo"]
        if game not in TITLES:
            return None
        if self._shown:
            return app.repo.get(self._shown)
        played = app.repo.get(app.settings.samples.get(game, ""))
        if played and not played.deleted:
            self._shown = played.id
            return played
        return app.fresh(game, lambda: Record(new_id(), _sample(game), app.repo.clock()))

    def keep(self) -> None:
        if not self._shown:
            app, record = self.app, self.subject()
            self._shown = record.id
            app.repo.save([record])
            app.settings.samples = {**app.settings.samples, app.route["demo"]: record.id}


class MakingPage(CharacterPage):
    """An unfinished character: the one in the address, or else the latest, or else a new one."""

    may_be_cached = False
    _shown = ""

    def _find(self) -> Record | None:
        app = self.app
        if not self._shown:
            drafts = (
                each.id for each in app.repo.summaries() if each.is_draft and not each.deleted
            )
            self._shown = (
                app.route["make"] or next(drafts, "") or app.fresh("make", _blank_draft).id
            )
        return app.repo.get(self._shown)

    def after_move(self, outcome: Played) -> None:
        if self.subject().character.sheets:
            self.app.go(f"character={self._shown}")


def _sample(game: str) -> Character:
    """A sample's id is new at every visit, so its emblem cannot be derived from the id."""
    return replace(sample(game), emblem=emblems_of(game)[0], colour=badge_for(game, game).colour)


def _blank_draft() -> Record:
    game = next(game for game in TITLES if rules(game).has_making)
    return Record(new_id(), Character("", drafts={game: making_rules(game).draft()}))
