"""Takes what a gift holds from a character or the party's shared store, and puts it on another."""

from dataclasses import replace
from typing import Any

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import known_game
from wherewithal.engine.effects import GiftRules, effect_rules
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.table import Table
from wherewithal.engine.outcome import Event
from wherewithal.schema import dump
from wherewithal.sync.protocol import Transfer, load_known


def gift_rules(game: str) -> GiftRules:
    if not (rules := effect_rules(known_game(game)).gifts):
        raise RefusedError("Nothing can be given in this game.")
    return rules


def thing_of(transfer: Transfer) -> Any:
    return load_known(gift_rules(transfer.game).thing, transfer.thing)


def name_of(transfer: Transfer) -> str:
    return gift_rules(transfer.game).name(thing_of(transfer))


def is_same(one: Transfer, other: Transfer) -> bool:
    if one.game != other.game:
        return False
    return one.thing == other.thing or gift_rules(one.game).is_same(thing_of(one), thing_of(other))


def returning(transfer: Transfer) -> Transfer:
    thing = gift_rules(transfer.game).returning(thing_of(transfer))
    return replace(transfer, thing=dump(thing, brief=True))


def taken_from(character: Character, transfer: Transfer) -> tuple[Character, Transfer]:
    """Also gives the transfer with the thing as they had it."""
    sheet, thing = gift_rules(transfer.game).take(
        character.sheet(transfer.game), thing_of(transfer)
    )
    return character.with_sheet(transfer.game, sheet), replace(
        transfer, thing=dump(thing, brief=True)
    )


def put_on(character: Character, transfer: Transfer) -> Character:
    sheet = gift_rules(transfer.game).put(character.sheet(transfer.game), thing_of(transfer))
    return character.with_sheet(transfer.game, sheet)


def take(table: Table, holder: str, transfer: Transfer) -> tuple[Table, Transfer]:
    """A blank `holder` is the shared store."""
    if holder:
        character, transfer = taken_from(table.character(holder), transfer)
        return table.with_character(holder, character), transfer
    game, campaign = transfer.game, table.campaign
    state, thing = gift_rules(game).take(campaign.state(game), thing_of(transfer))
    transfer = replace(transfer, thing=dump(thing, brief=True))
    return table.with_campaign(campaign.with_state(game, state)), transfer


def put(table: Table, holder: str, transfer: Transfer) -> Table:
    if holder:
        return table.with_character(holder, put_on(table.character(holder), transfer))
    game, campaign = transfer.game, table.campaign
    state = gift_rules(game).put(campaign.state(game), thing_of(transfer))
    return table.with_campaign(campaign.with_state(game, state))


def what_became_of(transfer: Transfer) -> tuple[Event, ...]:
    """For the phone's log."""
    if transfer.kind == "missing":
        return (Event("You no longer have it, so nothing was given."),)
    if transfer.kind == "declined":
        return (Event(f"You left it in {gift_rules(transfer.game).store}."),)
    return ()
