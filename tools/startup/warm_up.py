"""Runs inside Pyodide, just before a snapshot of its memory is taken."""

import gc
import sys
from importlib import import_module
from zipimport import zipimporter

import packs

# These either need the page, or should load only when they are used.
_NOT_IMPORTED = ("pyscript", "wherewithal.browser", "wherewithal.sync")


def _module(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def everything() -> None:
    # A snapshot holds no files, so the whole standard library must be in memory.
    archive = next(path for path in sys.path if path.endswith(".zip"))
    stdlib = zipimporter(archive)._get_files()  # type: ignore[attr-defined]
    for name in map(_module, filter(lambda path: path.endswith(".pyc"), [*stdlib, *packs.FILES])):
        if not name.startswith(_NOT_IMPORTED):
            import_module(name)
    import_module("wherewithal.pages.warm_up").warm_up()
    gc.collect()
    gc.freeze()
