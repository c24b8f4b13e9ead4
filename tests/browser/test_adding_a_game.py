"""docs/adding-a-game.md, followed to the letter in a copy of the project."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from browser.driving import wait_until_ready

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")


def follow_the_guide(copy):
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "dist"))
    for shared in (".build", "node_modules"):
        (copy / shared).symlink_to(ROOT / shared)
    package = copy / "pyapp" / "wherewithal"
    registry = package / "games" / "__init__.py"
    line = re.search(r"```python\n(.*\n)```", GUIDE)[1]
    registry.write_text(
        re.sub(r"(?m)^}", lambda _: line + "}", registry.read_text("utf-8")), "utf-8"
    )
    for name, code in re.findall(r"`(\S+\.py)`:\n\n```python\n(.*?)```", GUIDE, re.DOTALL):
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(code, "utf-8")


def test_the_guides_game_is_played_saved_seated_and_embedded(page, serve, tmp_path):
    follow_the_guide(tmp_path / "copy")
    subprocess.run([sys.executable, tmp_path / "copy" / "build.py"], check=True)
    site = serve(tmp_path / "copy" / "dist").url

    def tap(name, role="button"):
        page.get_by_role(role, name=name, exact=True).tap()

    page.goto(site)
    wait_until_ready(page)
    tap("New character: Lantern")
    tap("Create")
    tap("Physical dice", "switch")
    tap("Press on")
    tap("6")
    expect(page.locator(".result")).to_contain_text("The flame gutters")
    page.reload()
    wait_until_ready(page)
    expect(page.get_by_role("img", name="Oil 3 of 6")).to_be_visible()

    page.goto(f"{site}#table")
    tap("Seat a character")
    tap("Unnamed Lantern")
    tap("Close")
    tap("Press on together")
    tap("5")
    expect(page.get_by_role("img", name="Oil 2 of 6")).to_be_visible()

    page.goto(f"{site}embed.html#game=lantern")
    tap("Press on")
    expect(page.locator(".result")).to_contain_text("The flame", timeout=30_000)
