"""Sort all the Python that the browser runs into packs that change independently."""

import json
from pathlib import Path

from tools.bytecode import compiled, without_source_hashes
from tools.fetch import libraries, node
from tools.stdlib import STARTUP, cut_stdlib
from tools.workspace import PACKAGE, Files, run

LIBRARY_PACKS = {
    "libs": ("htpy", "markupsafe", "pyscript"),
    "icepool": ("icepool",),
    "markdown": ("markdown_it", "mdurl"),
    "segno": ("segno",),
}
HOST_ONLY = {
    *("wherewithal/pages/prerender.py", "wherewithal/books/report.py"),
    *("wherewithal/cli.py", "wherewithal/__main__.py", "wherewithal/site.py"),
    *("htpy/django.py", "htpy/html2htpy.py", "htpy/starlette.py"),
    *("markdown_it/cli/__init__.py", "markdown_it/cli/parse.py"),
    *("segno/cli.py", "segno/helpers.py"),
}
ON_DEMAND = ("icepool", "markdown", "segno", "embed")


def python_packs() -> dict[str, Files]:
    app = _sources(PACKAGE)
    vendored = _pyscript_sources()
    for name in ("htpy", "markupsafe", "icepool", "markdown_it", "mdurl", "segno"):
        vendored |= _sources(libraries() / name)
    bytecode = compiled("libraries", vendored, optimize=2)
    packs = {
        pack: {path: code for path, code in bytecode.items() if path.split("/")[0] in packages}
        for pack, packages in LIBRARY_PACKS.items()
    }
    # Level 2 drops asserts, which we use only for mypy, and docstrings, which nothing reads.
    for path, code in compiled("app", app, optimize=2).items():
        packs.setdefault(_pack_of(path), {})[path] = code
    start = {
        name: (STARTUP / name).read_bytes()
        for name in ("sitecustomize.py", "packs.py", "warm_up.py")
    }
    packs["stdlib"] = compiled("start", start, optimize=2)
    for path, code in cut_stdlib(app, vendored).items():
        # Only segno uses xml, to write SVG.
        packs["segno" if path.startswith("xml/") else "stdlib"][path] = code
    return {name: without_source_hashes(files) for name, files in packs.items()}


def _pack_of(path: str) -> str:
    """Each game has a pack of its own, which keeps an update small."""
    match path.split("/"):
        case [*_, "adventure.md"]:
            # An adventure is read only once the parser has loaded, so they load together.
            return "markdown"
        case ["wherewithal", "embed", *_] | ["wherewithal", "pages", "opponent", *_]:
            # Only widgets, their builder and a widget's link to the roster need these.
            return "embed"
        case ["wherewithal", "games", game, _, *_]:
            return f"game_{game}"
    return "app"


def _sources(package: Path) -> Files:
    found = {
        path.relative_to(package.parent).as_posix(): path
        for path in package.rglob("[!.]*")
        if path.suffix in {".py", ".json", ".md"}
    }
    return {name: path.read_bytes() for name, path in found.items() if name not in HOST_ONLY}


def _pyscript_sources() -> Files:
    """PyScript's Python package, which it would otherwise compile at every start."""
    script = """
        import modules from "./node_modules/@pyscript/core/src/stdlib/pyscript.js";
        console.log(JSON.stringify(modules.pyscript));
    """
    printed = run(node(), "--input-type=module", "--eval", script, doing="read PyScript's package")
    return {f"pyscript/{name}": text.encode() for name, text in json.loads(printed).items()}
