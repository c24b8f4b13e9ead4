"""Debian's packages, for the tests that need more than Python and Node."""

import os
import shutil
import sys
from collections.abc import Mapping

from tools.workspace import BuildError, run, say


def can_install() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0 and bool(shutil.which("apt-get"))


def install(*packages: str) -> None:
    say(f"Installing Debian's {', '.join(packages)}…")
    run("apt-get", "update", doing="update the package lists")
    quietly = {"DEBIAN_FRONTEND": "noninteractive"}
    run("apt-get", "install", "--yes", *packages, doing="install them", env=quietly)


def require(programs: Mapping[str, str]) -> None:
    """`programs` maps each program that is needed to the package that holds it."""
    missing = [package for program, package in programs.items() if not shutil.which(program)]
    if missing and not can_install():
        raise BuildError(f"These tests need Debian's packages: {' '.join(missing)}.")
    if missing:
        install(*missing)
