"""A seat's queue of moves for its phone. It stays short, however long the phone is silent."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from wherewithal.engine.effects import Effect, effect_rules
from wherewithal.engine.model.character import Character
from wherewithal.engine.outcome import STOPS
from wherewithal.engine.visibility import view
from wherewithal.schema import Json, dump
from wherewithal.sync import effects
from wherewithal.sync.inbox import Inbox
from wherewithal.sync.protocol import MAX_QUEUE, TableMove
from wherewithal.sync.state import Merged, Seat

# Older moves keep only their headline, since no message has room for all the working.
_WITH_WORKING = 40
_KEPT_FOR_UNDO = 40


def queued(seat: Seat, move: TableMove, character: Character, source: str = "") -> Seat:
    """`character` is the table's copy after the move, and `source` the id that undo knows it by."""
    last = seat.move(seat.last)
    if last and not seat.is_unsent(last):
        last = None
    if last and (merged := _merged(last, move, character)):
        return with_move(_ready_to_unmerge(seat, last, source), merged)
    if move.is_turn and (shorter := _without_turns_like(seat, move)) != seat:
        # It now stands for the earlier turns too, so an undo must not cancel it.
        seat, source = shorter, ""
    seat = appended(seat, move)
    if source:
        recent = {**seat.recent, source: f"{seat.stream}:{seat.last}"}
        seat = replace(seat, recent=dict(list(recent.items())[-_KEPT_FOR_UNDO:]))
    is_too_long = len(seat.queue) > MAX_QUEUE or (last and last.copy and not move.asks)
    return with_copy(seat, character, move.at) if is_too_long else seat


def _ready_to_unmerge(seat: Seat, last: TableMove, source: str) -> Seat:
    """Undoing one of them must not take back both, so they leave `recent` for `merges`."""
    recent = {key: each for key, each in seat.recent.items() if each != last.key}
    merges = dict(seat.merges)
    if source and last.effects:
        merges |= {key: Merged(last.key) for key in seat.recent if key not in recent}
        merges[source] = Merged(last.key, last.effects)
    return replace(seat, recent=recent, merges=dict(list(merges.items())[-_KEPT_FOR_UNDO:]))


def with_move(seat: Seat, move: TableMove) -> Seat:
    """Puts it in place of the queued move with its number."""
    return replace(seat, queue={**seat.queue, str(move.number): _json(move)})


def _json(move: TableMove) -> object:
    return dump(move, brief=True)


def appended(seat: Seat, move: TableMove) -> Seat:
    number = seat.last + 1
    queue = {**seat.queue, str(number): _json(replace(move, stream=seat.stream, number=number))}
    old = seat.move(number - _WITH_WORKING)
    if old and old.events:
        queue[str(old.number)] = _json(replace(old, events=()))
    return replace(seat, queue=queue, last=number)


def with_copy(seat: Seat, character: Character, at: int) -> Seat:
    """Puts the table's copy of the sheet in place of the queue. Gifts stay: others await them."""
    expected = {each.key: each for each in seat.expected}
    gifts = [
        replace(move, transfer=expected.get(move.transfer.key, move.transfer))
        for move in seat.moves
        if move.transfer
    ]
    copy = TableMove(
        at=at,
        headline="The table's copy of the sheet",
        copy=view(character, "everyone"),
        as_of=seat.played,
        last_gift=seat.last_gift,
    )
    return appended(replace(seat.with_moves(gifts), recent={}, merges={}), copy)


def _without_turns_like(seat: Seat, move: TableMove) -> Seat:
    """Whose turn it is is a state, so only the latest of each kind of turn waits."""
    steps = [effect.step for effect in move.effects]
    undone = {data.get("undoes") for data in seat.queue.values()}

    def is_superseded(data: Json) -> bool:
        # A turn of an earlier stream stays. Only applying it keeps a late update from doing so.
        if not data.get("is_turn") or data.get("stream") != seat.stream:
            return False
        # An undo that finds its turn gone would put back what the table had before that turn.
        if f"{seat.stream}:{data.get('number')}" in undone:
            return False
        return [each[0] for each in data.get("effects", ())] == steps

    queue = {number: data for number, data in seat.queue.items() if not is_superseded(data)}
    return replace(seat, queue=queue)


def _merged(first: TableMove, second: TableMove, character: Character) -> TableMove | None:
    """One move for two in a row that set the same value, or that add to it the same way."""
    if first.headline == second.headline and all(map(_is_only_a_patch, (first, second))):
        # The undo of a run of taps is a move for each tap.
        return _merged_patches(first, second)
    if any(len(m.effects) != 1 or m.undoes or m.patch or m.uids for m in (first, second)):
        return None
    if any(move.tone or any(event.dice for event in move.events) for move in (first, second)):
        # A roll keeps its own entry in the player's log.
        return None
    merged = None
    with suppress(*STOPS):
        merged = _merged_effects(first.effects[0], second.effects[0], character)
    if not merged:
        return None
    return TableMove(first.stream, first.number, second.at, effects=(merged,))


def _is_only_a_patch(move: TableMove) -> bool:
    return bool(move.patch) and not (move.effects or move.undoes)


def _merged_patches(first: TableMove, second: TableMove) -> TableMove | None:
    """One move for two that change the same values, the second from where the first left them."""
    ends = [(edit.path, edit.new, edit.is_counter) for edit in first.patch]
    if ends != [(edit.path, edit.old, edit.is_counter) for edit in second.patch]:
        return None
    pairs = list(zip(first.patch, second.patch, strict=True))
    if not all(one.old and one.new and two.new for one, two in pairs):
        return None
    patch = tuple(one._replace(new=two.new) for one, two in pairs)
    return replace(first, at=second.at, patch=patch)


def _merged_effects(first: Effect, second: Effect, character: Character) -> Effect | None:
    game = effects.game_of_step(second.step)
    if first.rolls or second.rolls or first.step["do"] != second.step["do"]:
        return None
    command = effects.command_of(character, second.step)
    one, two = (effects.arguments_of(character, each.step) for each in (first, second))
    differing = {name for name in one.keys() | two.keys() if one.get(name) != two.get(name)}
    if second.was:
        # Lowering a maximum lowers its value, and raising it again does not bring that back.
        if first.left.keys() - second.left.keys():
            return None
        if differing <= second.was.keys() and _shape(first.was) == _shape(second.was):
            return second._replace(was=first.was, left={**first.left, **second.left})
        return None
    name = effect_rules(game).adds.get(command) if game else None
    # A loss and a gain are not summed, since a value stops at its bounds in between.
    if not name or differing - {name} or one[name] * two[name] <= 0:
        return None
    total = command.__dict__["arguments"].checks[name](one[name] + two[name])
    return second._replace(step={**second.step, name: total}, left={**first.left, **second.left})


def _shape(data: object) -> object:
    """Which values are set."""
    return {key: _shape(part) for key, part in data.items()} if isinstance(data, dict) else None


def is_applied(move: TableMove, applied: Mapping[str, int]) -> bool:
    return move.number <= applied.get(move.stream, 0)


def predicted(
    character: Character, seat: Seat, applied: Mapping[str, int]
) -> tuple[Character, Seat]:
    """What the phone will make of the queue, given its character and the moves that it holds."""
    moves = [move for move in seat.moves if not is_applied(move, applied)]
    inbox = Inbox(character, moves, seat.played, seat.turn_played, list(seat.gifts))
    inbox.run_with_defaults()
    waiting = {move.transfer.key for move in moves if move.transfer}
    expected = tuple(each for each in inbox.gifts[len(seat.gifts) :] if each.key in waiting)
    return inbox.character, replace(seat, expected=expected)


def unsent_count(seat: Seat) -> int:
    """How many changes the player has yet to be sent. One that was undone before that is none."""
    unsent = {
        f"{data.get('stream')}:{number}": data
        for number, data in seat.queue.items()
        if int(number) > seat.sent
    }
    for key in sorted(unsent, key=lambda key: -int(key.rpartition(":")[2])):
        data = unsent.get(key, {})
        if unsent.pop(data.get("undoes", ""), None) and "effects" not in data:
            del unsent[key]
    return len(unsent)
