"""Whatever was written against an earlier release keeps working."""

import doctest
import json
import re
import shlex
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

import wherewithal
from wherewithal.cli import main

SAMPLES = Path(__file__).parent / "samples"
RELEASE = SAMPLES / "release-266baa3"
LAST_RELEASE = SAMPLES / "release-43ec840"
MANUAL = RELEASE / "python.txt"


def recorded(name):
    return json.loads((RELEASE / name).read_bytes())


def test_its_python_examples_give_what_they_show():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 36)


def test_its_command_prints_what_it_shows(capsys):
    shown = re.search(r"(?s)\$ wherewithal (.*?)\n(.*?)```", MANUAL.read_text("utf-8"))
    assert main(shlex.split(shown[1])) == 0
    assert capsys.readouterr().out == shown[2]
    assert main(["odds", "--json", "--", "-d4+d8"]) == 0
    keys = {"notation", "label", "reading", "mean", "totals"}
    assert json.loads(capsys.readouterr().out).keys() >= keys


@pytest.mark.parametrize("usage", ["run FILE", "serve --host --port", "export DIR"])
def test_its_commands_keep_their_arguments(usage, capsys):
    command, *arguments = usage.split()
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(re.findall(r"[\w-]+", capsys.readouterr().out)) >= set(arguments)


def takes(function, positional, keywords, required):
    now = signature(function).parameters.values()
    in_order = [each.name for each in now if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
    is_variable = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    needed = {e.name for e in now if e.default is Parameter.empty and e.kind not in is_variable}
    return (
        in_order[: len(positional)] == positional
        and {each.name for each in now} >= set(keywords)
        and needed <= set(required)
    )


def test_its_names_are_there_and_take_the_same_arguments():
    found = [(name, resolve_name(name), shape) for name, *shape in recorded("names.json")]
    assert [name for name, value, shape in found if shape and not takes(value, *shape)] == []


def cut_to(now, then):
    """Without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


@pytest.mark.parametrize("run", recorded("scripts.json"), ids=lambda run: run["script"]["seed"])
def test_its_scripts_give_the_same_results_from_the_same_seed(run):
    entries = wherewithal.run(run["script"])
    assert cut_to(entries, run["entries"]) == run["entries"]
    assert cut_to(entries[-1]["sheet"], run["sheet"]) == run["sheet"]


def test_the_last_releases_python_examples_give_what_they_show():
    manual = str(LAST_RELEASE / "python.txt")
    failed, attempted = doctest.testfile(manual, module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted


@pytest.mark.parametrize(
    "run", json.loads((LAST_RELEASE / "scripts.json").read_bytes()), ids=lambda run: run["name"]
)
def test_the_last_releases_scripts_give_the_same_results(run):
    entries = wherewithal.run(run["script"])
    assert cut_to(entries, run["entries"]) == run["entries"]
    assert cut_to(entries[-1], run["last"]) == run["last"]
