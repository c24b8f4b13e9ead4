"""Compares a sheet before and after a move, for the chips and turning points of its result."""

from wherewithal.engine.changes import Change, Changes, afflicted, gained, moved, turning_point
from wherewithal.games.meteor.labels import FATIGUE, label
from wherewithal.games.meteor.saves.panic import after_panic, now_panicking
from wherewithal.games.meteor.saves.tracks import Track
from wherewithal.games.meteor.sheet import ABILITIES, Sheet
from wherewithal.text.words import phrase, sentence

_TRACKS: tuple[Track, ...] = ("hp", *ABILITIES)


@phrase
def now_dead(is_detachment: bool) -> str:
    return "Destroyed" if is_detachment else "Dead"


@phrase
def after_death(is_opponent: bool) -> str:
    return after_leaving() if is_opponent else "They act no more. Undo takes it back."


@phrase
def now_back() -> str:
    return "Back in the fight"


@phrase
def after_leaving() -> str:
    return "Out of the fight."


@phrase
def after_critical() -> str:
    return "Can only crawl, and dies within an hour unless treated."


def _state_changes(was: Sheet, now: Sheet) -> Changes:
    if now.dead:
        if not was.dead:
            yield turning_point(now_dead(now.detachment), after_death(now.opponent))
        return
    if was.dead:
        yield Change(sentence("now_alive", "Alive again"), "good")
    if now.detachment:
        begins = sentence("now_routed", "Routed")
        yield from afflicted(begins, now_back(), was.critical, now.critical, after_leaving())
    elif was.critical != now.critical:
        begins = sentence("now_critical", "Critical Damage")
        ends = sentence("critical_gone", "No more Critical Damage")
        yield from afflicted(begins, ends, was.critical, now.critical, after_critical())
    if was.fled != now.fled:
        begins = sentence("now_fled", "Fled")
        yield from afflicted(begins, now_back(), was.fled, now.fled, after_leaving())
    yield from _panic(was, now)


def _panic(was: Sheet, now: Sheet) -> Changes:
    old, new = was.panic, now.panic
    if old == new:
        return
    if not new:
        yield Change(sentence("panic_gone", "The Panic is over"), "good")
    elif old and old.response == new.response and new.rounds < old.rounds:
        name = sentence("panic_rounds", "Rounds of Panic")
        yield from moved(name, old.rounds, new.rounds, better=-1)
    else:
        yield turning_point(now_panicking(new.response), after_panic(new.rounds))


def _tracks(was: Sheet, now: Sheet) -> Changes:
    for track in _TRACKS:
        values = (was.score(track), now.score(track))
        if track == "hp":
            values = (was.hp_effective, now.hp_effective)
        # A value that has only followed its maximum needs no chip of its own.
        if values != (was.maximum(track), now.maximum(track)):
            yield from moved(label(track), *values)
    for track in _TRACKS:
        if was.maximum(track) != now.maximum(track):
            name = sentence("maximum_of", f"Max {label(track)}", track=track)
            yield from moved(name, was.maximum(track), now.maximum(track))


def changes(was: Sheet, now: Sheet) -> Changes:
    """A chip has the same words as the sentence for that fact, so a result shows only the chip."""
    yield from _state_changes(was, now)
    yield from _tracks(was, now)
    yield from moved(label("armor"), was.armor_effective, now.armor_effective)
    if now.fatigue < was.fatigue:
        yield Change(f"{was.fatigue - now.fatigue} {FATIGUE} cleared", "good")
    else:
        yield from gained(FATIGUE, was.fatigue, now.fatigue, better=-1)
    gear_before, gear_now = was.slots_used - was.fatigue, now.slots_used - now.fatigue
    if gear_before != gear_now:
        name = sentence("slots_in_use", "Slots used")
        yield from moved(name, was.slots_used, now.slots_used, better=0)
    yield from moved(label("money"), was.money, now.money)
    name = sentence("blank_skill", "Undefined Skill")
    yield from gained(name, was.undefined_skills, now.undefined_skills, better=0)
    if was.deprived != now.deprived:
        begins = sentence("now_deprived", "Deprived")
        ends = sentence("deprived_gone", "Not deprived")
        yield from afflicted(begins, ends, was.deprived, now.deprived)
