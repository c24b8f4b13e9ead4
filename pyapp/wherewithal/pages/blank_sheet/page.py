"""A game's blank sheet, as it will come out of the printer."""

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.ui.kit import paper
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.game import about, print_page, sheet_ui
from wherewithal.ui.kit.taps import harmless_action
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage

# This is more lines than a page has room for. The style sheet cuts off the rest.
_MOST_LINES = 32


@harmless_action
def show(app: App, game: GameKey) -> None:
    app.go(f"blank={game}")


def _sheet(game: str) -> Node:
    return h.div(".paper", data_key=game)[
        h.header[h.h2[TITLES[game]], paper.line("Name"), paper.line("Player")],
        sheet_ui(game).blank(),
        paper.part("Notes", h.div(".ruled")[[h.i] * _MOST_LINES]),
        h.footer[about(game).credit, " This sheet is from Wherewithal, a fan's tool."],
    ]


class BlankPage(AppPage):
    def draw(self) -> Node:
        app, wanted = self.app, self.app.route["blank"]
        game = wanted if wanted in TITLES else next(iter(TITLES))
        tabs = [button(title, show(key), pressed=key == game) for key, title in TITLES.items()]
        choice = h.div(".printing")[
            h.nav(".row.even", aria_label="Games")[tabs],
            row(hint("One page of A4 or Letter."), button("Print", print_page(), "primary")),
        ]
        top = frame.top_bar("Blank sheet", TITLES[game])
        return frame.page(
            "blank", game, top, notices.warnings(app), choice, _sheet(game), app.toast()
        )
