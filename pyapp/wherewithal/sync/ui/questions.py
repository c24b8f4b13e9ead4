"""On a phone: the table's move that waits for the player's answer."""

import htpy as h
from htpy import Node

from wherewithal.engine.model.character import Character
from wherewithal.schema import InvalidError
from wherewithal.store.record import Record
from wherewithal.sync import player
from wherewithal.sync.protocol import TableMove, load_known
from wherewithal.sync.questions import Question, Side
from wherewithal.sync.ui.comparing import differences
from wherewithal.text.words import with_full_stop
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner, banners
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App

# The button that sees a move through, for each question that offers only that or leaving it out.
_VERBS = {
    "die": "Roll",
    "roll": "Roll",
    "choice": "Choose",
    "refused": "Try again",
    "gift": "Try again",
}


@action
def answer(app: App, move: str, side: Side) -> None:
    step = player.answer(app.page.subject().id, move, side, app.answers)
    app.dispatcher.play(app.dispatcher.move(step), app.dice, can_undo=False)


def _title(move: TableMove) -> str:
    if move.asks:
        return with_full_stop(f"The GM asks for: {move.headline}")
    return with_full_stop(f"From the GM: {move.headline or 'a change to your sheet'}")


def _both(move: TableMove, question: Question) -> Node:
    """The table's version comes first, as the default."""
    return [
        button(
            [h.small["The GM's: "], h.bdi[question.table]],
            answer(move.key, "table"),
            "primary ending",
        ),
        button([h.small["Mine: "], h.bdi[question.mine]], answer(move.key, "mine"), "ending"),
    ]


def _buttons(move: TableMove, question: Question) -> Node:
    if question.kind == "copy":
        return button("Compare", compare(), "primary")
    if question.kind in ("values", "fate"):
        return _both(move, question)
    leave = "Leave it with the party" if question.kind == "gift" else "Leave it out"
    looks = ("primary", "") if question.default == "table" else ("", "primary")
    return [
        button(_VERBS[question.kind], answer(move.key, "table"), looks[0]),
        button(leave, answer(move.key, "mine"), looks[1]),
    ]


def draw(record: Record) -> Node:
    if not (asked := player.open_question(record.character)):
        return None
    move, question = asked
    if question:
        meaning, buttons = question.text, _buttons(move, question)
    else:
        meaning, buttons = "It fits now.", button("Apply it", answer(move.key, "table"), "primary")
    shown = banner(_title(move), meaning, buttons, grave=False)
    return h.div(".question", data_key="question", role="status")[banners(shown)]


@dialog
def compare(app: App, _form: Form) -> Dialog:
    mine = app.character()
    if not (asked := player.open_question(mine)) or not asked[0].copy:
        raise InvalidError("that has already been dealt with")
    move = asked[0]
    table = differences(mine, load_known(Character, move.copy), ("Yours", "The GM's"))
    buttons = row(
        button("Take the GM's", answer(move.key, "table"), "primary"),
        button("Keep mine", answer(move.key, "mine")),
    )
    return Dialog("Which sheet is right?", [table, buttons])
