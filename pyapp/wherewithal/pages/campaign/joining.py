"""The ways for characters and opponents to join the table."""

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.pages.campaign import opponents, roster, seats
from wherewithal.sync.ui import entry_points as sync
from wherewithal.ui.kit.controls import button, menu, row
from wherewithal.ui.kit.emblems import badge_for, emblem, emblems_of
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import dialog, harmless_action
from wherewithal.ui.shell.app import App


@harmless_action
def from_books(app: App, games: tuple[GameKey, ...]) -> None:
    from wherewithal.books.ui.bestiary import choose_creature  # Books load on first use.

    app.run(choose_creature(games))


def _opponent_buttons(games: tuple[str, ...], *, has_roster: bool) -> Node:
    return [
        has_roster and button("From the roster", roster.choose()),
        bool(games) and button("From a book", from_books(games)),
        button("Add an opponent", opponents.add()),
        opponents.several_buttons(games),
    ]


@dialog
def add_someone(app: App, _form: Form, games: tuple[GameKey, ...]) -> Dialog:
    body: Node = [
        h.h3["Opponents"],
        menu(_opponent_buttons(games, has_roster=bool(app.table.campaign.roster))),
        h.h3["Characters"],
        menu(
            button("Seat a character", seats.join()),
            button("Invite players", sync.invite_players()),
        ),
    ]
    return Dialog("Add someone", body)


@remembered()
def draw(games: tuple[str, ...], *, has_roster: bool, is_empty: bool) -> Node:
    """One button under the cards or, at an empty table, a welcome with every way to start."""
    if not is_empty:
        add = button([icon("plus"), "Add someone"], add_someone(games), "quiet")
        return h.div(".row.joining", data_key="joining")[add]
    return h.section(".panel.welcome", data_key="welcome")[
        h.div(".empty-seats", aria_hidden="true")[
            [
                emblem(badge_for(name, game, name))
                for game in TITLES
                for name in emblems_of(game)[:2]
            ]
        ],
        h.h2["Nobody is seated yet"],
        h.p["Seat characters from this device, or from the links that players share."],
        h.p(".hint")["Each gets a card here, and one tap can then reach them all."],
        row(
            button("Seat a character", seats.join(), "primary"),
            [table_ui(game).newcomers for game in TITLES],
            button("Invite players", sync.invite_players()),
            _opponent_buttons(games, has_roster=has_roster),
            look="joining",
        ),
    ]
