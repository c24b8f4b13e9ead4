"""What a result shows of a sheet's changes, and which of them are turning points."""

from wherewithal.engine.changes import Change, Changes, afflicted, moved
from wherewithal.games.core import phrase, sentence
from wherewithal.games.meat_space.sheet import CONDITIONS, POINTS, Sheet, stops_abilities

# As in an Ability's cost. The whole words would wrap in a chip.
_SHORT_LABELS = {"action_points": "AP", "quick_points": "Quick"}


@phrase
def after_condition(stops: bool) -> str:
    return "No Ability can be performed." if stops else "The GM says what that allows."


def _condition_changes(was: Sheet, now: Sheet) -> Changes:
    for condition in CONDITIONS:
        title = condition.title()
        yield from afflicted(
            sentence("now_suffering", title, condition=condition),
            sentence("condition_gone", f"{title} cleared", condition=condition),
            condition in was.conditions,
            condition in now.conditions,
            after_condition(stops=stops_abilities(condition)),
        )


def changes(was: Sheet, now: Sheet) -> Changes:
    if was.conditions != now.conditions:
        yield from _condition_changes(was, now)
    yield from moved(sentence("strain", "Strain"), was.strain, now.strain)
    for points in POINTS:
        yield from moved(
            _SHORT_LABELS[points], getattr(was, points), getattr(now, points), better=0
        )
    old, new = was.next_exhaustion_die, now.next_exhaustion_die
    # When a Turn ends, the die stays as it was last rolled. Only the upgrade that was due lapses.
    has_lapsed = new < old and was.exhaustion_die == now.exhaustion_die
    if old != new and not has_lapsed:
        label = sentence("next_die", "Next die")
        yield Change(label, "bad" if new > old else "good", f"d{old}", f"d{new}")
