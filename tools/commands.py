"""The commands of build.py."""

import argparse
import os
import runpy
import subprocess
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tools import debian
from tools.archives import zipped
from tools.assemble import assemble
from tools.chromium import SETTING, chromium
from tools.fetch import dev_python
from tools.workspace import DIST, PACKAGE, ROOT, BuildError, locked, say

# Loaded by path, because importing the package would need its dependencies.
hosting = runpy.run_path(str(PACKAGE / "site.py"))
# Without work stealing, one process gets every browser test and the other is soon idle.
_IN_PARALLEL = ["--numprocesses=2", "--dist=worksteal"]


class Task(NamedTuple):
    """A command that drives a browser. Further arguments are passed on to its module."""

    help: str
    module: tuple[str, ...]
    # Programs that it needs, with the Debian package of each.
    programs: Mapping[str, str] = {}


TASKS = {
    "test": Task("run pytest", ("pytest",)),
    "test-wiki": Task(
        "test the widgets in a real DokuWiki, MediaWiki, Jekyll and Starlight",
        ("pytest", "tests/browser/wiki"),
        {
            "dokuwiki-addsite": "dokuwiki",
            "php": "php-cli",
            # The minus keeps apt from bringing the database server that MediaWiki recommends.
            "/usr/share/mediawiki": "mediawiki php-sqlite3 default-mysql-server-",
            "jekyll": "jekyll",
        },
    ),
    "test-live": Task(
        "test live links between browsers, in a network namespace",
        ("tools.isolated", "pytest", "tests/browser/live"),
        {"unshare": "util-linux", "ip": "iproute2", "firefox-esr": "firefox-esr"},
    ),
    "test-engines": Task(
        "test the app in WebKit and Firefox",
        ("pytest", "tests/engines"),
        {"WebKitWebDriver": "webkit2gtk-driver", "firefox-esr": "firefox-esr", "Xvfb": "xvfb"},
    ),
    "bench": Task("measure speed, size and memory", ("tools.bench",)),
    "bench-live": Task(
        "measure live links with six phones, in a network namespace",
        ("tools.isolated", "tools.bench.live"),
        {"unshare": "util-linux", "ip": "iproute2"},
    ),
    "screenshots": Task("take the screenshots in docs/images", ("tools.screenshots",)),
}


def build(out: Path) -> None:
    started = time.monotonic()
    files = assemble()
    with locked("output"):
        hosting["write_site"](files, out)
    size = sum(map(len, files.values())) / 1e6
    say(f"Built {out} ({len(files)} files, {size:.1f} MB) in {time.monotonic() - started:.1f} s.")


def build_zip(out: Path) -> None:
    """For itch.io, which refuses a folder's address, so every link names index.html."""
    archive = zipped(assemble(home="index.html"), zipfile.ZIP_DEFLATED)
    try:
        out.write_bytes(archive)
    except OSError as error:
        raise BuildError(f"Cannot write to {out}: {error.strerror}.") from error
    say(f"Built {out} ({len(archive) / 1e6:.1f} MB).")


def with_browser(out: Path, *arguments: str) -> int:
    """Build, then run the test environment's Python with that site and a Chromium at hand."""
    build(out)
    python = dev_python()
    browser = chromium(python)
    say(f"Using {browser}.")
    settings = {SETTING: browser, "WHEREWITHAL_SITE": str(out.resolve())}
    settings["PYTHONPATH"] = str(PACKAGE.parent)
    return subprocess.call([python, *arguments], cwd=ROOT, env=os.environ | settings)


def quick_test(*arguments: str) -> int:
    """Run the tests that need no browser, no built site and no install, but for the slowest."""
    selection = ("--ignore=tests/browser", "-m", "not builds and not slow")
    return subprocess.call([dev_python(), "-m", "pytest", *selection, *arguments], cwd=ROOT)


def lint() -> int:
    python = dev_python()
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])
    failures = [subprocess.call([python, "-m", *check], cwd=ROOT) != 0 for check in checks]
    # import-linter cannot be run with -m.
    code = "from importlinter import cli; cli.lint_imports_command(['--no-logo', '--no-cache'])"
    settings = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    failures.append(subprocess.call([python, "-c", code], cwd=ROOT, env=settings) != 0)
    return int(any(failures))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="build.py", description="With no command, build the site.", allow_abbrev=False
    )
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build, then serve the site")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    tasks = [
        commands.add_parser(name, help=f"build, then {task.help}", allow_abbrev=False)
        for name, task in TASKS.items()
    ]
    commands.choices["test"].add_argument(
        "--quick", action="store_true", help="only what needs no browser and no build"
    )
    commands.add_parser("zip", help="build a zip for itch.io").add_argument(
        "--out", type=Path, default=ROOT / "wherewithal.zip", metavar="FILE"
    )
    commands.add_parser("lint", help="run ruff and mypy")
    for builds in (parser, serve, *tasks):
        builds.add_argument(
            "--out", type=Path, default=argparse.SUPPRESS, metavar="DIR", help="instead of dist/"
        )
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options, others = parser.parse_known_args(arguments, argparse.Namespace(out=DIST, quick=False))
    if others and options.command not in TASKS:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if options.command == "lint":
            return lint()
        if options.command == "zip":
            build_zip(options.out)
            return 0
        if task := TASKS.get(options.command):
            debian.require(task.programs)
            in_parallel = _IN_PARALLEL if options.command == "test" else []
            if options.quick:
                return quick_test(*(others or in_parallel))
            return with_browser(options.out, "-m", *task.module, *(others or in_parallel))
        build(options.out)
        if options.command == "serve":
            hosting["serve"](options.out, options.host, options.port)
    except (BuildError, hosting["SiteError"]) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
