"""Fetch the locked npm and Python packages."""

import shutil
import sys
from functools import cache
from pathlib import Path

from tools.workspace import CACHE, ROOT, BuildError, digest, ensure, run, say

NODE_MODULES = ROOT / "node_modules"
NPM_LOCK = ROOT / "package-lock.json"
SITE_LOCK = ROOT / "requirements" / "site.txt"
DEV_LOCK = ROOT / "requirements" / "dev.txt"
OLDEST_NODE = 20


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(
        f"The build needs Node.js {OLDEST_NODE} or later, with npm, and `{name}` is not on PATH. "
        "Install it from https://nodejs.org and try again."
    )


@cache
def node() -> str:
    """Node's path, once the npm packages are installed."""
    path = program("node")
    version = run(path, "--version", doing="start Node.js").decode().strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"The build needs Node.js {OLDEST_NODE} or later; this is {version}.")

    def install() -> None:
        say("Fetching Pyodide, PyScript and esbuild…")
        run(program("npm"), "ci", "--ignore-scripts", doing="fetch the npm packages")

    ensure(NODE_MODULES, digest(NPM_LOCK.read_bytes()), install)
    return path


@cache
def libraries() -> Path:
    """A folder with the site's Python libraries and the bytecode compiler."""
    target = CACHE / "libraries"

    def install() -> None:
        say("Fetching the Python libraries…")
        shutil.rmtree(target, ignore_errors=True)
        # The Python that runs the build may have no pip of its own.
        scratch = CACHE / "pip"
        # pyodide-build asks for a newer Python than this may be, but only ever runs in Pyodide.
        options = ("--ignore-requires-python", "--no-compile", "--target", target)
        _pip_install(_new_environment(scratch), SITE_LOCK, *options)
        shutil.rmtree(scratch)

    return ensure(target, _key(SITE_LOCK), install)


def dev_python() -> Path:
    """The Python of an environment that has the test and lint tools."""
    target = CACHE / "venv"

    def install() -> None:
        say("Installing the test tools into .build/venv…")
        _pip_install(_new_environment(target), DEV_LOCK)

    return python_in(ensure(target, _key(DEV_LOCK), install))


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _key(lock: Path) -> str:
    return digest(lock.read_bytes(), sys.version.encode())


def _new_environment(path: Path) -> Path:
    doing = "make a virtual environment (Debian and Ubuntu need the python3-venv package)"
    run(sys.executable, "-m", "venv", "--clear", path, doing=doing)
    return python_in(path)


def _pip_install(python: Path, lock: Path, *options: str | Path) -> None:
    install = ("-m", "pip", "install", "--no-deps", "--require-hashes", "-r")
    run(python, *install, lock, *options, doing=f"install requirements/{lock.name}")
