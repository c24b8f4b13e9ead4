"""Compares two versions of a sheet, to give a result its chips and its turning points."""

from wherewithal.engine.changes import Change, Changes, afflicted, gained, moved, turning_point
from wherewithal.games.kodranni.rolls.pool import from_exertion
from wherewithal.games.kodranni.sheet import SHEET_LABELS, TOP_RATING, Sheet, Skill
from wherewithal.text.words import phrase, sentence


@phrase
def after_death() -> str:
    return "They roll no more. Undo takes it back."


@phrase
def now_dying() -> str:
    return "Dying"


@phrase
def after_dying(exertion: int) -> str:
    if exertion:
        return "Every roll needs Exertion, and an empty pool is death."
    return "With no Exertion there is no roll: the Storyteller decides."


@phrase
def dying_gone() -> str:
    return "Stable"


def _fate(was: Sheet, now: Sheet) -> Changes:
    if now.dead and not was.dead:
        yield turning_point(sentence("now_dead", "Dead"), after_death())
    elif was.dead and not now.dead:
        yield Change(sentence("now_alive", "Alive again"), "good")
    elif was.dying != now.dying:
        advice = after_dying(0 if now.opponent else now.exertion)
        yield from afflicted(now_dying(), dying_gone(), was.dying, now.dying, advice)


@phrase
def now_rated(skill: str, rating: int) -> str:
    return f"{skill} rises to {rating}"


@phrase
def after_rising(skill: str, is_top: bool) -> str:
    mastered = ", and is mastered" if is_top else ""
    return f"{skill} adds one more die from the next roll{mastered}."


@phrase
def practice_in(skill: str) -> str:
    return f"{skill} Practice"


def _skill(name: str, was: Skill, now: Skill) -> Changes:
    # Rising spends the Practice that earned it. A rating that is only typed in spends none.
    if now.rating > was.rating and now.practice != was.practice:
        advice = after_rising(name, is_top=now.rating == TOP_RATING)
        yield turning_point(now_rated(name, now.rating), advice, "good")
    elif now.rating != was.rating:
        yield from moved(name, was.rating, now.rating)
    else:
        yield from gained(practice_in(name), was.practice, now.practice)


@phrase
def harm_taken() -> str:
    return "Harm"


@phrase
def weight_of_echoes() -> str:
    return "Echo weight"


def changes(was: Sheet, now: Sheet) -> Changes:
    yield from _fate(was, now)
    yield from moved(from_exertion(), was.exertion, now.exertion)
    for track in now.harm:
        yield from moved(track.title(), was.harm[track], now.harm[track], better=-1)
    if was.opponent and now.opponent:
        yield from moved(harm_taken(), was.opponent.harm, now.opponent.harm, better=-1)
    for name in now.foundations:
        yield from moved(name.title(), was.foundations[name], now.foundations[name])
    for skill, state in now.skills.items():
        if (old := was.skills.get(skill) or Skill()) != state:
            yield from _skill(skill, old, state)
    yield from moved(weight_of_echoes(), was.echo_weight, now.echo_weight, better=0)
    yield from moved(SHEET_LABELS["food_days"], was.food_days, now.food_days)
    yield from moved(SHEET_LABELS["water_days"], was.water_days, now.water_days)
