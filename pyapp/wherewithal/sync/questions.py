"""Tries the table's effects on a character, and asks wherever one cannot simply apply."""

from typing import Any, Literal

from wherewithal.dice import Dice, NeedsDiceError, RefusedError
from wherewithal.engine.commands import RecordedDice
from wherewithal.engine.effects import DiceByPurpose, Effect
from wherewithal.engine.model.character import Character
from wherewithal.engine.outcome import STOPS, Event, NeedsChoiceError, NothingToDoError, Outcome
from wherewithal.engine.summary import own_changes
from wherewithal.schema import InvalidError, Json
from wherewithal.sync import effects
from wherewithal.sync.effects import ExtremeDice
from wherewithal.sync.merging import Conflict, Merge, label_of
from wherewithal.text.problems import field_label
from wherewithal.text.words import capitalised, listed

Kind = Literal["die", "choice", "values", "fate", "refused", "gift", "copy"]
# Whose version the player takes. Where a move cannot apply, "mine" leaves it out.
Side = Literal["table", "mine"]


class Question(Exception):
    """The player must decide. `table` and `mine` say how each side's version would end."""

    def __init__(self, kind: Kind, text: str, table: str = "", mine: str = "") -> None:
        super().__init__(text)
        self.kind: Kind = kind
        self.text, self.table, self.mine = text, table, mine
        # Which of the move's effects it is about. None for the move as a whole.
        self.effect: int | None = None

    @property
    def default(self) -> Side:
        return "mine" if self.kind in ("refused", "gift") else "table"


def refused(error: Exception, kind: Kind = "refused") -> Question:
    reason = error.for_player() if isinstance(error, InvalidError) else str(error)
    return Question(kind, f"{capitalised(reason).removesuffix('.')}.")


def try_effect(character: Character, effect: Effect) -> Outcome[Character, Any]:
    """Raises `Question`."""
    try:
        return _tried(character, effect)
    except NothingToDoError as nothing:
        return Outcome(character, "", [Event(str(nothing))])
    except NeedsChoiceError as need:
        raise Question("choice", str(need)) from None
    except NeedsDiceError as need:
        raise Question("die", str(need)) from None
    except (RefusedError, InvalidError) as error:
        raise refused(error) from None


def _tried(character: Character, effect: Effect) -> Outcome[Character, Any]:
    step, conflicts = _merged_step(character, effect, "table")
    if conflicts:
        raise _about_values(character, effect, conflicts)
    if effect.ending == "table":
        return _ended_as_at_the_table(character, effect, step)
    try:
        outcome = effects.run_effect(character, step, DiceByPurpose(effect.rolls))
    except NeedsDiceError:
        # A fate that comes whatever the dice say is asked about before they are rolled.
        lowest, highest = (
            _with_extreme_dice(character, effect, step, highest=h) for h in (False, True)
        )
        game = effects.game_of_step(step)
        if effects.fates(lowest, game) == effects.fates(highest, game):
            _ask_if_the_fate_differs(character, lowest, effect, is_rolled=False)
        raise
    _ask_if_the_fate_differs(character, outcome.sheet, effect, is_rolled=True)
    return outcome


def _with_extreme_dice(
    character: Character, effect: Effect, step: Json, *, highest: bool
) -> Character:
    dice = DiceByPurpose(effect.rolls, ExtremeDice(highest=highest))
    return effects.run_effect(character, step, dice).sheet


def _ended_as_at_the_table(
    character: Character, effect: Effect, step: Json
) -> Outcome[Character, Any]:
    try:
        after = _with_extreme_dice(character, effect, step, highest=False)
    except NeedsChoiceError:
        after = character
    return Outcome(effects.as_at_the_table(character, after, effect), "")


def _ask_if_the_fate_differs(
    before: Character, after: Character, effect: Effect, *, is_rolled: bool
) -> None:
    if effect.ending or not (game := effects.game_of_step(effect.step)):
        return
    at_table = effects.as_at_the_table(before, after, effect)
    had, here, there = (effects.fates(each, game) for each in (before, after, at_table))
    if differing := sorted((here ^ there) - had):
        mine = _ending(before, after) if is_rolled else listed(sorted(here - had))
        text = f"After your own changes, it ends differently: {listed(differing)}."
        raise Question("fate", text, _ending(before, at_table), mine)


def _ending(before: Character, after: Character) -> str:
    return ", ".join(change.words for change in own_changes(before, after)) or "No change"


def _merged_step(character: Character, effect: Effect, side: Side) -> tuple[Json, list[Conflict]]:
    if not effect.was:
        return effect.step, []
    merge, arguments = (
        Merge(prefers_table=side == "table"),
        effects.arguments_of(character, effect.step),
    )
    typed = {name: arguments.get(name) for name in effect.was}
    merged = merge.of(effect.was, typed, effects.present_values(character, effect.step))
    return {**effect.step, **merged}, merge.conflicts


def _about_values(character: Character, effect: Effect, conflicts: list[Conflict]) -> Question:
    sheet = character.sheets.get(effects.game_of_step(effect.step))
    labels = getattr(sheet, "field_labels", {})

    def named(conflict: Conflict) -> str:
        return " ".join(field_label(key, labels) for key in conflict.path if key != "values")

    table = ", ".join(f"{named(each)} {in_words(each.table)}" for each in conflicts)
    mine = ", ".join(f"{named(each)} {in_words(each.mine)}" for each in conflicts)
    text = f"You have both changed {listed(map(named, conflicts))}."
    return Question("values", text, table[:300], mine[:300])


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(label_of(each) for each in value) or "none"
    if isinstance(value, dict):
        parts = (f"{field_label(key, {})} {in_words(part)}" for key, part in value.items())
        return label_of(value) or ", ".join(parts) or "none"
    return "none" if value in (None, "") else str(value)


def answered(
    character: Character, effect: Effect, question: Question, side: Side, dice: Dice, choices: Json
) -> Effect | None:
    """The effect with the answer built in, or None to leave it out.

    A die or a choice that is still wanted is raised, for the page to ask.
    """
    if question.kind == "values":
        return effect._replace(step=_merged_step(character, effect, side)[0], was={})
    if question.kind == "fate":
        return effect._replace(ending=side)
    if side == "mine":
        return None
    known = effects.command_of(character, effect.step).__dict__["arguments"].checks
    step = {**effect.step, **{key: value for key, value in choices.items() if key in known}}
    effect, rolled = effect._replace(step=step), RecordedDice(dice)
    merged, _ = _merged_step(character, effect, "table")
    effects.run_effect(character, merged, DiceByPurpose(effect.rolls, rolled))
    if not rolled.rolls:
        return effect
    # The player has seen these dice fall, so what they say stands.
    return effect._replace(rolls=(*effect.rolls, *rolled.rolls), ending="mine")


def predicted_effect(character: Character, effect: Effect, question: Question) -> Effect | None:
    """What the table assumes until it hears the player's answer."""
    if question.kind in ("die", "choice"):
        return effect._replace(ending="table")
    try:
        return answered(
            character, effect, question, question.default, ExtremeDice(highest=False), {}
        )
    except STOPS:
        return None
