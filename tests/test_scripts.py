"""The script format, and the worked examples in tests/scripts."""

import copy
import json
from pathlib import Path

import pytest

import wherewithal
from wherewithal.games import TITLES, rules
from wherewithal.script import MAX_STEPS

SCRIPTS = sorted((Path(__file__).parent / "scripts").glob("*.json"))
SAVE = {"do": "save", "ability": "body"}


def cut_to(expected, actual):
    """The part of `actual` that an `expect` speaks of."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(expected[key], actual[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(cut_to, expected, actual))
    return actual


def meteor(*steps, **script):
    return {"game": "meteor", "sheet": {}, "steps": list(steps), **script}


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_each_worked_example_plays_as_it_expects(path):
    script = json.loads(path.read_bytes())
    entries = wherewithal.run(script)
    for number, (step, entry) in enumerate(zip(script["steps"], entries, strict=True)):
        assert cut_to(step["expect"], entry) == step["expect"], f"step {number}: {entry['message']}"


def test_every_shipped_game_has_a_worked_example():
    games = {json.loads(path.read_bytes())["game"] for path in SCRIPTS}
    assert games == {"meteor", "kodranni", "meat-space"}


def test_later_steps_run_whatever_the_status():
    entries = wherewithal.run(meteor(*({**SAVE, "dice": dice} for dice in ([], [21], [1, 2], [1]))))
    assert [entry["status"] for entry in entries] == ["needs_dice", "refused", "refused", "done"]
    assert all(list(entry) == ["status", "message", "result", "sheet"] for entry in entries)


def test_a_seed_makes_rolled_dice_repeat():
    first, again, other = (wherewithal.run(meteor(*[SAVE] * 20, seed=seed)) for seed in (0, 0, "x"))
    assert first == again != other


def test_notes_and_expectations_are_ignored_and_the_script_is_left_as_it_was():
    script = meteor({**SAVE, "dice": [1], "note": "Duck!", "expect": {"status": "refused"}})
    before = copy.deepcopy(script)
    assert wherewithal.run(script)[0]["status"] == "done"
    assert script == before


def test_a_value_and_its_maximum_default_to_each_other_and_derived_fields_are_ignored():
    script = meteor(SAVE, sheet={"body": 7, "resolve_max": 5, "slots_used": "many"})
    sheet = wherewithal.run(script)[0]["sheet"]
    assert (sheet["body_max"], sheet["resolve"], sheet["slots_used"]) == (7, 5, 0)


@pytest.mark.parametrize("game", ["meteor", "kodranni"])
def test_the_dead_refuse_a_command_before_any_die_is_asked_for(game):
    step = SAVE if game == "meteor" else {"do": "roll", "foundation": "guile"}
    script = {"game": game, "sheet": {"dead": True}, "steps": [{**step, "dice": []}]}
    assert wherewithal.run(script)[0]["status"] == "refused"


@pytest.mark.parametrize("game", TITLES)
def test_each_games_sample_character_can_be_played(game):
    step = {"do": "edit", "values": {}}
    [entry] = wherewithal.run({"game": game, "sheet": rules(game).sample, "steps": [step]})
    assert entry["message"] == "Edited by hand. Nothing changed."


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ([], "script: must be an object"),
        ({"game": "meteor", "sheet": {}}, "steps: is missing"),
        (meteor(game="chess"), "game: must be one of meteor, kodranni, meat-space"),
        (meteor(author="me"), "author: is not known"),
        (meteor(sheet={"hp": 5, "hp_max": 4}), "sheet.hp: 5 is above its maximum"),
        (meteor(sheet={"armor": 4}), "sheet.armor: must be from 0 to 3"),
        (meteor(sheet={"items": [{"name": "a", "zone": "hat"}]}), "sheet.items[0].zone: must be"),
        (meteor(sheet={"items": [{"name": "a", "bulky": True}] * 6}), "sheet.items: a is bulky"),
        (meteor(sheet={"items": [{"name": "a", "id": 1}] * 2}), "sheet.items: two items"),
        (meteor(sheet={"panic_order": ["fight"] * 3}), "sheet.panic_order: must list"),
        (meteor(game="kodranni", sheet={"exertion": 7}), "sheet.exertion: 7 is above"),
        (meteor(game="kodranni", sheet={"skills": {"Yodel": {}}}), "sheet.skills.Yodel: is not"),
        (meteor(SAVE, {}), "steps[1].do: is missing"),
        (meteor({"do": "fly"}), "steps[0].do: must be one of"),
        (meteor({"do": "save"}), "steps[0].ability: is missing"),
        (meteor({**SAVE, "bonus": 1}), "steps[0].bonus: is not known"),
        (meteor({**SAVE, "dice": [True]}), "steps[0].dice[0]: must be a whole number"),
        (meteor({"do": "damage", "amount": -1}), "steps[0].amount: must be from 0"),
        (meteor({"do": "stress_save", "die": 12}), "steps[0].die: must be one of 4, 6, 8, 10"),
        (meteor({"do": "act", "kind": "x"}), "steps[0].kind: must be one of fight, flight, freeze"),
        (
            meteor({"do": "edit", "values": {"no_such_field": 1}}),
            "steps[0].values.no_such_field: is not known",
        ),
        (meteor(*[SAVE] * (MAX_STEPS + 1)), "steps: has 10,001 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_script_raises_a_value_error_that_names_the_place(script, message):
    with pytest.raises(wherewithal.ScriptError) as caught:
        wherewithal.run(script)
    assert isinstance(caught.value, ValueError)
    assert str(caught.value).startswith(message)
