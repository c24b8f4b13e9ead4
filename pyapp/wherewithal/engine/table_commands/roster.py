"""Prepared opponents and groups, and the numbered copies of them that come to the table."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import rules
from wherewithal.engine.commands import bookkeeping, public
from wherewithal.engine.model.campaign import (
    MAX_GROUPS,
    MAX_OPPONENTS,
    MAX_ROSTER,
    MAX_SEATS,
    Campaign,
    Copies,
    Group,
)
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import without_ids
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Outcome
from wherewithal.engine.reducer import Played
from wherewithal.schema import Name, at_most, not_empty
from wherewithal.text.words import count, listed, name_key, phrase, sentence

# Leaves room for a number within a name's limit.
_STEM_CHARACTERS = 110


@phrase
def prepared(names: Iterable[str]) -> str:
    return f"In the roster: {listed(names)}"


@phrase
def struck_off(name: str) -> str:
    return f"Out of the roster: {name}"


@phrase
def not_in_roster() -> str:
    return "That is no longer in the roster."


@phrase
def empty_group() -> str:
    return "A group needs at least one opponent."


@phrase
def group_too_large(size: int, limit: int) -> str:
    return f"That group has {size} opponents, and a table takes {limit}."


@phrase
def roster_is_full(limit: int, things: str) -> str:
    return f"A roster holds up to {limit} {things}. Remove one first."


@phrase
def no_room(wanted: int, room: int, opponents: int, seats: int) -> str:
    limits = f"A table takes {opponents} opponents, and {seats} in all."
    return f"There is room for {count(room, 'more opponent')}, not {wanted}. {limits}"


@phrase
def arrive(names: Iterable[str]) -> str:
    return f"Opponents: {listed(names)}"


def split_number(name: str) -> tuple[str, int]:
    """A copy's name without its number, and that number, or 0."""
    found = re.fullmatch(r"(.*\S)\s+([1-9][0-9]{0,3})", name)
    return (found[1], int(found[2])) if found else (name, 0)


def _name_stem(name: str) -> str:
    return name_key(name)[:_STEM_CHARACTERS].strip()


def _numbered(opponent: Character, number: int) -> Character:
    return replace(opponent, name=f"{opponent.title[:_STEM_CHARACTERS].strip()} {number}")


def _last_number(campaign: Campaign, stem_key: str) -> int:
    """The last number given to a copy of this name. It starts again once they have all left."""
    names = [each.title for each in campaign.opponents.values()]
    numbers = [n for stem, n in map(split_number, names) if n and _name_stem(stem) == stem_key]
    numbers += [1 for name in names if _name_stem(name) == stem_key]
    return max([*numbers, campaign.numbered.get(stem_key, 0)]) if numbers else 0


def unharmed(opponent: Character) -> Character:
    """The opponent without any damage. The roster lists opponents and brings them in like this."""
    for game in opponent.games:
        opponent = opponent.with_sheet(game, rules(game).unharmed(opponent.sheets[game]))
    return replace(opponent, conditions=())


def for_roster(campaign: Campaign, opponent: Character) -> Character:
    """An opponent from the table, unharmed. A copy's number is dropped, but a typed one stays."""
    stem, number = split_number(opponent.title)
    is_copy = 0 < number <= campaign.numbered.get(_name_stem(stem), 0)
    return unharmed(replace(opponent, name=stem) if is_copy else opponent)


def _number_the_first(campaign: Campaign, stem_key: str) -> Campaign:
    """An opponent who came alone has no number. They become number 1 when copies follow."""
    taken = {name_key(each.title) for each in campaign.opponents.values()}
    for seat, each in campaign.opponents.items():
        if _name_stem(each.title) == stem_key and f"{stem_key} 1" not in taken:
            return campaign.with_opponent(seat, _numbered(each, 1))
    return campaign


def _add_to_table(table: Table, opponents: Sequence[Character]) -> Played:
    campaign = table.campaign
    free = min(MAX_OPPONENTS - len(campaign.opponents), MAX_SEATS - len(campaign.seats))
    if len(opponents) > free:
        raise RefusedError(no_room(len(opponents), free, MAX_OPPONENTS, MAX_SEATS))
    coming = Counter(_name_stem(each.title) for each in opponents)
    last = {
        stem_key: _last_number(campaign, stem_key) for stem_key in (*campaign.numbered, *coming)
    }
    for stem_key in coming:
        campaign = _number_the_first(campaign, stem_key)
    arrivals, new = campaign.arrivals, dict[str, Character]()
    for each in map(campaign.with_house_rules, map(without_ids, opponents)):
        stem_key = _name_stem(each.title)
        is_alone = coming[stem_key] == 1 and not last[stem_key]
        if not is_alone:
            last[stem_key] += 1
        arrivals += 1
        while f"foe-{arrivals}" in campaign.seats:
            arrivals += 1
        new[f"foe-{arrivals}"] = each if is_alone else _numbered(each, last[stem_key])
    after = replace(
        campaign,
        opponents={**campaign.opponents, **new},
        arrivals=arrivals,
        numbered={stem_key: number for stem_key, number in last.items() if number},
    )
    names = [each.title for each in new.values()]
    headline = (
        arrive(names)
        if len(names) > 1
        else sentence("opponent", f"Opponent: {names[0]}", name=names[0])
    )
    return Outcome(table.with_campaign(after), headline)


@public
@bookkeeping
def add_opponents(
    table: Table,
    opponents: Annotated[tuple[Character, ...], at_most(MAX_ROSTER), not_empty],
    copies: Copies = 1,
) -> Played:
    """Adds opponents without going through the roster. Those who share a name are numbered."""
    return _add_to_table(table, [each for each in opponents for _ in range(copies)])


@public
@bookkeeping
def bring_in(table: Table, key: Name) -> Played:
    """Adds a copy of a prepared opponent, or of everyone in a group, to the table."""
    campaign = table.campaign
    copies = campaign.groups[key].copies if key in campaign.groups else {key: 1}
    if not copies:
        raise RefusedError(empty_group())
    if not copies.keys() <= campaign.roster.keys():
        raise RefusedError(not_in_roster())
    coming = [campaign.roster[each] for each, n in copies.items() for _ in range(n)]
    return _add_to_table(table, [unharmed(each) for each in coming])


@bookkeeping
def prepare(table: Table, opponents: Annotated[Mapping[Name, Character], not_empty]) -> Played:
    """Put opponents in the roster under these keys, or replace those who have them."""
    roster = {**table.campaign.roster, **opponents}
    if len(roster) > MAX_ROSTER:
        raise RefusedError(roster_is_full(MAX_ROSTER, "opponents"))
    headline = prepared([each.title for each in opponents.values()])
    after = table.with_campaign(replace(table.campaign, roster=roster))
    return Outcome(after, headline, is_private=True)


@bookkeeping
def prepare_group(table: Table, key: Name, group: Group) -> Played:
    campaign, size = table.campaign, sum(group.copies.values())
    groups = {**campaign.groups, key: group}
    if len(groups) > MAX_GROUPS:
        raise RefusedError(roster_is_full(MAX_GROUPS, "groups"))
    if not size:
        raise RefusedError(empty_group())
    if size > MAX_OPPONENTS:
        raise RefusedError(group_too_large(size, MAX_OPPONENTS))
    if not group.copies.keys() <= campaign.roster.keys():
        raise RefusedError(not_in_roster())
    after = table.with_campaign(replace(campaign, groups=groups))
    return Outcome(after, prepared([group.name]), is_private=True)


@bookkeeping
def strike_off(table: Table, key: Name) -> Played:
    """Take an opponent or a group out of the roster. Copies at the table stay."""
    campaign = table.campaign
    if not (gone := campaign.roster.get(key) or campaign.groups.get(key)):
        raise RefusedError(not_in_roster())
    groups = {
        own: replace(group, copies={each: n for each, n in group.copies.items() if each != key})
        for own, group in campaign.groups.items()
        if own != key
    }
    roster = {own: each for own, each in campaign.roster.items() if own != key}
    after = table.with_campaign(replace(campaign, roster=roster, groups=groups))
    return Outcome(after, struck_off(gone.name), is_private=True)
