"""docs/reference/adding-a-game.md, followed to the letter in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser.steps import (
    confirm_import,
    download,
    fill,
    go,
    open_app,
    pick,
    reload,
    sees,
    tap,
)
from paths import ROOT

GUIDE = (ROOT / "docs" / "reference" / "adding-a-game.md").read_text("utf-8")
# The tests that go through all games. The others would only run a second time.
EVERY_GAME = "lantern or test_layers or test_build or test_readme or test_script_fuzzing"


def follow_the_guide(copy):
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "dist", "__pycache__")
    )
    for shared in (".build", "node_modules"):
        (copy / shared).symlink_to(ROOT / shared)
    package = copy / "pyapp" / "wherewithal"
    registry = package / "games" / "__init__.py"
    line = re.search(r"```python\n(.*\n)```", GUIDE)[1]
    registry.write_text(
        re.sub(r"(?m)^}", lambda _: line + "}", registry.read_text("utf-8")), "utf-8"
    )
    for name, code in re.findall(r"`(\S+\.\w+)`:\n\n```\w+\n(.*?)```", GUIDE, re.DOTALL):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(code, "utf-8")
    return copy


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return follow_the_guide(tmp_path_factory.mktemp("guide") / "copy")


@pytest.mark.builds
@pytest.mark.parametrize(
    "check",
    [
        ["ruff", "check", "pyapp"],
        ["mypy"],
        ["pytest", "-q", "-m", "not builds", "--ignore=tests/browser", "-k", EVERY_GAME],
    ],
    ids=lambda check: check[0],
)
def test_the_projects_checks_pass_with_the_guides_game(project, check):
    settings = {key: value for key, value in os.environ.items() if not key.startswith("PYT")}
    command = [sys.executable, "-m", *check]
    done = subprocess.run(
        command, cwd=project, env=settings, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout[-5_000:]


def test_the_guides_game_is_played_edited_seated_shared_backed_up_and_embedded(
    new_context, serve, project
):
    subprocess.run([sys.executable, project / "build.py"], check=True)
    site = serve(project / "dist").url
    page, other = (open_app(new_context(base_url=site).new_page()) for _ in range(2))

    def expect_oil(where, oil):
        expect(where.get_by_role("img", name=f"Oil {oil} of 6")).to_be_visible()

    tap(page, "New character: Lantern", "Create", "Physical dice", "Press on", 6)
    expect(page.locator(".result")).to_contain_text("The flame gutters")
    reload(page)
    expect_oil(page, 3)
    tap(page, "Menu", "Edit the sheet")
    fill(page, Oil=2)
    tap(page, "Save", "Menu", "Share")
    go(other, page.get_by_label("Share link").input_value().partition("#")[2])
    expect_oil(other, 2)

    go(page, "table")
    tap(page, "Seat a character", "Unnamed Lantern", "Close", "Press on together", 5)
    expect_oil(page, 1)
    tap(page, "Refill")
    expect_oil(page, 6)
    go(page, "")
    go(other, "")
    pick(other, download(page, "Back up everything"))
    confirm_import(other)
    go(other, "table")
    expect_oil(other, 6)
    sees(other, "Flasks: 1")

    page.goto(f"{site}embed.html#game=lantern")
    page.get_by_role("button", name="Press on").tap()
    expect(page.locator(".result")).to_contain_text("The flame", timeout=30_000)
