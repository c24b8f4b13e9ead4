"""Actions that every surface has: commands, dice, dialogs, undo and the log."""

from htpy import Node

from wherewithal.app.registry import STAY, Tap, action, dialog
from wherewithal.app.session import Question, Session, put
from wherewithal.dice import RefusedError
from wherewithal.games import NeedsChoiceError
from wherewithal.table import changes
from wherewithal.table.record import Record
from wherewithal.views import forms, results
from wherewithal.views.controls import ui
from wherewithal.views.game import view_of
from wherewithal.views.panels import Dialog, explain


@action
def play(session: Session, tap: Tap) -> None:
    record, game = session.page.player(tap.who), tap.game or ""
    following = tap.args.pop("then", None)
    if tap.args["do"].startswith("edit"):
        tap.args.setdefault("values", {})
    change = changes.play(record, game, tap.args, tap.dice)
    if following:
        second = changes.play(record, game, following, tap.dice, change.value)
        headline, events = f"{change.headline}. {second.headline}", [*change.events, *second.events]
        roll = {**(change.roll or {}), "then": following}
        change = changes.Change(record, second.value, headline, events, change.tone, roll)
    changes.commit(session.shelf, [changes.in_scene(session.shelf, change)])


@action
def amend(session: Session, tap: Tap) -> None:
    record = session.page.player(tap.who)
    if (step := changes.amendable(record)) and step.at in record.foreign and session.dialog:
        record.foreign.discard(step.at)
        raise RefusedError("The last roll is from another tab. Tap again to add this to it.")
    changes.amend(session.shelf, record, tap.args)


def follow_up(record: Record, game: str) -> Node:
    """Buttons for this sheet's last roll, while facts can still be added to it."""
    shown, step = changes.shown_step(record), changes.amendable(record)
    if not shown or not step or not step.roll or step.roll["game"] != game:
        return None
    buttons = view_of(game).follow_up(step.roll["step"], step.roll["result"])
    return results.for_earlier(step.headline, buttons) if buttons and step != shown else buttons


@action
def pick(session: Session, tap: Tap) -> None:
    session.picks |= tap.args


@action
def open_(session: Session, tap: Tap) -> bool:
    session.open(tap)
    return STAY


@action
def revise(session: Session, tap: Tap) -> bool:
    """A live form changed."""
    (session.dialog.args if session.dialog else session.picks).update(tap.args)
    return STAY


@action
def close(session: Session, _tap: Tap) -> None:
    session.close()


@action
def toggle(session: Session, tap: Tap) -> bool:
    session.settings[tap.args["setting"]] = not session.settings[tap.args["setting"]]
    return STAY


def _question(session: Session) -> Question:
    if not session.question:
        raise RefusedError("That roll is already over.")
    return session.question


@action
def answer(session: Session, tap: Tap) -> bool:
    asked = _question(session)
    session.attempt(asked.message, (*asked.dice.used, tap.args["face"]))
    return STAY


@action
def take_back_face(session: Session, _tap: Tap) -> bool:
    asked = _question(session)
    session.attempt(asked.message, asked.dice.used[:-1])
    return STAY


@action
def roll_rest(session: Session, _tap: Tap) -> bool:
    asked = _question(session)
    session.attempt(asked.message, asked.dice.used, roll=True)
    return STAY


@action
def choose(session: Session, tap: Tap) -> bool:
    asked = _question(session)
    message = dict(asked.message)
    if isinstance(asked.need, NeedsChoiceError):
        put(message, asked.need.argument, tap.args["value"])
    session.attempt(message, asked.dice.used)
    return STAY


def steps(session: Session) -> tuple[bool, bool]:
    """Whether there is something to undo, and something to redo."""
    histories = [record.history for record in session.page.records()]
    return any(each.undo for each in histories), any(each.redo for each in histories)


def _travel(session: Session, *, back: bool) -> None:
    step, records = changes.next_step(session.page.records(), back=back)
    if not step:
        raise RefusedError(f"There is nothing to {'undo' if back else 'redo'}.")
    if back and any(step.at in record.foreign for record in records):
        for record in records:
            record.foreign.discard(step.at)
        text = f"The last change was made in another tab: “{step.headline}”."
        session.say(text, ("Take it back anyway", ui("undo")))
        return
    changes.travel(session.shelf, records, back=back)
    # After a mis-tap, the roll before it may still be waiting for the opponent's Marks.
    offer = ("Show the last result", ui("close")) if session.page.last_result() else None
    session.say(f"{'Undone' if back else 'Redone'}: {step.headline}.", offer)


@action
def undo(session: Session, _tap: Tap) -> None:
    _travel(session, back=True)


@action
def redo(session: Session, _tap: Tap) -> None:
    _travel(session, back=False)


@action
def copy_by_hand(session: Session, tap: Tap) -> bool:
    session.open(tap._replace(args={**tap.args, "dialog": "copy"}))
    return STAY


@dialog
def copy_dialog(_session: Session, tap: Tap) -> Dialog:
    box = forms.paragraph("Text", "text", tap.args["text"], limit=10**6, rows=6, readonly=True)
    return Dialog("Copy this", [forms.hint("This page may not use the clipboard."), box])


@dialog
def help_dialog(session: Session, tap: Tap) -> Dialog:
    topics = view_of(tap.game).help if tap.game else session.page.help
    return explain(*topics[tap.args["topic"]])


@dialog
def log_dialog(session: Session, _tap: Tap) -> Dialog:
    return results.whole_log(session.page.lines())
