"""The Undo and Redo buttons, on any page."""

from typing import TYPE_CHECKING

from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.history import UndoStep
from wherewithal.engine.outcome import about
from wherewithal.store import undo as history
from wherewithal.store.formats import is_campaign
from wherewithal.text.words import with_full_stop
from wherewithal.ui.kit.controls import icon_button
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import Tap, action
from wherewithal.ui.shell.page import Notice

if TYPE_CHECKING:
    from wherewithal.ui.shell.session import Session

_NOTHING_TO_UNDO = "There is nothing to undo."
_NOTHING_TO_REDO = "There is nothing to redo."
_CHANGE_BY_HAND = "You can still change the values by hand."


def available(session: "Session") -> tuple[bool, bool]:
    """Whether there is something to undo, and something to redo."""
    repo, scope = session.repo, session.page.undo_scope
    can_redo = history.next_step(repo, scope, back=False) is not None
    return history.latest_step(repo, scope) is not None, can_redo


def _title(session: "Session", step: UndoStep) -> str:
    """The step as the log reads. At a table, that says whose move it was."""
    if step.name and any(map(is_campaign, session.page.undo_scope.records)):
        return about(step.name, step.whole_headline)
    return step.whole_headline


def _offer_of_an_earlier(session: "Session", refused: UndoStep) -> tuple[str, Tap] | None:
    """Passes over the steps that cannot be undone, and offers the first that can."""
    repo, page = session.repo, session.page
    page.passed_over.add(refused.move.id)
    label = "Undo the one before"
    while found := history.next_step(
        repo, page.undo_scope, back=True, passed_over=page.passed_over
    ):
        step, parts = found
        if history.can_undo(session.dispatcher, step, parts):
            return f"{label}: {_title(session, step)}", undo()
        page.passed_over.add(step.move.id)
        label = "Undo an earlier one"
    page.passed_over.clear()
    return None


@action
def undo(session: "Session") -> None:
    """Undoes the last step. If it cannot, it says why, and the next tap undoes an earlier one."""
    session.dispatcher.catch_up()
    repo, page = session.repo, session.page
    found = history.next_step(repo, page.undo_scope, back=True, passed_over=page.passed_over)
    if not found:
        page.passed_over.clear()
        raise RefusedError(_NOTHING_TO_UNDO)
    step, shares = found
    if history.is_from_another_tab(repo, step, shares):
        history.accept_from_another_tab(repo, step, shares)
        if history.can_undo(session.dispatcher, step, shares):
            text = f"The last change was made in another tab: “{_title(session, step)}”."
            session.say(text, ("Take it back anyway", undo()))
            return
    try:
        history.undo_or_redo(session.dispatcher, step, shares, back=True)
    except RefusedError as refusal:
        offer = _offer_of_an_earlier(session, step)
        text = str(refusal) if offer else f"{refusal} {_CHANGE_BY_HAND}"
        session.notice = Notice(text, is_problem=True, offer=offer)
        return
    _show_notice(session, "Undone", _title(session, step), shares)


@action
def redo(session: "Session") -> None:
    session.dispatcher.catch_up()
    if not (found := history.next_step(session.repo, session.page.undo_scope, back=False)):
        raise RefusedError(_NOTHING_TO_REDO)
    step, shares = found
    history.undo_or_redo(session.dispatcher, step, shares, back=False)
    _show_notice(session, "Redone", _title(session, step), shares)


def _show_notice(
    session: "Session", done: str, headline: str, shares: history.StepsByRecord
) -> None:
    if shares.keys() - set(session.page.undo_scope.records):
        done += " for everyone in it"
    # After undoing a mistaken tap, the player may still want the last roll's buttons.
    offer = ("Show the last result", close()) if session.page.last_result() else None
    session.say(f"{done}: {with_full_stop(headline)}", offer)


def undo_buttons(can_undo: bool, can_redo: bool) -> Node:
    return [
        icon_button("undo", "Undo", undo().repeating(), off="" if can_undo else _NOTHING_TO_UNDO),
        icon_button("redo", "Redo", redo().repeating(), off="" if can_redo else _NOTHING_TO_REDO),
    ]
