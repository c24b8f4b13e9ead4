"""The dice tray: any dice, by button or by notation."""

from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.dice.notation import (
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_SIDES,
    Expression,
    NotationError,
    Roll,
    parse,
)
from wherewithal.dice.wording import offer
from wherewithal.store.formats import is_campaign
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.dice import chart, decimal, percent, rolled, shape
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell.session import Session
from wherewithal.ui.shell.tray import named

RECENT_ROLLS = 6
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)
_LIMITS = (
    f"Up to {MAX_DICE} dice of up to {MAX_SIDES:,} sides. "
    f"A die explodes at most {MAX_EXPLOSIONS} times."
)


class Thrown(NamedTuple):
    """The tray's latest roll."""

    expression: Expression
    roll: Roll
    move: str
    # The text that was in the notation box at the time.
    box_text: str


@action
def throw(session: Session, text: str, box_text: str) -> None:
    """Rolls `text`. The roll goes into the page's log, if there is one, but cannot be undone."""
    expression, dice = parse(text), session.dice
    roll = expression.roll(dice)
    # With physical dice the last face has now been given, and the tray shows again.
    session.question = None
    move = session.dispatcher.move({"do": "throw", "text": expression.typed}, faces=dice.used)
    session.page.keep()
    for record in session.page.records()[:1]:
        if is_campaign(record.id):
            move = move._replace(campaign=record.id)
        else:
            move.step["who"] = record.id
        session.dispatcher.play(move, can_undo=False)
    session.held = Thrown(expression, roll, move.id, box_text)
    # A roll that is already listed keeps its place, so that its button can be tapped again.
    if expression.typed not in (earlier := session.settings.recent_rolls):
        session.settings.recent_rolls = (expression.typed, *earlier)[:RECENT_ROLLS]


@remembered()
def _odds(expression: Expression, total: int | None) -> Node:
    from wherewithal.dice.odds import TooCostlyError, distribution  # Brings Icepool with it.

    try:
        odds = distribution(expression)
    except TooCostlyError:
        return hint("The odds of this would take too long to work out. Rolling still works.")
    mean = f"Average {decimal(odds.mean)}."
    reach = "" if total is None else f" {total} or more: {percent(odds.at_least(total))}."
    if (chance := expression.chance_in(odds)) is not None:
        reach = f" It passes {percent(chance)} of the time."
    return [chart(odds.chances, f"Odds of {expression.text}", lit=total), hint(mean, reach)]


def _explanation(expression: Expression, box_text: str) -> Node:
    return [
        h.p(".reading")[h.b[expression.text], f": {expression.reading}"],
        [
            row(button(offer(other, why), throw(other, box_text).staying()))
            for other, why in expression.offers
        ],
    ]


def _thrown(thrown: Thrown) -> Node:
    total = thrown.roll.headline
    title = " ".join(filter(None, [thrown.expression.label, thrown.expression.text]))
    return h.div(".result", id=f"thrown-{thrown.move}")[
        h.p(".total")[h.b[total], h.span[title]],
        h.div(".whole")[
            rolled(thrown.roll.dice), len(thrown.roll.dice) > 1 and h.p[thrown.roll.working]
        ],
    ]


def _owners_rolls(session: Session) -> tuple[str, ...] | None:
    """The named rolls of the page's character, or None if the page is not a character's."""
    own = next(iter(session.page.records()), None)
    if not own or is_campaign(own.id) or own.deleted or not own.character.sheets:
        return None
    return own.character.rolls


def tray(session: Session, form: Form, start: str = "", *, is_compact: bool = False) -> Node:
    """Draws the tray. The notation is parsed at every key, so its odds show before the roll."""
    box = form.text(
        "Dice notation",
        "text",
        start,
        required=False,
        limit=1_000,
        bare=True,
        placeholder="2d6+3, 4d6kh3, 5d8>=5",
        autocapitalize="off",
        spellcheck="false",
    ).live()
    thrown = session.held if isinstance(session.held, Thrown) else None
    try:
        if thrown and box.value in (thrown.box_text, ""):
            expression: Expression | None = thrown.expression
        else:
            expression = parse(box.value) if box.value.strip() else None
        if expression:
            reading = _explanation(expression, box.value)
        else:
            reading = None if is_compact else hint(_LIMITS)
    except NotationError as error:
        # After a refused roll the notice already shows this error.
        expression, reading = None, None if session.notice else hint(str(error))
    total = thrown.roll.totals[0] if thrown and thrown.expression == expression else None
    odds = expression and session.odds and session.has("icepool") and _odds(expression, total)

    def throws(label: Node, text: str, look: str, name: str | None = None) -> Node:
        return button(label, throw(text, box.value).staying(), look, name=name)

    usual = [throws(shape(n, f"d{n}"), f"d{n}", "die-button", f"Roll d{n}") for n in COMMON_DICE]
    kept = _owners_rolls(session)
    recent = [named.roll_button(text, throw(text, box.value).staying()) for text in kept or ()]
    earlier = [text for text in session.settings.recent_rolls if text not in (kept or ())]
    recent += [throws(text, text, "chip") for text in earlier]
    keep = None
    if expression and kept is not None and expression.typed not in kept:
        keep = row(button("Keep on the sheet…", named.edit(expression.typed)))
    result = _thrown(thrown) if thrown else None
    # A compact tray's result scrolls, which a keyboard must be able to do too.
    tab_stop = 0 if is_compact and thrown else None
    return h.div(".tray", data_key="tray")[
        h.div(".usual")[usual],
        h.div(".typed")[box, form.submit("Roll", throw(box.value, box.value).staying())],
        h.div(".row", data_key="recent")[not is_compact and recent],
        h.div(".thrown", data_key="thrown", role="status", tabindex=tab_stop)[result],
        h.div(data_key="reading")[reading, odds, keep],
    ]
