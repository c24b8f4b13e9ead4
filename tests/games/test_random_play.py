"""What holds after any sequence of commands."""

import json
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wherewithal
from games.players import fatigue, gear
from games.strategies import steps
from wherewithal.dice import Faces, RandomDice, RefusedError, seeded
from wherewithal.games import TITLES, NeedsChoiceError, rules
from wherewithal.games.kodranni import making
from wherewithal.schema import dump, load
from wherewithal.text.words import kind_of

# Sheets at an edge, which random play would seldom reach from a new one.
EDGES = {
    "meteor": [
        {"resolve": 1, "hp": 1, "items": gear(3, bulky=True) + gear(2) + fatigue(1)},
        {
            "undefined_skills": 2,
            "items": gear(2, uses=2) + gear(2, kind="augmentation", chargeable=True),
        },
        {"resolve": 0, "deprived": True, "items": gear(1) + fatigue(9)},
        {"house_full_slots_drain_hp": True, "items": gear(4, kind="augmentation") + gear(5)},
        {"opponent": True, "resolve": 1, "attacks": [{"name": "Slash", "dice": [6, 8]}]},
    ],
    "kodranni": [
        {"exertion": 1, "dying": True, "harm": {"fog": 3}},
        {"skills": {"Slash": {"rating": 2, "practice": 71}}, "echoes": [{"title": "Move"}]},
        {"opponent": {"harm": 1}},
    ],
    "meat-space": [{"strain": 40, "performed": ["Move"], "house_d20": True, "action_points": 9}],
}
every_game = pytest.mark.parametrize("game", TITLES)


def aimed(step, sheet, chance):
    """Point a step at what the sheet holds, or nearly every one would be refused."""
    held = dump(sheet)
    ids = [item["id"] for item in held.get("items", []) if isinstance(item, dict)]
    choices = {
        **dict.fromkeys(["item", "other", "drop"], ids),
        "echo": [echo["title"] for echo in held.get("echoes", [])],
        "ability": [ability["name"] for ability in held.get("abilities", [])],
        "skill": ["Slash", "Archery"],
        "exertion": [0, 1, 1, 2],
    }
    return {
        key: chance.choice(choices[key]) if choices.get(key) and chance.random() < 0.9 else value
        for key, value in step.items()
    }


@st.composite
def scripts(draw, game):
    """A script with its dice written in: mostly those that the rules ask for, sometimes not."""
    # Hypothesis favours the first choices of a list; a seeded generator reaches every command.
    chance, commands = Random(draw(st.integers())), rules(game).commands
    start = chance.choice([{}, rules(game).sample, *EDGES.get(game, ())])
    sheet, played = load(rules(game).sheet, start), []
    for name in chance.choices(list(commands.by_name), k=draw(st.integers(10, 30))):
        step = aimed(draw(steps(commands, name)), sheet, chance)
        faces = Faces(then=RandomDice(chance))
        with suppress(RefusedError, NeedsChoiceError):
            after = commands.run(sheet, step, faces).sheet
            if chance.random() < 0.1:
                played.append({**step, "dice": chance.choice([[], [21], [*faces.used, 1]])})
            sheet = after
        played.append({**step, "dice": list(faces.used)})
    return {"game": game, "sheet": start, "steps": played}


def check_meteor(sheet):
    for track in ("body", "resolve", "training", "hp"):
        assert 0 <= sheet[track] <= sheet[f"{track}_max"]
    carried = [item for item in sheet["items"] if not item["petty"]]
    slots = [item["zone"] for item in carried for _ in range(1 + item["bulky"])]
    assert sheet["slots_used"] == len(slots) <= 10
    assert slots.count("backpack") <= 6
    assert max(slots.count("body"), slots.count("hands")) <= 2
    assert None not in slots
    assert len({item["id"] for item in sheet["items"]}) == len(sheet["items"])
    assert sheet["hp_effective"] == (0 if len(slots) == 10 else sheet["hp"])
    assert sheet["body"] or sheet["dead"]


def check_kodranni(sheet):
    assert 0 <= sheet["exertion"] <= sheet["exertion_max"]
    assert len(sheet["harm"]) == len(sheet["foundations"]) == 9
    assert all(0 <= points <= 3 for points in sheet["harm"].values())
    assert all(0 <= rating <= 4 for rating in sheet["foundations"].values())
    for skill in sheet["skills"].values():
        assert 0 <= skill["rating"] <= 3
        assert skill["rating"] < 3 or skill["practice"] == 0
    assert min(sheet["food_days"] or 0, sheet["water_days"] or 0) >= 0


def check_meat_space(sheet):
    for track in ("strain", "action_points", "quick_points"):
        now, top = sheet[track], sheet[f"{track}_max"]
        assert now is top is None or 0 <= now <= top
    assert 4 <= sheet["next_exhaustion_die"] <= (20 if sheet["house_d20"] else 12)
    assert len(set(sheet["conditions"])) == len(sheet["conditions"])


CHECKS = {"meteor": check_meteor, "kodranni": check_kodranni, "meat-space": check_meat_space}


@every_game
@given(data=st.data())
def test_no_value_leaves_its_range_and_a_step_that_is_not_done_changes_nothing(game, data):
    script = data.draw(scripts(game))
    start = {"sheet": dump(load(rules(game).sheet, script["sheet"]))}
    for before, entry in pairwise([start, *wherewithal.run(script)]):
        if game in CHECKS:
            CHECKS[game](entry["sheet"])
        assert entry["status"] == "done" or entry["sheet"] == before["sheet"]
        assert entry["message"].endswith((".", "!", "?"))
        assert "None" not in entry["message"]


@every_game
@given(data=st.data())
def test_a_returned_sheet_plays_on_identically(game, data):
    script = data.draw(scripts(game))
    entries = wherewithal.run(script)
    cut = data.draw(st.integers(1, len(entries) - 1))
    saved = json.loads(json.dumps(entries[cut - 1]["sheet"]))
    assert (
        wherewithal.run({**script, "sheet": saved, "steps": script["steps"][cut:]}) == entries[cut:]
    )


@every_game
@given(data=st.data())
def test_a_brief_dump_loads_as_the_same_sheet_and_no_command_alters_the_sheet_it_was_given(
    game, data
):
    script = data.draw(scripts(game))
    sheet = load(rules(game).sheet, script["sheet"])
    for step in script["steps"]:
        command = {key: value for key, value in step.items() if key != "dice"}
        given_sheet, snapshot = sheet, dump(sheet)
        with suppress(RefusedError, NeedsChoiceError):
            sheet = rules(game).commands.run(sheet, command, seeded(0)).sheet
        assert dump(given_sheet) == snapshot
        assert load(type(sheet), json.loads(json.dumps(dump(sheet, brief=True)))) == sheet


@given(st.lists(steps(making.COMMANDS), max_size=30))
def test_a_kodranni_draft_stays_within_budget_and_always_makes_a_sheet(played):
    draft = making.Draft()
    for step in played:
        try:
            draft = making.COMMANDS.run(draft, step, seeded(0)).sheet
        except RefusedError:
            continue
        assert min(draft.foundation_points, draft.skill_points) >= 0
        assert load(making.Draft, dump(draft, brief=True)) == draft
        check_kodranni(dump(draft.sheet))


class WordedDice:
    def __init__(self):
        self.dice = seeded(0)

    def roll(self, sides, purpose):
        assert kind_of(purpose), purpose
        return self.dice.roll(sides, purpose)


def check_kinds(commands, sheet, played):
    dice = WordedDice()
    for step in played:
        try:
            outcome = commands.run(sheet, {key: step[key] for key in step if key != "dice"}, dice)
        except (RefusedError, NeedsChoiceError) as stop:
            told = [stop]
        else:
            sheet, told = outcome.sheet, [outcome, *outcome.events]
        for each in told:
            assert each.kind, each
            if each.kind == "does_not_fit":
                assert kind_of(each.values["problem"]), each


@every_game
@given(data=st.data())
def test_every_headline_event_refusal_and_purpose_of_a_die_has_a_kind(game, data):
    script = data.draw(scripts(game))
    check_kinds(rules(game).commands, load(rules(game).sheet, script["sheet"]), script["steps"])


@given(st.lists(steps(making.COMMANDS), max_size=30))
def test_all_that_a_kodranni_draft_says_has_a_kind(played):
    check_kinds(making.COMMANDS, making.Draft(), played)
