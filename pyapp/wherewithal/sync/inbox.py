"""Applies the table's moves to a character in order: on the phone, and as the table's forecast."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from wherewithal.dice import Dice, RefusedError
from wherewithal.engine import patch as patches
from wherewithal.engine.effects import Effect
from wherewithal.engine.log import Entry, Strike, new_entry
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import id_sequence, with_derived_ids, with_new_ids
from wherewithal.engine.outcome import STOPS, Event, NothingToDoError, Outcome
from wherewithal.engine.patch import ConflictError, Patch
from wherewithal.engine.summary import own_changes
from wherewithal.engine.visibility import public_copy, with_private_parts
from wherewithal.schema import InvalidError, Json, checker, dump
from wherewithal.store.migrations import edits_2
from wherewithal.sync import effects, questions, things
from wherewithal.sync.protocol import TableMove, Transfer, load_known
from wherewithal.sync.questions import Question, Side

# Begins the id of an entry that the table made, which need not be told back to it.
FROM_THE_TABLE = "~"
FROM_THE_GM = "From the GM: "
_KEPT_PATCHES = 40
_read_patch = checker(Patch)
_NO_LONGER_FITS = "The sheet has changed since, so this no longer fits."


def entry_id(move_key: str) -> str:
    return (FROM_THE_TABLE + move_key)[:24]


@dataclass
class Inbox:
    """One character and the moves that are still to be applied to them. It changes as they are."""

    character: Character
    moves: list[TableMove]
    # The marks of the player's own play: see `state.play_marks`.
    played: str
    turn_played: str
    # The gifts that they have taken part in, oldest first.
    gifts: list[Transfer]
    # What earlier moves did, as the JSON of patches by key.
    done: Json = field(default_factory=dict)
    # The moves that have been dealt with, and what they add to the log.
    finished: list[TableMove] = field(default_factory=list)
    log: list[Entry | Strike] = field(default_factory=list)

    def run(self) -> Question | None:
        """Applies moves until one needs the player, and gives that question."""
        self.moves = _without_cancelled(self.moves)
        if copy := self._copy():
            if copy.as_of != self.played:
                text = "The GM has made many changes, and you have changed your sheet too."
                return Question("copy", text, "The table's sheet", "Your sheet")
            self._take_copy(copy)
        while self.moves:
            try:
                self._apply(self.moves[0])
            except Question as question:
                return question
            self.finished.append(self.moves.pop(0))
        return None

    def run_with_defaults(self) -> None:
        """What the table shows until it hears the player's answers."""
        while question := self.run():
            if question.effect is not None:
                character, effect = self._asked_about(question.effect)
                self._replace_effect(
                    question.effect, questions.predicted_effect(character, effect, question)
                )
            else:
                self._answer_move(question, "table" if question.kind == "copy" else "mine")

    def answer(self, question: Question, side: Side, dice: Dice, choices: Json) -> None:
        """Builds the player's answer into the move that asked. `run` then goes on."""
        if question.effect is None:
            if side == "table" and question.kind != "copy":
                raise RefusedError(question.text)
            self._answer_move(question, side)
        else:
            character, effect = self._asked_about(question.effect)
            answered = questions.answered(character, effect, question, side, dice, choices)
            self._replace_effect(question.effect, answered)
        if question.kind != "copy" and (difference := _difference(question, side)):
            self.moves[0] = replace(self.moves[0], difference=difference[:1_000])

    def _answer_move(self, question: Question, side: Side) -> None:
        move = self.moves[0]
        if question.kind == "copy" and (copy := self._copy()):
            if side == "table":
                self._take_copy(copy)
            else:
                kept = replace(_blank(copy), difference="Kept their own sheet.", at=copy.at)
                self.moves[self.moves.index(copy)] = replace(kept, headline=copy.headline)
        elif move.transfer:
            self.moves[0] = replace(move, transfer=replace(move.transfer, kind="declined"))
        else:
            self.moves[0] = replace(move, undoes="", patch=())

    def _asked_about(self, index: int) -> tuple[Character, Effect]:
        """One of the first move's effects, and the character as that effect meets them."""
        move = self.moves[0]
        character, _ = self._after_effects(replace(move, effects=move.effects[:index]))
        return character, move.effects[index]

    def _replace_effect(self, index: int, effect: Effect | None) -> None:
        kept = list(self.moves[0].effects)
        kept[index : index + 1] = [effect] if effect else []
        self.moves[0] = replace(self.moves[0], effects=tuple(kept))

    def _apply(self, move: TableMove) -> None:
        if move.asks:
            # A roll that is asked for waits apart, so that it holds no later move back.
            return
        if move.is_turn and move.as_of != self.turn_played:
            # It did nothing here, and nor must its undo.
            self._remember(move.key, ())
            return
        before, outcomes = self.character, list[Outcome[Character, Any]]()
        if move.transfer:
            if not (transfer := self._transferred(move.transfer)):
                return
            move = replace(move, events=things.what_became_of(transfer), transfer=transfer)
        else:
            after, outcomes = self._after_effects(move)
            uids = chain(move.uids, id_sequence(move.key))
            self.character = with_new_ids(after, before, uids)
            if move != _blank(move):
                self._remember(move.key, patches.difference(before, self.character))
        self._log(move, before, outcomes)

    def _after_effects(self, move: TableMove) -> tuple[Character, list[Outcome[Character, Any]]]:
        character, outcomes = self._after_undo(move), list[Outcome[Character, Any]]()
        if move.is_partial and move.undoes and move.undoes not in self.done:
            # The table's patch has left the rest of that move in place.
            return character, outcomes
        for index, effect in enumerate(move.effects):
            try:
                outcomes.append(_try_effect(character, effect))
            except Question as question:
                question.effect = index
                raise
            character = outcomes[-1].sheet
        return character, outcomes

    def _after_undo(self, move: TableMove) -> Character:
        patch = move.patch
        if move.undoes in self.done:
            with suppress(InvalidError):
                patch = patches.inverse(_read_patch(self.done[move.undoes]))
        if not patch:
            return self.character
        try:
            # A table's patch can reach only what the table may see.
            after = patches.applied(public_copy(self.character), patch)
        except ConflictError:
            raise Question("refused", _NO_LONGER_FITS) from None
        return with_private_parts(with_derived_ids(after, move.key), self.character)

    def _remember(self, key: str, patch: Patch) -> None:
        done = {**self.done, key: dump(patch, brief=True)}
        self.done = dict(list(done.items())[-_KEPT_PATCHES:])

    def _transferred(self, transfer: Transfer) -> Transfer | None:
        """Gives what really changed hands, or None if it did so before."""
        if transfer.key in {each.key for each in self.gifts}:
            return None
        transfer = replace(transfer, is_unreported=False)
        try:
            if transfer.kind == "got":
                self.character = things.put_on(self.character, transfer)
            elif transfer.kind == "gave":
                self.character, transfer = things.taken_from(self.character, transfer)
        except STOPS as refusal:
            if transfer.is_outgoing:
                transfer = replace(transfer, kind="missing")
            elif not isinstance(refusal, NothingToDoError):
                raise questions.refused(refusal, "gift") from None
        self.gifts.append(transfer)
        return transfer

    def _copy(self) -> TableMove | None:
        return next((move for move in reversed(self.moves) if move.copy), None)

    def _take_copy(self, copy: TableMove) -> None:
        """The copy already reflects the moves before it, gifts included."""
        before, known = self.character, [each.key for each in self.gifts]
        self.character = with_private_parts(load_known(Character, copy.copy), before)
        since = (
            self.gifts[known.index(copy.last_gift) + 1 :] if copy.last_gift in known else self.gifts
        )
        for gift in since:
            if gift.by_player:
                with suppress(*STOPS):
                    self.character, _ = things.taken_from(self.character, gift)
        count = self.moves.index(copy) + 1
        for move in self.moves[:count]:
            if move.transfer and move.transfer.key not in known:
                self.gifts.append(move.transfer)
        self.finished += self.moves[:count]
        self.moves, self.done = self.moves[count:], {}
        self._log(copy, before, [])

    def _log(
        self, move: TableMove, before: Character, outcomes: Sequence[Outcome[Any, Any]]
    ) -> None:
        after = self.character
        if move.undoes and not move.effects:
            self.log.append(Strike(entry_id(move.undoes), undone=True))
        if not move.headline and after == before and not move.difference:
            return
        own_events = [event for outcome in outcomes for event in outcome.events]
        headline = move.headline or next((o.headline for o in outcomes if o.headline), "Changed")
        changes = own_changes(before, after)
        if move.difference:
            # It is the player's own entry, so the table's log gets it too.
            events = [Event(move.difference), *own_events]
            self.log.append(new_entry(f"Ended differently: {headline}", events, "", changes))
            return
        events = list(move.events) if move.headline or move.is_turn else own_events
        if move.headline and own_events and not _ended_alike(move.effects, after):
            # The sheet's own numbers come first, since a folded result shows only its start.
            here = " ".join(["On this sheet:", *(each.words for each in own_events)])
            events = [Event(here), Event("The GM's copy lacked your changes, and had:"), *events]
        replaces = entry_id(move.undoes) if move.undoes and move.effects else ""
        about = {"id": entry_id(move.key), "at": move.at, "replaces": replaces}
        self.log.append(new_entry(FROM_THE_GM + headline, events, move.tone, changes, **about))


def _try_effect(character: Character, effect: Effect) -> Outcome[Character, Any]:
    if effect.step.get("do") != edits_2.COMMAND:
        return questions.try_effect(character, effect)
    try:
        return Outcome(edits_2.applied(character, effect.step), "")
    except ConflictError:
        raise Question("refused", _NO_LONGER_FITS) from None


def _ended_alike(applied: Iterable[Effect], after: Character) -> bool:
    """Whether the numbers in the table's entry are this sheet's too."""
    last = {effects.game_of_step(each.step): each for each in applied if each.left}
    return all(effects.as_at_the_table(after, after, each) == after for each in last.values())


def _difference(question: Question, side: Side) -> str:
    """What the table is told, where an answer makes a move end otherwise than it did there."""
    if question.kind == "die" and side == "table":
        return "It needed another roll on the player's sheet."
    if side == "table" or question.kind == "gift":
        return ""
    if question.kind in ("values", "fate"):
        return (
            f"The player kept their own result: {question.mine}. The table had: {question.table}."
        )
    return f"The player left it out. {question.text}".strip()


def _blank(move: TableMove) -> TableMove:
    """A move that does nothing but take its number."""
    return TableMove(move.stream, move.number)


def _without_cancelled(moves: Iterable[TableMove]) -> list[TableMove]:
    """A move that a later one takes back is never applied, so it asks no question."""
    by_key: Mapping[str, TableMove] = {move.key: move for move in moves}
    kept = dict(by_key)
    for key in reversed(list(by_key)):
        move = kept[key]
        if not (earlier := kept.get(move.undoes)) or earlier.key == key:
            continue
        kept[earlier.key] = _blank(earlier)
        if move.effects:
            kept[key] = replace(move, undoes=earlier.undoes, patch=earlier.patch)
        else:
            kept[key] = _blank(move)
    return list(kept.values())
