"""Each game keeps to its own folder. import-linter holds the layers: see pyproject.toml."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from wherewithal.games import TITLES

PACKAGE = Path(__file__).parent.parent / "pyapp" / "wherewithal"
MODULES = {
    path.relative_to(PACKAGE).with_suffix("").parts: path.read_text("utf-8")
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}
GAMES = {path.parent.name for path in PACKAGE.glob("games/*/__init__.py")}
NOTIONS = (
    "tide", "omen", "exertion", "foundation", "echo", "myth", "panic", "fatigue", "augmentation",
    "strain", "exhaustion", "hp", "armou?r", "storyteller", "stash",
)  # fmt: skip
_NAMES = [title.replace(" ", ".?") for title in TITLES.values()]
_NAMED = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join([*_NAMES, *NOTIONS])})(?:e?s)?(?![a-z])")


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from ([*module.split("."), alias.name] for alias in node.names)


def faults(parts, source):
    """What is wrong with the imports of the module at `parts`, such as ("games", "core")."""
    game = GAMES.intersection(parts[1:2]) if parts[0] == "games" else set()
    for package, *name in imported(source):
        if package != "wherewithal":
            continue
        if name[:1] == ["games"] and GAMES.intersection(name[1:2]) - game:
            yield "one game imports another" if game else "shared code imports a game"
        elif parts[0] == "games" and "ui" not in parts and "ui" in name:
            yield "the rules import views"


def test_every_module_keeps_to_its_game():
    assert len(MODULES) > 100
    assert [(at, fault) for at, source in MODULES.items() for fault in faults(at, source)] == []


@pytest.mark.parametrize(
    ("parts", "source", "fault"),
    [
        (("games", "meteor"), "import wherewithal.games.kodranni", "one game imports another"),
        (("pages", "app"), "from wherewithal.games import meteor", "shared code imports a game"),
        (("games", "meteor", "saves"), "import wherewithal.ui.kit", "the rules import views"),
    ],
)
def test_the_check_sees_each_kind_of_fault(parts, source, fault):
    assert list(faults(parts, source)) == [fault]


def test_lint_refuses_planted_cycles_and_imports_that_point_upwards(tmp_path):
    copy = tmp_path / "wherewithal"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    planted = {
        "engine/a.py": "import wherewithal.engine.b",
        "engine/b.py": "def hidden():\n    import wherewithal.engine.a",
        "dice/up.py": "import wherewithal.store.storage\nimport js",
        "pages/early.py": "import wherewithal.embed.widget.widget",
        "store/draws.py": "import wherewithal.ui.kit.taps\nimport wherewithal.sync.ui.page",
    }
    for name, source in planted.items():
        (copy / name).write_text(source)
    code = "from importlinter import cli; cli.lint_imports_command(['--no-cache'])"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=PACKAGE.parent.parent,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 1
    assert "0 kept, 6 broken" in done.stdout
    assert "-> wherewithal.engine.b" in done.stdout


def test_outside_the_games_and_the_migrations_no_line_names_a_game_or_its_notions():
    found = [
        (parts, line)
        for parts, source in MODULES.items()
        if parts != ("games", "__init__") and "migrations" not in parts and not GAMES & set(parts)
        for line in source.splitlines()
        if _NAMED.search(line)
    ]
    assert found == []
    assert all(map(_NAMED.search, ["end_tide()", "# Omens", "meat_space", '"meat-space"']))


def branches_on_words(source):
    """Tests of a text against a literal that has a space in it, and so is somebody's wording."""

    def is_wording(node):
        constants = (each for each in ast.walk(node) if isinstance(each, ast.Constant))
        return any(isinstance(c.value, str) and re.search(r"[a-z] ", c.value) for c in constants)

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            tested = [
                each for each in (node.left, *node.comparators) if not isinstance(each, ast.Call)
            ]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "").endswith("swith"):
            tested = node.args
        else:
            continue
        if any(map(is_wording, tested)):
            yield ast.unparse(node)


def test_no_code_branches_on_english_text():
    assert [(at, each) for at, s in MODULES.items() for each in branches_on_words(s)] == []
    assert list(branches_on_words('x.startswith(("must ", "is ")) or x == "not found"'))[1:]


def test_importing_the_rules_imports_no_html():
    names = [f"wherewithal.games.{game}{part}" for game in GAMES for part in ("", ".party")]
    code = f"import sys, {', '.join(names)}; sys.exit('htpy' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, check=False).returncode
        == 0
    )
