"""What views may read about the page that they are on: its character, party and picks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar, cast

from wherewithal.dice import RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.schema import InvalidError, Json, dump, load
from wherewithal.store.dispatcher import Dispatcher, deleted
from wherewithal.ui.kit.emblems import Badge, badge_of, foe_badge
from wherewithal.ui.kit.screen import C, Picks, game_for
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.host import Host
from wherewithal.ui.shell.page import Page

if TYPE_CHECKING:
    from wherewithal.engine.player_view import Offer

T = TypeVar("T")


class PageData:
    """The half of `Screen` that changes nothing stored. `Session` adds the half that acts."""

    page: Page

    def __init__(self, host: Host, dispatcher: Dispatcher) -> None:
        self.host = host
        self.dispatcher = dispatcher
        self.repo = dispatcher.repo
        self.settings = dispatcher.repo.settings
        # What the player has selected on the page. The transient picks end with the next move.
        self.picks: Json = {}
        self.transient: Json = {}
        # The id of whom the current tap or dialog is about, or "" for the page's own character.
        self.about = ""

    @property
    def who(self) -> str:
        return self.about or self.page.subject().id

    @property
    def is_seated(self) -> bool:
        return bool(self.page.campaign)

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

    @property
    def is_live(self) -> bool:
        return self.page.is_live()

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
