"""Each scenario ends with the right values, and not only with devices that agree."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sync.scenario import play

HERE = Path(__file__).parent
SCENARIOS = [
    s for path in sorted(HERE.glob("scenarios*.json")) for s in json.loads(path.read_bytes())
]


def only(found, wanted):
    """The parts of `found` that `wanted` names."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: only(found.get(key), part) for key, part in wanted.items()}
    if isinstance(wanted, list) and isinstance(found, list) and len(found) == len(wanted):
        return list(map(only, found, wanted))
    return found


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: each["name"])
def test_a_scenario_ends_as_it_should(scenario):
    result, expect = play(scenario), scenario["expect"]
    table, phones = result["table"], result["phones"]
    assert result["refused"] == expect.get("refused", [])
    assert sum(each["questions"] for each in phones.values()) == expect["questions"]
    for name, wanted in expect.get("members", {}).items():
        assert only(table["members"][name], wanted) == wanted
        assert name not in phones or only(phones[name]["sheet"], wanted) == wanted
    assert only(table["campaign"], expect.get("campaign", {})) == expect.get("campaign", {})
    for name, word in expect.get("logged", {}).items():
        assert word in " ".join(phones[name]["log"])
    for word in expect.get("recap", []):
        assert word in table["recap"]
    outward = table["recap"] + "".join(each["received"] for each in phones.values())
    assert [text for text in expect.get("hidden", []) if text in outward] == []


def test_the_runner_reads_standard_input_and_prints_results():
    path = os.pathsep.join([str(HERE.parent.parent / "pyapp"), str(HERE.parent)])
    done = subprocess.run(
        [sys.executable, "-m", "sync.scenario"],
        input=json.dumps(SCENARIOS[:1]),
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=True,
    )
    [result] = json.loads(done.stdout)
    assert (
        result["table"]["members"]["Ada"]["body"] == result["phones"]["Ada"]["sheet"]["body"] == 4
    )
