"""Giving an item away from its owner's sheet."""

from htpy import Node

from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.gear.slots import Item, ItemId, find
from wherewithal.games.meteor.gear.ui.stash import taker_buttons
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.text.words import capitalised
from wherewithal.ui.kit.controls import button, hint, menu
from wherewithal.ui.kit.screen import Screen


def _through_sync(screen: Screen, item: Item) -> list[Node]:
    return [
        button(capitalised(offer.group.removeprefix("Give to ")), tap)
        for offer, tap in screen.requests()
        if offer.step["do"] == "give" and "who" in offer.step
        if offer.step["item"] == item.reference
    ]


def takers(screen: Screen, wanted: ItemId) -> Node:
    """A button for each of those who could take the item, on this device or at the GM's table."""
    item = find(screen.sheet(Sheet).items, wanted)
    if screen.has_remote_party(Sheet):
        buttons = _through_sync(screen, item)
    else:
        buttons = taker_buttons(screen.party(Party), item, screen.who)
    return menu(buttons) if buttons else hint("Open an update from your GM to see the party.")
