"""Typing opponents in, for the table or for the roster."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.engine.model.campaign import MAX_OPPONENTS
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import roster, seats
from wherewithal.engine.table_commands.roster import not_in_roster
from wherewithal.schema import Name
from wherewithal.store.formats import new_id
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import show_opponent, table_ui
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import Tap, action, dialog, do, draft_key
from wherewithal.ui.shell.app import App


def _fields(
    app: App, form: Form, old: Character | None, beside_name: Node = None
) -> tuple[Node, Callable[[], Character]]:
    """An opponent's fields, and a function that makes the opponent from what they hold."""
    # A new opponent's game defaults to the one that the campaign has most of.
    known = [old] if old else [*app.table.seated.values(), *app.table.campaign.roster.values()]
    played = [game for each in known for game in each.games]
    offered = {g: fields for g in (played if old else TITLES) if (fields := table_ui(g).opponent)}
    if not offered:
        raise RefusedError("This version cannot edit that opponent.")
    name = form.text("Name", "values.name", old.name if old else "", autofocus=not old)
    titles = {game: TITLES[game] for game in offered}
    game = form.choice("Game", "values.game", titles, max(offered, key=played.count))
    own_fields, made = offered[game.value](form, old)
    notes = form.paragraph("Notes", "notes", old.notes if old else "", limit=20_000, rows=2)
    body = h.div(".opponent-fields")[
        grid(name, beside_name), None if old else game, own_fields, notes
    ]
    from wherewithal.books.ui.completing import completed, read_ahead  # Books load on first use.

    read_ahead(app, game.value)

    def opponent() -> Character:
        typed = replace(made(name.value), notes=notes.value)
        return completed(app, typed) or typed

    return body, opponent


def _prepare(opponents: Sequence[Character]) -> Tap:
    return do(roster.prepare, {new_id(): each for each in opponents})


@dialog
def add(app: App, form: Form) -> Dialog:
    copies = form.number("How many", "copies", 1, 1, MAX_OPPONENTS)
    fields, made = _fields(app, form, None, copies)
    save = form.submit("Save", lambda: do(roster.add_opponents, (made(),), copies.value))
    return Dialog("A quick opponent", [fields, form.actions(save)])


@draft_key("edit_opponent")
@dialog
def edit(app: App, form: Form, seat: Name) -> Dialog:
    old = app.table.character(seat)
    fields, made = _fields(app, form, old)
    save = form.save("Save", lambda: do(seats.set_opponent, seat, made()))
    return Dialog(f"Edit {old.title}", [fields, form.actions(save)])


@dialog
def prepare(app: App, form: Form) -> Dialog:
    fields, made = _fields(app, form, None)
    save = form.submit("Save", lambda: _prepare([made()]))
    return Dialog("Prepare an opponent", [fields, form.actions(save)])


@dialog
def edit_prepared(app: App, form: Form, key: Name) -> Dialog:
    if not (old := app.table.campaign.roster.get(key)):
        raise RefusedError(not_in_roster())
    fields, made = _fields(app, form, roster.unharmed(old))
    save = form.save("Save", lambda: do(roster.prepare, {key: made()}))
    remove = button("Remove", do(roster.strike_off, key), "danger")
    return Dialog(f"Edit {old.title}", [fields, form.actions(save, remove)])


@dialog
def several(app: App, form: Form, game: GameKey, *, for_roster: bool = False) -> Dialog:
    way = table_ui(game).many_opponents
    assert way
    fields, found = way.read(app, form)
    off = "" if found else "There is nobody to add yet."
    to_table = form.submit(
        "Add to the table",
        lambda: do(roster.add_opponents, tuple(found)),
        main=not for_roster,
        off=off,
    )
    to_roster = form.submit("Add to the roster", lambda: _prepare(found), main=for_roster, off=off)
    return Dialog(way.title, [fields, form.actions(to_table, to_roster)], game)


def several_buttons(games: Sequence[str], *, for_roster: bool = False) -> Node:
    ways = {game: table_ui(game).many_opponents for game in games or TITLES}
    return [button(way.title, several(g, for_roster=for_roster)) for g, way in ways.items() if way]


@action
def keep_in_roster(app: App, seat: Name) -> None:
    opponent = app.table.character(seat)
    app.run(_prepare([roster.for_roster(app.table.campaign, opponent)]))


def options(seat: str, opponent: Character) -> Node:
    has_sheet = any(table_ui(game).opponents_have_sheets for game in opponent.games)
    side = "Turn against the party" if opponent.ally else "Join the party's side"
    return [
        has_sheet and button("Open the sheet", show_opponent(seat)),
        button("Edit", edit(seat)),
        button(side, do(seats.change_sides, seat, not opponent.ally)),
        button("Keep in the roster", keep_in_roster(seat)),
    ]


def notes_text(notes: str) -> Node:
    """Long notes scroll, so the keyboard must be able to reach them."""
    return h.p(".prose.power", dir="auto", tabindex=0)[notes]


def powers(opponents: Sequence[Character]) -> Node:
    """Their notes, to show beside a result. Copies that have the same notes show them once."""
    names: dict[str, list[str]] = {}
    for each in opponents:
        if each.notes:
            names.setdefault(each.notes, []).append(each.title)
    return [
        h.div(".powers")[h.b[h.bdi[listed(own)]], notes_text(notes)] for notes, own in names.items()
    ]
