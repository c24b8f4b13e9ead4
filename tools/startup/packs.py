"""Runs inside Pyodide: imports from packs.

A pack is a marshalled dict of files. It stays in Python's own memory, so a snapshot holds it, and
several packs can share one package.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from importlib.util import spec_from_file_location

ROOT = "/packs/"
FILES: dict[str, bytes] = {}


class PackLoader(SourcelessFileLoader):
    def get_data(self, path: str) -> bytes:
        try:
            return FILES[path.removeprefix(ROOT)]
        except KeyError:
            raise FileNotFoundError(path) from None


def find_spec(name: str, *_: object) -> ModuleSpec | None:
    stem = name.replace(".", "/")
    for path in (f"{stem}/__init__.pyc", f"{stem}.pyc"):
        if path in FILES:
            return spec_from_file_location(name, ROOT + path, loader=PackLoader(name, ROOT + path))
    return None


def mount(path: str) -> None:
    with open(path, "rb") as file:  # noqa: PTH123
        FILES.update(marshal.loads(file.read()))
    os.remove(path)  # noqa: PTH107


# This finder goes first, so that our compiled copy of PyScript's package is the one imported.
sys.meta_path.insert(0, sys.modules[__name__])
