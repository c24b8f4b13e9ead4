"""Every button of every page and dialog is tapped, from sheets in calm and in dire states."""

from functools import cache

import pytest

from app.tapping import FakeHost, Screen, message_of, with_characters
from wherewithal.games import TITLES, rules
from wherewithal.games.kodranni import making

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
PAGES = ["", "table", "make", "character=missing", *(f"character={name}" for name in STATES)]
DEPTH = 4


def kind_of(message):
    """Buttons that differ only in a number or a name need not all be tapped."""
    action, _, place = message
    telling = ("do", "ui", "dialog", "topic", "title", "setting", "length", "swapping")
    target = action.get("item") if action.get("ui") == "pick" else None
    return (*map(action.get, telling), target, tuple(action), place.get("who"), place.get("game"))


@cache
def walk(fragment):
    """Each tap that can be reached from a page, with what the app then said."""
    start = with_characters(fragment, **STATES).host.storage.texts
    seen, taps, paths = set(), [], [()]
    for path in paths:
        screen = Screen(fragment, host := FakeHost())
        host.storage.texts.update(start)
        screen.app.go(fragment)
        for message in path:
            screen.app.handle(*message)
        buttons = screen.buttons()
        if path:
            taps.append((path[-1][0], screen.app.notice))
        if len(path) < DEPTH and screen.app.fragment == fragment:
            for message in map(message_of, buttons):
                if kind_of(message) not in seen:
                    seen.add(kind_of(message))
                    paths.append((*path, message))
    return taps


@pytest.mark.parametrize("fragment", PAGES)
def test_no_button_leads_to_an_unexpected_error(fragment):
    taps = walk(fragment)
    assert taps
    assert not [tap for tap in taps if tap[1] and "Something went wrong" in tap[1].text]


def commands_sent(*fragments):
    actions = [action for fragment in fragments for action, _ in walk(fragment)]
    steps = [step for each in actions for step in (each, each.get("first"), each.get("then"))]
    return {step["do"] for step in steps if step and "do" in step}


@pytest.mark.parametrize("game", TITLES)
def test_every_command_of_a_game_has_a_button(game):
    sent = commands_sent("", f"character=calm-{game}", f"character=dire-{game}")
    assert not rules(game).commands.by_name.keys() - sent


def test_every_step_of_making_a_character_has_a_button():
    assert not making.COMMANDS.by_name.keys() - commands_sent("make")
