"""The Saves that a book's text calls for, such as "a Stress Save (d6)" or "a DEX save"."""

import re
from collections.abc import Iterator
from typing import cast

import htpy as h

from wherewithal.games import meteor
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.rolls import StressDie
from wherewithal.games.meteor.sheet import ABILITIES, Ability
from wherewithal.games.meteor.stat_blocks.scores import WORD
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Chosen, for_everyone
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do

_DIE = r"1?d(4|6|8|10)\b"
_SAVE = re.compile(
    rf"(?i)\b(?:{_DIE} stress save\b|stress save(?: ?\({_DIE}\)|[:,]? {_DIE})"
    r"|(?P<ability>[a-z]{3,9}) saves?\b)"
)


def _who_saves(screen: Screen, title: str, save: Tap) -> Dialog:
    party, only = screen.party(Party), screen.picked(Chosen).only
    whom = listed(party.names_of(only)) if only else "Everyone"
    everyone = button(whom, for_everyone(f"{title} for everyone", save), "primary")
    each = [
        button([emblem(screen.badge(key)), h.bdi[party.name(key)]], save.by(key))
        for key, sheet in party.characters.items()
        if not sheet.dead
    ]
    return Dialog(f"{title}: who makes it?", [row(everyone, look="even"), h.div(".takers")[each]])


@dialog
def stress_from_book(screen: Screen, _form: Form, die: StressDie) -> Dialog:
    return _who_saves(screen, f"Stress Save d{die}", do(meteor.stress_save, die))


@dialog
def save_from_book(screen: Screen, _form: Form, ability: Ability) -> Dialog:
    return _who_saves(screen, f"{label(ability)} Save", do(meteor.save, ability))


def saves_in(text: str) -> Iterator[tuple[int, int, Tap]]:
    """The start, the end and the tap of each."""
    for found in _SAVE.finditer(text):
        if sides := found[1] or found[2] or found[3]:
            yield *found.span(), stress_from_book(cast(StressDie, int(sides)))
            continue
        word = WORD.fullmatch(found["ability"])
        # In "this will save them", the word is no Ability.
        if word and word.lastgroup in ABILITIES and word[0] != "will":
            yield *found.span(), save_from_book(word.lastgroup)
