"""The commands of build.py."""

import argparse
import os
import runpy
import subprocess
import time
from pathlib import Path

from tools.assemble import assemble
from tools.chromium import SETTING, chromium
from tools.fetch import dev_python
from tools.workspace import DIST, PACKAGE, ROOT, BuildError, locked, say

# Loaded by path, because importing the package would need its dependencies.
hosting = runpy.run_path(str(PACKAGE / "site.py"))


def build(out: Path) -> None:
    started = time.monotonic()
    files = assemble()
    with locked("output"):
        hosting["write_site"](files, out)
    size = sum(map(len, files.values())) / 1e6
    say(f"Built {out} ({len(files)} files, {size:.1f} MB) in {time.monotonic() - started:.1f} s.")


def test(out: Path, pytest_arguments: list[str]) -> int:
    build(out)
    python = dev_python()
    browser = chromium(python)
    say(f"Testing with {browser}.")
    settings = {SETTING: browser, "WHEREWITHAL_SITE": str(out.resolve())}
    command = [str(python), "-m", "pytest", *(pytest_arguments or ["--numprocesses=2"])]
    return subprocess.call(command, cwd=ROOT, env=os.environ | settings)


def lint() -> int:
    python = dev_python()
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])
    return max(subprocess.call([python, "-m", *check], cwd=ROOT) != 0 for check in checks)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="build.py", description="With no command, build the site.", allow_abbrev=False
    )
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build, then serve the site")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    tests = commands.add_parser(
        "test", help="build, then run pytest with any further arguments", allow_abbrev=False
    )
    commands.add_parser("lint", help="run ruff and mypy")
    for builds in (parser, serve, tests):
        builds.add_argument(
            "--out", type=Path, default=argparse.SUPPRESS, metavar="DIR", help="instead of dist/"
        )
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options, others = parser.parse_known_args(arguments, argparse.Namespace(out=DIST))
    if others and options.command != "test":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if options.command == "lint":
            return lint()
        if options.command == "test":
            return test(options.out, others)
        build(options.out)
        if options.command == "serve":
            hosting["serve"](options.out, options.host, options.port)
    except (BuildError, hosting["SiteError"]) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
