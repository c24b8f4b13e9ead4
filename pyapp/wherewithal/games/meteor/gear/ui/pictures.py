"""An item's picture: the one that its name suggests, or one that the player has chosen."""

import re
from functools import cache, lru_cache

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import Item, ItemId, find
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

# What follows one of these only describes the item, as in "rope with hook" or "pistol (no ammo)".
_DESCRIPTION = re.compile(r" (?:with|for|from) |[(,]")


@cache
def _pictures_by_word() -> dict[str, str]:
    pictures = about("meteor").item_emblems
    return {word: picture for picture, words in pictures.items() for word in words.split()}


@lru_cache(maxsize=128)
def _suggested_by(name: str) -> str:
    """The last known word decides, because a "laser rifle" is a rifle."""
    pictures = _pictures_by_word()
    subject = _DESCRIPTION.split(name.casefold())[0]
    for word in reversed(re.findall(r"\w+", subject)):
        for singular in (word, word.removesuffix("s"), word.removesuffix("es")):
            if singular in pictures:
                return pictures[singular]
    return ""


def _automatic(item: Item) -> str:
    if item.kind == "fatigue":
        return "night-sleep"
    if suggested := _suggested_by(item.name):
        return suggested
    if item.kind == "augmentation":
        return "processor"
    if item.damage:
        return "ray-gun"
    return "kevlar-vest" if item.armor else "cardboard-box-closed"


def picture_of(item: Item) -> str:
    return item.picture if item.picture in about("meteor").item_emblems else _automatic(item)


def draw(picture: str) -> Node:
    return h.i(".picture", data_emblem=picture)


@dialog
def choose_picture(screen: Screen, form: Form, item: ItemId) -> Dialog:
    old = find(screen.sheet(Sheet).items, item)
    pictures = about("meteor").item_emblems
    titles = {picture: words.split()[0].capitalize() for picture, words in pictures.items()}
    chosen = form.pictures("Picture", "picture", titles, picture_of(old), draw)
    # The automatic picture is not stored, so that it still follows a change of name.
    picture = "" if chosen.value == _automatic(old) else chosen.value
    save = form.save("Save", do(meteor.edit_item, item, {"picture": picture}))
    return Dialog(f"Picture for {old.name}", [h.div(".item-pictures")[chosen], form.actions(save)])
