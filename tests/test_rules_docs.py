"""The pages on scripts, notation and the Python API agree with the code."""

import doctest
import json
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

import wherewithal
from wherewithal.cli import main
from wherewithal.dice import notation
from wherewithal.dice.odds import TooCostlyError, distribution
from wherewithal.engine.catalogue import party_rules
from wherewithal.games import TITLES, rules

DOCS = Path(__file__).parent.parent / "docs" / "reference"
# A game in the making need not be in the manual yet.
DOCUMENTED = ("meteor", "kodranni", "meat-space")


def page(name):
    return (DOCS / name).read_text("utf-8")


def section(name, heading):
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def code_in(text):
    return re.findall("`([^`]+)`", text)


def column(text, index):
    """The code in one column of the first table."""
    table = re.search(r"(?m)(^\|.*\n)+", text)[0]
    return [code for row in table.splitlines()[2:] for code in code_in(row.split("|")[index + 1])]


@pytest.mark.parametrize("game", DOCUMENTED)
def test_the_script_format_names_every_command_with_its_arguments_and_no_other(game):
    table = section("script-format.md", TITLES[game]).split("| `do` |")[1]
    rows = {code_in(row)[0]: code_in(row) for row in table.splitlines()[2:] if row}
    assert rows.keys() == rules(game).commands.by_name.keys()
    for name, command in rules(game).commands.by_name.items():
        assert set(command.arguments.checks) <= set(rows[name]), name


@pytest.mark.parametrize("game", DOCUMENTED)
def test_the_script_format_names_every_field_of_the_sheet(game):
    sheet = rules(game).sheet
    named = column(section("script-format.md", TITLES[game]), 0)
    assert set(named) == {*(field.name for field in fields(sheet)), *sheet.derived}


def test_the_script_formats_example_plays():
    script = json.loads(page("script-format.md").split("```json")[1].split("```")[0])
    assert wherewithal.run(script)[-1]["sheet"]["strain"] == 8


def test_the_party_example_plays():
    script = json.loads(section("script-format.md", "Parties").split("```json")[1].split("```")[0])
    assert wherewithal.run(script)[-1]["members"]["Ash"]["strain"] == 6


def test_the_python_examples_run():
    examples = doctest.DocTestParser().get_doctest(page("python.md"), {}, "python.md", None, 0)
    results = doctest.DocTestRunner(verbose=False).run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def test_the_command_line_example_prints_what_is_shown(capsys):
    typed, shown = page("python.md").split("$ wherewithal ")[1].split("```")[0].split("\n", 1)
    main(shlex.split(typed))
    assert capsys.readouterr().out == shown


def test_the_notation_shown_is_read_or_refused_as_the_page_says():
    for typed in column(section("dice-notation.md", "What can be typed"), 0):
        assert notation.parse(typed).pools
    for typed in column(section("dice-notation.md", "What is refused"), 0):
        with pytest.raises(notation.NotationError):
            notation.parse(typed)


def test_the_other_readings_shown_are_offered():
    table = section("dice-notation.md", "Other readings")
    offered = [other for typed in column(table, 0) for other, _ in notation.parse(typed).offers]
    assert offered == column(table, 1)


def test_the_odds_shown_are_given_or_declined_as_the_page_says():
    for typed in column(section("dice-notation.md", "Odds"), 0):
        assert distribution(typed).mean > 0
    for typed in column(section("dice-notation.md", "Odds"), 1):
        with pytest.raises(TooCostlyError):
            distribution(typed)


@pytest.mark.parametrize("name", [name for name in notation.__all__ if name.startswith("MAX_")])
def test_each_limit_on_notation_is_stated(name):
    assert f"| `{name}` | {getattr(notation, name):,} |" in page("dice-notation.md")


def test_the_script_format_names_a_kodranni_partys_fields_and_commands():
    text, party = section("script-format.md", "Kodranni parties"), party_rules("kodranni")
    assert {field.name for field in fields(party.campaign)} == set(column(text, 0))
    table = text.split("| `do` |")[1].split("\n\n")[0]
    rows = {code_in(row)[0]: code_in(row) for row in table.splitlines()[2:]}
    assert rows.keys() == party.commands.by_name.keys() - rules("kodranni").commands.by_name.keys()
    for name, named in rows.items():
        assert set(party.commands.by_name[name].arguments.checks) <= set(named), name
