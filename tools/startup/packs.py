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


class PackFolder:
    """A package's folder in the packs, so that `pkgutil` can list its modules."""

    def __init__(self, path: str) -> None:
        if not path.startswith(ROOT):
            raise ImportError(path)
        self._prefix = f"{path.removeprefix(ROOT)}/"

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return find_spec(name)

    def iter_modules(self, prefix: str = "") -> list[tuple[str, bool]]:
        inside = (
            path.removeprefix(self._prefix) for path in FILES if path.startswith(self._prefix)
        )
        modules = {}
        for path in inside:
            name, _, rest = path.partition("/")
            if rest == "__init__.pyc" or (name.endswith(".pyc") and name != "__init__.pyc"):
                modules[prefix + name.removesuffix(".pyc")] = bool(rest)
        return sorted(modules.items())


def mount(path: str) -> None:
    with open(path, "rb") as file:  # noqa: PTH123
        FILES.update(marshal.loads(file.read()))
    os.remove(path)  # noqa: PTH107


# This finder goes first, so that our compiled copy of PyScript's package is the one imported.
sys.meta_path.insert(0, sys.modules[__name__])
sys.path_hooks.insert(0, PackFolder)
