"""Compares two versions of the community, to give a result its chips and its turning points."""

from collections.abc import Sequence

from wherewithal.engine.changes import Change, Changes, moved, turning_point
from wherewithal.games.kodranni.campaign import FORTUNE_NAMES, FORTUNES, Campaign
from wherewithal.games.kodranni.lists import among
from wherewithal.text.words import phrase, sentence


@phrase
def now_routed(side: str) -> str:
    return f"Rout: {side}"


@phrase
def tide_is_over() -> str:
    return "No roll moves the Tide now."


@phrase
def after_rout() -> str:
    return f"{tide_is_over()} End it, or step it back."


def _tide(was: Campaign, now: Campaign) -> Changes:
    if was.tide and now.tide:
        yield from moved(sentence("the_tide", "Tide"), was.tide.marker, now.tide.marker, better=0)
        if now.tide.routed and not was.tide.routed:
            yield turning_point(now_routed(now.tide.routed), after_rout())


@phrase
def now_ruler() -> str:
    return "Ruler"


@phrase
def after_crowning() -> str:
    return "They stand above every tier, on every axis."


@phrase
def now_ranked(tier: str, axis: str) -> str:
    return f"{tier.title()} in {axis}"


@phrase
def after_ranking(axis: str) -> str:
    return f"In {axis}, a lead in tiers protects against mental and social Harm."


def _ranks(was: Campaign, now: Campaign) -> Changes:
    # After a person or an axis is renamed, their ranks look new, but they are no turning point.
    left = [each for each in was.people if not among(now.people, each)]
    if (left and len(was.people) == len(now.people)) or not set(was.axes) <= set(now.axes):
        return
    if now.ruler and not was.is_ruler(now.ruler):
        yield turning_point(now_ruler(), after_crowning(), "good")._replace(name=now.ruler)
    for person, held in now.ranks.items():
        for axis, rank in held.items():
            if (old := was.ranks_of(person).get(axis)) != rank:
                is_lower = now.height(person, axis) < was.height(person, axis)
                has_fallen = rank == "outcast" or (old is not None and is_lower)
                title, advice = now_ranked(rank, axis), after_ranking(axis)
                point = turning_point(title, advice, "bad" if has_fallen else "good")
                yield point._replace(name=person)


@phrase
def now_told() -> str:
    return "New Myth"


@phrase
def after_myth(faded: Sequence[str]) -> str:
    return "The community lives by it from now on." + "".join(
        f" “{title}” fades." for title in faded
    )


def _myths(was: Campaign, now: Campaign) -> Changes:
    """A player's device knows only the active ones, so a new one need not lengthen the list."""
    titles = [myth.title for myth in now.myths]
    if was.myths and was.myths[0].title in titles:
        new = titles[: titles.index(was.myths[0].title)]
    else:
        new = titles[: max(0, len(titles) - len(was.myths))]
    faded = [myth.title for myth in was.active_myths if myth not in now.active_myths]
    for title in new:
        yield turning_point(now_told(), after_myth(faded), "good")._replace(name=title)


def changes(was: Campaign, now: Campaign) -> Changes:
    yield from _tide(was, now)
    if was.myths != now.myths:
        yield from _myths(was, now)
    if (was.ranks, was.ruler) != (now.ranks, now.ruler):
        yield from _ranks(was, now)
    for name in FORTUNES:
        if (old := was.fortunes[name]) != (new := now.fortunes[name]):
            words = FORTUNE_NAMES[old], FORTUNE_NAMES[new]
            yield Change(name.title(), "good" if new > old else "bad", *words)
