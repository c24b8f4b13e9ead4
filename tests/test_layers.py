"""Imports point one way, and each game keeps to its own folder."""

import ast
import re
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
# Each may import those before it.
LAYERS = [
    "text", "schema", "dice", "engine", "books", "kit", "games", "script", "store", "sync", "pages",
    "browser", "site", "cli", "__main__",
]  # fmt: skip
# And what each may not import, although it comes earlier.
APART = {"store": {"kit", "games"}, "sync": {"kit", "games"}}
BROWSER_ONLY = {"js", "pyscript", "pyodide", "wherewithal_host"}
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


def layer_of(parts):
    if tuple(parts[:2]) == ("ui", "kit"):
        return "kit"
    if tuple(parts[:2]) == ("books", "library"):
        return "store"
    if tuple(parts[:2]) in (("sync", "ui"), ("books", "ui")) or parts[0] in ("ui", "embed"):
        return "pages"
    return "schema" if tuple(parts[:2]) == ("text", "json_text") else parts[0]


def faults(parts, source):
    """What is wrong with the imports of the module at `parts`, such as ("games", "core")."""
    layer, game = layer_of(parts), GAMES.intersection(parts[1:2]) if parts[0] == "games" else set()
    for name in imported(source):
        if name[0] == "wherewithal":
            name[1] = layer_of(name[1:])
        if not name[0]:
            yield "a relative import"
        elif name[0] in BROWSER_ONLY and layer != "browser":
            yield f"{name[0]} outside the browser layer"
        elif name[0] == "wherewithal" and name[1] in LAYERS:
            if LAYERS.index(name[1]) > LAYERS.index(layer) or name[1] in APART.get(layer, ()):
                yield f"{layer} imports {name[1]}"
            elif name[1] == "games" and GAMES.intersection(name[2:3]) - game:
                yield "one game imports another" if game else "shared code imports a game"
            elif layer == "games" and "ui" not in parts and "ui" in name:
                yield "the rules import their views"
            elif layer == "games" and "ui" not in parts and name[1] == "kit":
                yield "the rules import the kit"


def test_every_module_keeps_to_its_layer():
    assert len(MODULES) > 100
    assert [(at, fault) for at, source in MODULES.items() for fault in faults(at, source)] == []


@pytest.mark.parametrize(
    ("parts", "source", "fault"),
    [
        (("games", "core"), "from wherewithal import store", "games imports store"),
        (("store", "repo"), "import wherewithal.ui.kit.taps", "store imports kit"),
        (("kit", "dice"), "def f():\n import js", "js outside the browser layer"),
        (("games", "meteor"), "import wherewithal.games.kodranni", "one game imports another"),
        (("pages", "app"), "from wherewithal.games import meteor", "shared code imports a game"),
        (("games", "meteor", "saves"), "import wherewithal.ui.kit", "the rules import the kit"),
        (("dice", "odds"), "from ..games import core", "a relative import"),
    ],
)
def test_the_check_sees_each_kind_of_fault(parts, source, fault):
    assert list(faults(parts, source)) == [fault]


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
