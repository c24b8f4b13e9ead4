"""A walk over every button of every page and dialog, from sheets in calm and in dire states."""

import json
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from driver import Store, Tab, message_of, place_of, seated
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.seats import set_opponent
from wherewithal.games import TITLES, rules
from wherewithal.games.kodranni.making import roll_birth_omen, roll_guiding_hand
from wherewithal.games.kodranni.party import Myth, add_myth, place
from wherewithal.games.meteor import Attack
from wherewithal.games.meteor.party import damage, report_attack, stash_gear
from wherewithal.store import histories, recovery
from wherewithal.store.storage import MOVE
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.taps import do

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
    "dead-meteor": ("meteor", {"dead": True, "items": [{"name": "Rope"}]}),
    "dead-kodranni": ("kodranni", {"dead": True, "echoes": [{"title": "Mend the weir"}]}),
}
PAGES = [
    "",
    "table",
    "table&page=community",
    "table&page=gear",
    "table&opponent=foe-meteor",
    "table&page=roster",
    "table&page=notes",
    "table&page=weighing",
    "make",
    "builder",
    "blank=kodranni",
    "share=1.cut",
    "character=missing",
    *(f"character={name}" for name in STATES),
]
DEPTH = 4
# These are drawn only for a weapon, or for an opponent whose game is not settled.
SOMETIMES_HIDDEN = {"paired", "ignores_armor", "blast", "values.game"}


class Walked(NamedTuple):
    # The messages that were sent, from a fresh page.
    path: tuple
    # What the last of them played, and what it raised.
    steps: list
    errors: list
    # The dialog that it left open.
    opened: object
    # What was drawn by mistake, or not drawn.
    slips: list


class Walker(Tab):
    """Records every move that it tries and every error, including those shown at a field."""

    def __init__(self, *args):
        self.steps, self.errors = [], []
        super().__init__(*args)
        make_move, show_at_field = self.dispatcher.move, self.dialogs.show_at_field
        self.dispatcher.move = lambda step, *a, **k: (
            self.steps.append(step) or make_move(step, *a, **k)
        )
        self.dialogs.show_at_field = lambda error: self.errors.append(error) or show_at_field(error)

    def complain(self, error):
        self.errors.append(error)
        super().complain(error)


def slips(tab):
    """Bare numbers among a box's parts, as `0 and element` leaves, and undrawn fields."""
    front = tab.front
    found = [
        f"A stray {part.text()} in {box.tag}.{box.attributes.get('class')}"
        for box in front.css("dialog, form, fieldset, section, header, div, ul, li")
        for part in box.iter(include_text=True)
        if part.tag == "-text" and part.text().isdecimal() and (part.prev or part.next)
    ]
    if opened := tab.dialogs.opened:
        fields = tab.dialogs.form_state(opened.form).form.fields.keys() - SOMETIMES_HIDDEN
        found += [f"No field {name}" for name in fields if not front.css_first(f'[name="{name}"]')]
    return found


def kind_of(action, place):
    """Buttons that differ only in a number or a name need not all be tapped."""
    step, args = action.get("play", {}), action.get("args", {})
    traits = [step.get(key) for key in ("do", "game", "title", "length")]
    traits += [args.get(key) for key in ("label", "setting", "is_swapping", "item", "game")]
    traits += [args.get("name") == "Archery", "axis" in args]
    what = action.get("call"), action.get("open"), json.dumps(traits), tuple(step)
    return *what, place.get("who"), place.get("form"), "guest" in place


def messages_for(button):
    """A submit button's tap comes after typing into each required field that is empty."""
    form = button
    while button.attributes.get("type") == "submit" and form.tag != "form":
        form = form.parent
    empty = [box for box in form.css("input[required]") if not box.attributes.get("value")]
    raws = {"number": "1", "text": "Zoë 🚀"}
    typing = [
        (
            {
                "typed": box.attributes["name"],
                "raw": raws.get(box.attributes["type"], raws["text"]),
            },
            place_of(box),
        )
        for box in empty
    ]
    return (*typing, message_of(button))


@cache
def stored():
    tab = seated("table", {name: Character(name, dict([each])) for name, each in STATES.items()})
    for game in (game for game in TITLES if table_ui(game).opponent):
        tab.tap(
            "Add someone",
            "Add an opponent",
            "Save",
            typed={"values.name": "Foe", "values.game": game},
        )
    tab.tap("Options for Foe", "Keep in the roster")
    # He is on the Diagram before his namesake is seated, so the Diagram offers to join the two.
    tab.tap(do(place, "Wolf", "Faith", "trusted"))
    tab.tap(do(set_opponent, "wolf", Character("Wolf", {"kodranni": {"opponent": {"harm": 1}}})))
    zap = {"name": "Zap", "dice": [6]}
    drone = Character("Drone", {"meteor": {"opponent": True, "attacks": [zap]}})
    tab.tap(*(do(set_opponent, seat, drone) for seat in ("foe-meteor", "wreck")))
    tab.tap(do(report_attack, "calm-meteor", Attack("Torch", (6,)), 4))
    tab.tap(do(damage, "wreck", 99), do(stash_gear, "Flares (3 uses, damp), 90 credits"))
    tab.tap(do(add_myth, Myth("The flood", tier_step=1)))
    tab.at("make").page.keep()
    tab.tap("Add a mark", "Add the mark")
    tab.at("table&page=weighing").tap("Make new", "Begin", typed={"names": ["Orm", "Tove"]})
    for name in ("Orm", "Tove"):
        who = next(each.id for each in tab.repo.summaries() if each.name == name)
        for roll in (roll_birth_omen, roll_guiding_hand):
            tab.attempt(do(roll).by(who), (1,))
    tab.tap("Accept a claim about Orm", "Accept")
    return {key: text for key, text in tab.store.texts.items() if not key.startswith(MOVE)}


_read_record, _read_history = cache(recovery.read_record), cache(histories.read_history)


def _own_copy(value):
    """A record or a history. What is in its lists and sets never changes, so that is shared."""
    own = copy(value)
    vars(own).update({k: copy(v) for k, v in vars(value).items() if type(v) in (list, set)})
    return own


@contextmanager
def reading_once():
    """Every path starts a new tab on the same texts, and parsing them is most of its cost."""
    with (
        patch.object(recovery, "read_record", lambda *args: _own_copy(_read_record(*args))),
        patch.object(histories, "read_history", lambda *args: _own_copy(_read_history(*args))),
    ):
        yield


@cache
@reading_once()
def walk(fragment):
    """Returns each sequence of taps that can be made from a page, up to `DEPTH` long."""
    seen, walked, paths = set(), [], [((), 0)]
    for path, depth in paths:
        tab = Walker(fragment, Store(stored()))
        for message in path:
            tab.steps, tab.errors = [], []
            tab.handle(*message)
        buttons = tab.buttons()
        if path:
            walked.append(Walked(path, tab.steps, tab.errors, tab.dialogs.opened, slips(tab)))
        if depth < DEPTH and tab.fragment == fragment:
            for button in buttons:
                if (kind := kind_of(*message_of(button))) not in seen:
                    seen.add(kind)
                    paths.append(((*path, *messages_for(button)), depth + 1))
    return walked
