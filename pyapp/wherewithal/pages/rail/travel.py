"""Undo and redo, on any page."""

from typing import TYPE_CHECKING

from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.kit.controls import icon_button
from wherewithal.kit.screen import close
from wherewithal.kit.taps import action
from wherewithal.store import undoing
from wherewithal.store import wording as say
from wherewithal.words import with_full_stop

if TYPE_CHECKING:
    from wherewithal.pages.session import Session


def steps(session: "Session") -> tuple[bool, bool]:
    """Whether there is something to undo, and something to redo."""
    return undoing.can_travel(session.shelf, [record.id for record in session.page.records()])


def _travel(session: "Session", *, back: bool) -> None:
    session.ledger.catch_up()
    ids = [record.id for record in session.page.records()]
    if not (found := undoing.next_step(session.shelf, ids, back=back)):
        raise RefusedError(say.nothing_to_travel(back=back))
    step, shares = found
    if back and undoing.is_foreign(session.shelf, step, shares):
        text = f"The last change was made in another tab: “{step.headline}”."
        session.say(text, ("Take it back anyway", undo()))
        return
    undoing.travel(session.ledger, step, shares, back=back)
    # After a mis-tap, the roll before it may still be waiting for a fact to be added.
    offer = ("Show the last result", close()) if session.page.last_result() else None
    for_all = " for everyone in it" * bool(shares.keys() - ids)
    session.say(
        f"{'Undone' if back else 'Redone'}{for_all}: {with_full_stop(step.headline)}", offer
    )


@action
def undo(session: "Session") -> None:
    _travel(session, back=True)


@action
def redo(session: "Session") -> None:
    _travel(session, back=False)


def undo_buttons(can_undo: bool, can_redo: bool) -> Node:
    no_undo, no_redo = (say.nothing_to_travel(back=back) for back in (True, False))
    return [
        icon_button("undo", "Undo", undo().repeating(), off="" if can_undo else no_undo),
        icon_button("redo", "Redo", redo().repeating(), off="" if can_redo else no_redo),
    ]
