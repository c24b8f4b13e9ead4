"""A walk over every button of every page and dialog, from sheets in calm and in dire states."""

from functools import cache

from app.tapping import Screen, message_of, with_characters
from hosting import FakeHost
from wherewithal.games import TITLES, rules

CALM = {game: rules(game).sample for game in TITLES}
DIRE = {
    "meteor": {
        "resolve": 0,
        "resolve_max": 9,
        "panic": {"response": "fight", "rounds": 2},
        "critical": True,
        "deprived": True,
        "undefined_skills": 1,
        "items": [{"name": f"Crate {n}", "bulky": True} for n in range(5)],
    },
    "kodranni": {"dying": True, "harm": {"bleeding": 3, "fog": 1}, "exertion": 1, "food_days": 0},
    "meat-space": {"strain": 0, "strain_max": 5, "conditions": ["downed"], "action_points": 2},
}
STATES = {
    **{f"calm-{game}": (game, sheet) for game, sheet in CALM.items()},
    **{f"dire-{game}": (game, sheet) for game, sheet in DIRE.items()},
    "dead-meteor": ("meteor", {"dead": True}),
    "dead-kodranni": ("kodranni", {"dead": True}),
}
PAGES = [
    "",
    "table",
    "make",
    "builder",
    "share=1.cut",
    "character=missing",
    *(f"character={name}" for name in STATES),
]
DEPTH = 4


def kind_of(message):
    """Buttons that differ only in a number or a name need not all be tapped."""
    action, _, place = message
    telling = ("do", "ui", "dialog", "topic", "title", "setting", "length", "swapping")
    target = action.get("item") if action.get("ui") == "pick" else None
    return (*map(action.get, telling), target, tuple(action), place.get("who"), place.get("game"))


@cache
def stored():
    return with_characters("", **STATES).host.storage.texts


@cache
def walk(fragment):
    """Each run of taps that can be made from a page, with what the app then said."""
    start = stored()
    seen, taps, paths = set(), [], [()]
    for path in paths:
        screen = Screen(fragment, host := FakeHost())
        host.storage.texts.update(start)
        screen.app.go(fragment)
        for message in path:
            screen.app.handle(*message)
        buttons = screen.buttons()
        if path:
            taps.append((path, screen.app.notice))
        if len(path) < DEPTH and screen.app.fragment == fragment:
            for message in map(message_of, buttons):
                if kind_of(message) not in seen:
                    seen.add(kind_of(message))
                    paths.append((*path, message))
    return taps
