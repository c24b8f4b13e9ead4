"""Turns a button's command into a move, and plays it through the dispatcher."""

from wherewithal.dice import Faces, RefusedError
from wherewithal.engine.catalogue import rules
from wherewithal.engine.commands import Step
from wherewithal.engine.reducer import Played
from wherewithal.schema import Json
from wherewithal.store import undo
from wherewithal.store.tap_runs import Stepping
from wherewithal.text.words import sentence
from wherewithal.ui.shell.page_data import PageData


def play(screen: PageData, tap: Json, dice: Faces, answers: Json) -> Played:
    """Plays the command of a tap. `answers` are the choices that it has asked for so far."""
    page = screen.page
    step = page.completed({**tap["play"], **answers})
    if "who" not in step and _needs_a_character(screen, step):
        step["who"] = tap.get("who") or screen.who
    page.keep()
    stepping = Stepping(*tap["stepping"]) if "stepping" in tap else None
    move = screen.dispatcher.move(step, page.campaign)
    outcome = screen.dispatcher.play(move, dice, stepping=stepping)
    page.passed_over.clear()
    if not tap.get("hold"):
        screen.transient = {}
    return outcome


def _needs_a_character(screen: PageData, step: Json) -> bool:
    """Whether the command works on one sheet or draft, and not on a party or the table."""
    game = step.get("game")
    if not game:
        return False
    if step["do"] in rules(game).commands:
        return True
    subject = screen.repo.get(screen.who)
    return bool(subject and game in subject.data.get("drafts", ()))


def amend_last_roll(screen: PageData, arguments: Step, dice: Faces, *, in_dialog: bool) -> Played:
    """Plays the character's last roll again, on the same faces, with more arguments."""
    repo = screen.repo
    holder = screen.dispatcher.table(screen.page.campaign).holder(screen.who)
    last = undo.latest_step(repo, undo.Scope([holder]))
    # While a dialog covered the result, another tab may have made a newer roll.
    if in_dialog and last and undo.is_from_another_tab(repo, last, [holder]):
        undo.accept_from_another_tab(repo, last, [holder])
        advice = "The last roll is from another tab. Tap again to add this to it."
        raise RefusedError(sentence("roll_from_another_tab", advice))
    return undo.amend(screen.dispatcher, holder, arguments, dice)
