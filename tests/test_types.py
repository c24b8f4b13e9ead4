"""mypy refuses a mistyped command, step, sheet or setting, and accepts the right form of each."""

import re
import subprocess
import sys
from pathlib import Path

HEAD = """
from wherewithal.engine.commands import OMITTED, step_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.player_view import Offer
from wherewithal.games import kodranni, meteor
from wherewithal.games.meteor.party import give
from wherewithal.store.settings import Settings
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import do

def passes(sheet: meteor.Sheet, face: int) -> bool:
    return face <= sheet.body

def use(character: Character, screen: Screen, settings: Settings) -> None:
"""
# Each line, with the error that mypy must give for it.
LINES = {
    'do(meteor.save, "body")': None,
    "do(passes, 3)": "arg-type",
    'do(meteor.save, "bdoy")': "arg-type",
    "character.sheet_of(meteor.Sheet).body": None,
    "character.sheet_of(meteor.Sheet).no_such_field": "attr-defined",
    'character.sheet("meteor").no_such_field': "attr-defined",
    'Offer("g", "l", step_of(give, item=1))': None,
    'Offer("g", "l", {"do": "gvie", "itme": 1})': "arg-type",
    'Offer("g", "l", step_of(give, 1, itme=1))': "call-arg",
    "screen.amend(kodranni.roll, OMITTED, against=3)": None,
    "screen.amend(kodranni.roll, OMITTED, agaisnt=3)": "call-arg",
    'screen.amend({"agaisnt": 3})': "arg-type",
    "settings.physical_dice = not settings.physical_dice": None,
    "settings.phsyical_dice": "attr-defined",
    'settings["phsyical_dice"]': "index",
    'settings.physical_dice = "yes"': "assignment",
}


def test_mypy_refuses_each_mistake_and_nothing_else(tmp_path):
    source = tmp_path / "mistakes.py"
    source.write_text(HEAD + "".join(f"    {line}\n" for line in LINES))
    command = [sys.executable, "-m", "mypy", source]
    root = Path(__file__).parent.parent
    printed = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False).stdout
    lines = source.read_text().splitlines()
    errors = re.findall(r"mistakes\.py:(\d+): error: .*\[([a-z-]+)\]$", printed, re.MULTILINE)
    found = {lines[int(number) - 1].strip(): code for number, code in errors}
    assert found == {line: code for line, code in LINES.items() if code}, printed
