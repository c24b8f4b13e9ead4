"""The questions that a tap can stop to ask: a physical die's face, or a choice."""

import htpy as h
from htpy import Node

from wherewithal.dice import Die, NeedsDiceError, RefusedError
from wherewithal.engine.outcome import NeedsChoiceError
from wherewithal.schema import Json
from wherewithal.ui.kit.controls import button, menu, number_pad, row
from wherewithal.ui.kit.dice import rolled, shape
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import Tap, action
from wherewithal.ui.shell.session import Question, Session


def _asked(session: Session) -> Question:
    if not session.question:
        raise RefusedError("That roll is already over.")
    return session.question


@action
def answer(session: Session, face: int) -> None:
    asked = _asked(session)
    session.attempt(asked.tap, (*asked.dice.used, face), asked.answers)


@action
def take_back_face(session: Session) -> None:
    asked = _asked(session)
    session.attempt(asked.tap, asked.dice.used[:-1], asked.answers)


@action
def roll_rest(session: Session) -> None:
    asked = _asked(session)
    session.attempt(asked.tap, asked.dice.used, asked.answers, roll=True)


def _with_answer(answers: Json, path: tuple[str, ...], value: object) -> Json:
    """Returns a copy of `answers` with `value` at a path of nested keys."""
    key, *rest = path
    return {
        **answers,
        key: _with_answer(answers.get(key, {}), tuple(rest), value) if rest else value,
    }


@action
def choose(session: Session, value: int | str) -> None:
    asked = _asked(session)
    if isinstance(need := asked.need, NeedsChoiceError):
        answers = _with_answer(asked.answers, (*need.within, need.argument), value)
        session.attempt(asked.tap, asked.dice.used, answers)


def _pad(need: NeedsDiceError) -> Node:
    def tap(face: int) -> Tap:
        # Two dice may well show the same face, so a quick second tap counts.
        return answer(face).staying().repeating()

    if not need.is_fate:
        return number_pad(range(1, need.sides + 1), tap, look="faces")
    return h.div(".pad.faces")[
        [button(Die(3, face, "fate").shown, tap(face)) for face in (1, 2, 3)]
    ]


def ask(question: Question) -> Dialog:
    need, earlier = question.need, question.dice.rolled
    if isinstance(need, NeedsChoiceError):
        options = [button(name, choose(value).staying()) for value, name in need.options.items()]
        return Dialog("Choose", [h.p[str(need)], menu(options)])
    if need.is_fate:
        earlier = [die._replace(role="fate") if die.sides == 3 else die for die in earlier]
    none_yet = "" if earlier else "No die has been entered yet."
    body = [
        # The dice so far stay on one row, because the pad must not move between taps.
        h.div(".so-far")[rolled(earlier[-5:]), shape(need.sides, "?", "next")],
        h.p(".asking", role="status")[f"For {need.purpose}."],
        _pad(need),
        row(
            button("Take back a die", take_back_face().staying(), off=none_yet),
            button("Roll the rest for me", roll_rest().staying()),
        ),
    ]
    return Dialog("Roll a Fate die" if need.is_fate else f"Roll a d{need.sides}", body)
