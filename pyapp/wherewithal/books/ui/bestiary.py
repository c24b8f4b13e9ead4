"""A list of the creatures in a table's books, each of whom one tap brings in."""

import htpy as h
from htpy import Node

from wherewithal.books.findings import Creature
from wherewithal.books.ui.view_actions import bring_in
from wherewithal.books.ui.view_creatures import opponent_of
from wherewithal.engine.catalogue import GameKey
from wherewithal.text.words import name_key
from wherewithal.ui.kit.controls import button, hint, menu
from wherewithal.ui.kit.creation import READING
from wherewithal.ui.kit.emblems import emblem, foe_badge
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import dialog
from wherewithal.ui.shell.app import App

_LISTED = 30
# A shorter list needs no search.
_SEARCHED_FROM = 9


def _entry(creature: Creature) -> Node:
    opponent = opponent_of(creature)
    name = f"{creature.number} × {opponent.title}" if creature.number else opponent.title
    about = table_ui(creature.game).in_brief(creature.sheet)
    words = h.span[h.bdi[name], " ", h.small(dir="auto")[about]]
    tap = bring_in(opponent, creature.number or "1").staying()
    return button([emblem(foe_badge(opponent)), words], tap)


@dialog
def choose_creature(app: App, form: Form, games: tuple[GameKey, ...]) -> Dialog:
    creatures: list[Creature] = []
    for game in games:
        if (sources := app.books(game)) is None:
            return Dialog("From a book", h.p(role="status")[READING])
        for book in (*sources.own, *sources.starter):
            creatures += [each for each in book.creatures if each.sheet and each.game == game]
    search = form.search("Find a creature") if len(creatures) >= _SEARCHED_FROM else None
    wanted = name_key(search.value) if search else ""
    found = [each for each in creatures if wanted in name_key(each.name or "")]
    more = len(found) - _LISTED
    here = ", ".join(each.title for each in app.table.campaign.opponents.values())
    body: Node = [
        search,
        menu([_entry(each) for each in found[:_LISTED]]),
        hint(f"And {more:,} more. Type a part of the name.") if more > 0 else None,
        hint("No creature has that name.") if creatures and not found else None,
        None if creatures else hint("No book here has creatures. Add one on the Library tab."),
        h.p(".hint", role="status")[here and f"At the table: {here}."],
    ]
    return Dialog("From a book", body)
