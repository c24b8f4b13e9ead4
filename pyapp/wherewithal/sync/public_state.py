"""What players see of a campaign: built at the table, and read on each phone."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from wherewithal.engine.catalogue import TITLES, party_rules
from wherewithal.engine.changes import MOST_CHANGES, Change
from wherewithal.engine.commands import Step
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import short_id
from wherewithal.engine.model.table import Table
from wherewithal.engine.player_view import Fact, Offer, Seen, player_view
from wherewithal.engine.visibility import public_copy, view
from wherewithal.schema import InvalidError, Json
from wherewithal.sync.protocol import Member, PublicState, load_known
from wherewithal.sync.state import membership_of
from wherewithal.text.json_text import compact, read_json


def _characters(table: Table) -> dict[str, Character]:
    opponents = table.campaign.opponents
    return {key: each for key, each in table.seated.items() if key not in opponents}


def _shared(table: Table) -> dict[str, Json]:
    characters = _characters(table)
    names = {key: each.title for key, each in characters.items()}
    games = dict.fromkeys(game for each in characters.values() for game in each.games)
    return {
        game: view(player_view(game).trimmed(table.campaign.state(game), names), "everyone")
        for game in games
    }


def shared_checksum(table: Table) -> str:
    campaign = table.campaign
    shown = filter(None, (campaign.passage, campaign.shown_clocks, campaign.house_text))
    return short_id(_shared(table), *shown)


def of_campaign(table: Table) -> PublicState:
    members, seen = [], Counter[str]()
    for key, who in _characters(table).items():
        glances = {game: player_view(game).glance(who.sheets[game]) for game in who.games}
        # Namesakes are numbered, so that a gift can go to either.
        seen[who.title] += 1
        name = f"{who.title[:115]} {seen[who.title]}" if seen[who.title] > 1 else who.title
        members.append(Member(key, name, glances, who.emblem, who.colour))
    campaign = table.campaign
    clocks = tuple(map(public_copy, campaign.shown_clocks))
    shown = (campaign.passage, clocks, campaign.house_text)
    return PublicState(campaign.title, tuple(members), _shared(table), *shown)


@lru_cache(maxsize=4)
def _read_state(game: str, text: str) -> object:
    """Cached, so that the panels which show it are not drawn again at every tap."""
    with suppress(InvalidError):
        return load_known(party_rules(game).campaign, read_json(text))
    return None


def _state(public: PublicState, game: str) -> object:
    return _read_state(game, compact(public.shared.get(game, {}))) if game in TITLES else None


def remote_state(character: Character, game: str) -> object:
    membership = membership_of(character)
    return _state(membership.party, game) if membership else None


def views(public: PublicState, who: str, character: Character) -> Iterator[tuple[str, Seen]]:
    """For each of a character's games. State that cannot be read is passed over."""
    for game in character.games:
        if (shared := _state(public, game)) is not None:
            names = {member.id: member.name for member in public.members if game in member.glances}
            yield game, Seen(who, character.sheets[game], shared, names)


def facts(public: PublicState, who: str, character: Character) -> dict[str, Fact]:
    """By heading."""
    return {
        heading: fact
        for game, seen in views(public, who, character)
        for heading, fact in player_view(game).describe(seen).items()
    }


def changed_facts(was: PublicState, now: PublicState, who: str, character: Character) -> list[str]:
    if was.shared == now.shared:
        return []
    before = facts(was, who, character)
    return [key for key, fact in facts(now, who, character).items() if fact != before.get(key)]


def turning_points(
    was: PublicState, now: PublicState, who: str, character: Character
) -> tuple[Change, ...]:
    """The turning points that the table has reached in between."""
    if was.shared == now.shared:
        return ()
    before = dict(views(was, who, character))
    return tuple(
        point
        for game, seen in views(now, who, character)
        if game in before
        for point in player_view(game).turning_points(before[game], seen)
    )[:MOST_CHANGES]


def offers(public: PublicState, who: str, character: Character) -> list[Offer]:
    return [
        offer._replace(step=Step({**offer.step, "game": game}))
        for game, seen in views(public, who, character)
        for offer in player_view(game).offers(seen)
    ]
