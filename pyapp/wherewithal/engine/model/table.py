"""The table: every character, and the campaign, that one move can touch."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from wherewithal.dice import Dice, RefusedError
from wherewithal.engine.catalogue import TITLES, party_rules
from wherewithal.engine.log import Entry, Strike
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import with_derived_ids
from wherewithal.engine.model.party import has_left
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.patch import ConflictError, Patch, applied
from wherewithal.schema import Json
from wherewithal.text.words import phrase

if TYPE_CHECKING:
    from wherewithal.engine.model.campaign import Campaign
    from wherewithal.engine.model.party import Party

    Value = Character | Campaign


@phrase
def gone() -> str:
    return "That character is no longer on this device."


@phrase
def no_campaign() -> str:
    return "That takes a party, and there is none here."


@phrase
def changed_since(name: str) -> str:
    return f"{name} has changed since, in a way that this would overwrite."


class Sync:
    """The reducer's hooks for other devices. `sync/` overrides them, and these do nothing."""

    def run(self, table: "Table", move: Any, dice: Dice) -> Outcome["Table", Any]:
        """Plays a move that brings or sends an update."""
        raise RefusedError(no_campaign())

    def after_move(
        self, before: "Table", move: Any, outcome: Outcome["Table", Any]
    ) -> Outcome["Table", Any]:
        """Adds what other devices must be told to the outcome of any move."""
        return outcome

    def remote_state(self, character: Character, game: str) -> object:
        """What the party shares at a character's table, if that is on another device."""
        return None


class Table(NamedTuple):
    """An immutable view of the records, each of which is read only when it is needed."""

    read: Callable[[str], "Value | None"]
    campaign_id: str = ""
    # New values, by record id. They take precedence over what `read` returns.
    changed: Mapping[str, "Value"] = {}
    sync: Sync = Sync()
    # Extra log lines by record id, besides the move's own entry.
    log: tuple[tuple[str, Entry | Strike], ...] = ()
    # Gifts between devices. Undo returns them by another move, since no patch can reach a phone.
    gifts: tuple[Json, ...] = ()
    # Like `read`, but it also finds what has been deleted and not yet erased.
    read_with_deleted: Callable[[str], "Value | None"] | None = None

    def get(self, record_id: str) -> "Value | None":
        return self.changed.get(record_id) or self.read(record_id)

    def with_values(self, values: Mapping[str, "Value"]) -> "Table":
        return self._replace(changed={**self.changed, **values})

    def with_log(self, record_id: str, *lines: Entry | Strike) -> "Table":
        return self._replace(log=(*self.log, *((record_id, line) for line in lines)))

    def changed_values(self, before: "Table") -> dict[str, "Value"]:
        return {key: value for key, value in self.changed.items() if value != before.get(key)}

    def patched(self, patches: Mapping[str, Patch]) -> "Table":
        values = {}
        for key, patch in patches.items():
            if not (value := self.get(key)):
                raise RefusedError(gone())
            try:
                # A patch from before format 3 brings things back without their ids.
                values[key] = with_derived_ids(applied(value, patch), key)
            except ConflictError:
                raise RefusedError(changed_since(value.title)) from None
        return self.with_values(values)

    @property
    def campaign(self) -> "Campaign":
        found = self.get(self.campaign_id) if self.campaign_id else None
        if not found or isinstance(found, Character):
            raise RefusedError(no_campaign())
        return found

    def with_campaign(self, campaign: "Campaign") -> "Table":
        return self.with_values({self.campaign_id: campaign})

    def find(self, who: str) -> Character | None:
        """The character or opponent with this id."""
        found = self.get(who)
        if not found and self.campaign_id:
            found = self.campaign.opponents.get(who)
        return found if isinstance(found, Character) else None

    def character(self, who: str) -> Character:
        if not (found := self.find(who)):
            raise RefusedError(has_left() if self.campaign_id else gone())
        return found

    def holder(self, who: str) -> str:
        """The id of the record that holds them: their own or, for an opponent, the campaign's."""
        return who if self.get(who) else self.campaign_id

    def with_character(self, who: str, character: Character) -> "Table":
        if self.holder(who) == who:
            return self.with_values({who: character})
        return self.with_campaign(self.campaign.with_opponent(who, character))

    def before_rename(self, who: str, name: str) -> "Table":
        """Tells each game's shared state of a new name. Call it before renaming the character."""
        seated = self.seated if self.campaign_id else {}
        if who not in seated or seated[who].title == name:
            return self
        return self._with_states(lambda party: party.campaign.before_rename(party, who, name))

    def without(self, who: str) -> "Table":
        """Takes someone off the table."""
        leaving = self.find(who)
        games = leaving.games if leaving else ()
        table = self._with_states(lambda party: party.campaign.before_leaving(party, who), *games)
        return table.with_campaign(table.campaign.without(who))

    def _with_states(
        self, state_for: "Callable[[Party[Any, Any]], object]", *games: str
    ) -> "Table":
        """Replaces each game's shared state. A blank one is skipped unless it is in `games`."""
        campaign = self.campaign
        for game in {*campaign.shared, *games} & TITLES.keys():
            campaign = campaign.with_state(game, state_for(self.party(game)))
        return self.with_campaign(campaign)

    def with_sheet(self, who: str, game: str, sheet: object) -> "Table":
        before = self.character(who)
        after = before.with_sheet(game, sheet)
        return self if after is before else self.with_character(who, after)

    def with_draft(self, who: str, game: str, draft: object) -> "Table":
        before = self.character(who)
        if before.drafts.get(game) is draft:
            return self
        return self.with_character(who, before.with_draft(game, draft))

    @property
    def seated(self) -> dict[str, Character]:
        """Those who are at the table, in their order."""
        campaign = self.campaign
        found = ((seat, campaign.opponents.get(seat) or self.get(seat)) for seat in campaign.seats)
        return {seat: each for seat, each in found if isinstance(each, Character)}

    def party(self, game: str, *named: object) -> "Party[Any, Any]":
        """This game's party. Absent members are left out, unless their key is in `named`."""
        seated, campaign = self.seated, self.campaign
        sheets = {seat: each.sheets[game] for seat, each in seated.items() if game in each.sheets}
        names = {seat: each.title for seat, each in seated.items()}
        away = {
            key: sheets.pop(key) for key in campaign.absent if key in sheets and key not in named
        }
        drafts = {seat: each.drafts[game] for seat, each in seated.items() if game in each.drafts}
        party: Party[Any, Any] = party_rules(game).party(sheets, campaign.state(game), names)
        deleted = self._deleted_sheets(game, seated)
        allies = tuple(seat for seat, each in campaign.opponents.items() if each.ally)
        return replace(
            party, absent=away, drafts=drafts, seats=campaign.seats, deleted=deleted, allies=allies
        )

    def _deleted_sheets(self, game: str, seated: Mapping[str, Character]) -> dict[str, Any]:
        found = {}
        for seat in self.campaign.seats:
            if self.read_with_deleted and seat not in seated:
                character = self.read_with_deleted(seat)
                if isinstance(character, Character) and game in character.sheets:
                    found[seat] = character.title, character.sheets[game]
        return found

    def remote_state(self, who: str, game: str) -> Any:
        character = self.get(who)
        if isinstance(character, Character) and character.remote_campaign:
            return self.sync.remote_state(character, game)
        return None

    def party_of_one(self, who: str, game: str) -> "Party[Any, Any]":
        """A party of just this character, with the shared state that the GM's device last sent."""
        character, shared = self.character(who), self.remote_state(who, game)
        if shared is None:
            raise RefusedError(no_campaign())
        party: Party[Any, Any] = party_rules(game).party(
            {who: character.sheet(game)}, shared, {who: character.title}
        )
        return replace(party, is_remote=True)

    def with_party(self, game: str, party: "Party[Any, Any]") -> "Table":
        table = self.with_campaign(self.campaign.with_state(game, party.campaign))
        for who, sheet in party.members.items():
            table = table.with_sheet(who, game, sheet)
        for who in party.leaving:
            table = table.with_campaign(table.campaign.without(who))
        for who, draft in party.drafts.items():
            table = table.with_draft(who, game, draft)
        return table
