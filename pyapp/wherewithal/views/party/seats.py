"""A card for everyone at the table, and the actions that reach them all."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from wherewithal.schema import Json
from wherewithal.table.character import Character
from wherewithal.table.party import Opponent
from wherewithal.views.controls import button, icon_button, opens, out_of, row, stepper, ui
from wherewithal.views.game import view_of
from wherewithal.views.memo import remembered
from wherewithal.views.panels import flag, panel


def points_name(game: str) -> str:
    """The one number that a quick opponent keeps."""
    return {"meteor": "HP", "kodranni": "Harm", "meat-space": "Strain"}.get(game, "Points")


def sheet_address(seat: str) -> str:
    return f"#character={seat}&from=table"


def about(seat: str, game: str, buttons: Node) -> Node:
    """Buttons away from a member's card that still act on that member."""
    return h.div(".row.even", data_who=seat, data_game=game)[buttons] if buttons else None


def _card(seat: str, game: str, title: Node, name: str, body: Node, *, has_turn: bool) -> Node:
    options = icon_button("menu", f"Options for {name}", opens("seat", seat=seat))
    look = "card has-turn" if has_turn else "card"
    return h.div(class_=look, id=f"seat-{seat}", data_skin=game, role="group", aria_label=name)[
        h.header[h.h3(dir="auto")[title], has_turn and flag("Turn"), options], body
    ]


@remembered(32)
def member(seat: str, character: Character, *, has_turn: bool) -> Node:
    sheets = [
        h.div(".card-sheet", data_who=seat, data_game=game)[view_of(game).card(sheet)]
        for game, sheet in character.sheets.items()
    ]
    link = h.a(href=sheet_address(seat))[character.name]
    return _card(
        seat, next(iter(character.sheets)), link, character.name, sheets, has_turn=has_turn
    )


@remembered(32)
def opponent(who: Opponent, *, has_turn: bool) -> Node:
    track = points_name(who.game)
    down, up = (ui("adjust_opponent", seat=who.id, amount=amount) for amount in (-1, 1))
    control = stepper(track, out_of(who.points, None), down, up, now=who.points, top=None)
    roll = button(f"Roll {who.dice}d{who.sides}", ui("roll_opponent", seat=who.id))
    body = [
        h.div(".tracks")[h.div[h.small[track], control]],
        row(roll, flag("Opponent", grave=False), look="flags"),
    ]
    return _card(who.id, who.game, who.name, who.name, body, has_turn=has_turn)


@remembered()
def group_actions(games: Sequence[str], order: Sequence[tuple[str, str]], turn: str | None) -> Node:
    """`order` has each seat and name in Turn order, from whoever is next."""
    steps: dict[str, Json] = {}
    for game in games:
        for title, step in view_of(game).group_steps.items():
            steps.setdefault(title, {})[game] = step
    buttons = [
        "meat-space" in games and button("Next Turn", ui("next_turn"), "primary"),
        "kodranni" in games and button("Opposed roll", opens("opposed"), "primary"),
        "meteor" in games and button("Stress Save", opens("group_stress"), "primary"),
        [button(title, ui("everyone", title=title, steps=each)) for title, each in steps.items()],
        "kodranni" in games and button("Award Exertion", opens("group_award")),
    ]
    waiting = " › ".join(name for seat, name in order if seat != turn)
    acting = [h.b[f"Turn: {name}. "] for seat, name in order if seat == turn]
    turns: Node = [acting, waiting and f"Next: {waiting}"]
    return panel("everyone", "Everyone", row(buttons), aside=turns) if games else None


@remembered()
def _joining() -> Node:
    return h.div(".row", data_key="joining")[
        button("Seat a character", opens("join")),
        button("Add an opponent", opens("quick_opponent")),
    ]


def table(actions: Node, running_tide: Node, cards: Sequence[Node], scene: Node) -> Node:
    empty = h.p(".hint")["Seat characters from this device, or from the links that players share."]
    seating = h.section(".seating", data_key="seating")[
        h.h2(".visually-hidden")["At the table"], h.div(".cards")[cards] if cards else empty
    ]
    return h.div(".sheet.table", data_key="table")[
        actions, running_tide, seating, _joining(), scene or None
    ]
