"""On a phone: what the table asks of the player, or shows them. It stays in view."""

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.character import Character
from wherewithal.engine.player_view import player_view
from wherewithal.schema import InvalidError
from wherewithal.store.record import Record
from wherewithal.sync import player, sending
from wherewithal.sync.protocol import TableMove, load_known
from wherewithal.sync.questions import Question, Side
from wherewithal.sync.state import AskedRoll, Membership, membership_of
from wherewithal.sync.ui.comparing import differences
from wherewithal.text.words import with_full_stop
from wherewithal.ui.kit.controls import button, icon_button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner, banners
from wherewithal.ui.kit.taps import Tap, action, dialog
from wherewithal.ui.shell.app import App

# The button that sees a move through, for each question that offers only that or leaving it out.
_VERBS = {
    "die": "Roll",
    "choice": "Choose",
    "refused": "Try again",
    "gift": "Try again",
}


@action
def answer(app: App, move: str, side: Side) -> None:
    step = player.answer(app.page.subject().id, move, side, app.answers)
    app.dispatcher.play(app.dispatcher.move(step), app.dice, can_undo=False)


def _title(move: TableMove) -> str:
    return with_full_stop(f"From the GM: {move.headline or 'a change to your sheet'}")


def _both(move: TableMove, question: Question) -> Node:
    """The table's version comes first, as the default."""
    theirs, mine = "The GM's: ", "Mine: "
    if question.kind == "fate":
        theirs, mine = "As at the table: ", "On top of my changes: "
    return [
        button(
            [h.small[theirs], h.bdi[question.table]], answer(move.key, "table"), "primary ending"
        ),
        button([h.small[mine], h.bdi[question.mine]], answer(move.key, "mine"), "ending"),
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


@action
def decline_roll(app: App, roll: AskedRoll) -> None:
    sending.play(app.dispatcher, player.decline_roll(app.page.subject().id, roll))


@action
def close_passage(app: App) -> None:
    sending.play(app.dispatcher, player.close_passage(app.page.subject().id))


def _asked_roll(roll: AskedRoll) -> Node:
    """It is the sheet's own roll, so making that on the sheet answers it too."""
    if roll.game not in TITLES or not (call := player_view(roll.game).calls.get(roll.title)):
        return None
    step = {**call, "game": roll.game}
    buttons = [
        button("Roll", Tap.of({"play": step}), "primary"),
        button("Skip", decline_roll(roll)),
    ]
    return banner(f"The GM asks for: {roll.title}.", "", buttons, grave=False)


def _passage(membership: Membership) -> Node:
    if not membership.party.passage or membership.is_passage_closed:
        return None
    return h.div(".from-book.passage", role="group", aria_label="From the GM")[
        h.p(".prose", dir="auto", tabindex=0)[membership.party.passage],
        icon_button("close", "Put the passage away", close_passage()),
    ]


def draw(record: Record) -> Node:
    if not (membership := membership_of(record.character)):
        return None
    rolls = filter(None, map(_asked_roll, membership.asked_rolls))
    asked = _waiting_move(record) or next(rolls, None)
    if not (passage := _passage(membership)) and not asked:
        return None
    shown = [passage, banners(asked) if asked else None]
    return h.div(".question", data_key="question", role="status")[shown]


def _waiting_move(record: Record) -> Node:
    if not (asked := player.open_question(record.character)):
        return None
    move, question = asked
    if question:
        meaning, buttons = question.text, _buttons(move, question)
    else:
        meaning, buttons = "It fits now.", button("Apply it", answer(move.key, "table"), "primary")
    return banner(_title(move), meaning, buttons, grave=False)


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
