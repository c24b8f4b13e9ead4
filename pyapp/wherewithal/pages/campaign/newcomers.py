"""Rolling whole characters at the table, and seating them."""

from collections.abc import Sequence
from typing import Annotated

from wherewithal.books.sources import Sources
from wherewithal.dice import Dice, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.catalogue import TITLES, GameKey
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.seats import seat_several
from wherewithal.schema import between
from wherewithal.store.formats import new_id
from wherewithal.store.record import Record
from wherewithal.ui.kit.controls import hint, number_pad
from wherewithal.ui.kit.creation import READING, creation_ui
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog, do
from wherewithal.ui.shell.app import App

_MOST_AT_ONCE = 6


def roll_party(
    app: App, game: str, sources: Sources, number: int, dice: Dice, others: Sequence[Character] = ()
) -> tuple[str, ...]:
    """Stores new characters, and gives their ids."""
    from_books, party, first_moves = creation_ui(game), list(others), []
    assert from_books
    # With real dice this runs again for every die, so nobody is stored until all have been rolled.
    for _ in range(number):
        newcomer = from_books.roll(sources, party)
        assert newcomer.first
        party.append(newcomer.character)
        record = Record(new_id(), newcomer.character, app.repo.clock())
        move = app.dispatcher.move({**newcomer.first.step, "who": record.id})
        table = app.dispatcher.table().with_values({record.id: newcomer.character})
        first_moves.append((record, reducer.play(table, move, dice)[0]))
    for record, move in first_moves:
        app.repo.hold(record)
        app.dispatcher.play(move, None, can_undo=False)
    return tuple(record.id for record, _ in first_moves)


@action
def roll_and_seat(
    app: App, game: GameKey, number: Annotated[int, between(1, _MOST_AT_ONCE)]
) -> None:
    if not (sources := app.books(game)):
        raise RefusedError(READING)
    seated = list(app.table.seated.values())
    app.run(do(seat_several, roll_party(app, game, sources, number, app.dice, seated)))


@dialog
def roll_characters(app: App, form: Form) -> Dialog:
    form.is_transient = True
    games = {game: title for game, title in TITLES.items() if creation_ui(game)}
    played = [game for each in app.table.seated.values() for game in each.sheets]
    game = form.choice("Game", "game", games, max(games, key=played.count))
    if not app.books(game.value):
        return Dialog("Roll new characters", [game, hint(READING)])
    numbers = range(1, _MOST_AT_ONCE + 1)
    pad = number_pad(numbers, lambda number: roll_and_seat(game.value, number), "Roll {}")
    about = hint("How many? Each is rolled whole from the books, and takes a seat.")
    return Dialog("Roll new characters", [game, about, pad])
