"""`build.py screenshots`: the README's pictures. The dice are typed in, so they repeat."""

import os
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page

from tools.bench.players import texts_of
from tools.bench.rig import load, rig, store
from tools.workspace import ROOT, say
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character, sample
from wherewithal.games.meteor.stat_blocks.creatures import read_one
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import MemoryStorage

IMAGES = ROOT / "docs" / "images"
# For each picture: the colour scheme, then buttons to tap. Numbers are faces.
SCENES = {
    "meteor": ("dark", ["Body Save", "9", "Stress Save d6", "15", "4"]),
    "kodranni": ("light", ["Archery", "Roll with Exertion", "6", "2", "8", "3", "5", "7"]),
    "meat-space": ("dark", ["Move", "Combat", "Move", "3"]),
    "campaign": ("dark", ["Strike with Juno", "Target Hull crawler", "Roll the strike", "6", "17"]),
}
# Each with their Body, Resolve, Training and HP.
CREW = {
    "Juno": (12, 7, 13, 4),
    "Okoro": (9, 14, 8, 2),
    "Pell": (15, 10, 9, 5),
    "Sable": (8, 11, 16, 3),
}
FOES = {
    "Hull crawler": "3 HP, 1 Armor, 12 STR, 10 DEX, 8 WIL, cutters (d6)",
    "Brood mother": "7 HP, 2 Armor, 16 STR, 6 DEX, 13 WIL, mandibles (d10)",
    "Lost drone": "2 HP, 6 STR, 14 DEX, 10 WIL, arc welder (d4)",
}


def _campaign() -> dict[str, str]:
    def member(name: str) -> Record:
        scores = dict(zip(("body", "resolve", "training", "hp"), CREW[name], strict=True))
        scores |= {f"{track}_max": score for track, score in scores.items()}
        sheet = replace(sample("meteor").sheets["meteor"], **scores)
        return Record(name, Character(name, {"meteor": sheet}))

    foes = {
        f"foe{number}": Character(name, {"meteor": read_one(FOES[name])[0].sheet})
        for number, name in enumerate(FOES)
    }
    campaign = Campaign(tuple(CREW), foes, name="The grey case")
    repo = Repository(MemoryStorage())
    repo.save([*map(member, CREW), Record(FIRST_CAMPAIGN, campaign)])
    return texts_of(repo)


def _play(page: Page, taps: list[str]) -> None:
    physical = page.get_by_role("switch", name="Physical dice")
    physical.tap()
    for name in taps:
        label = page.get_by_role("button", name=name, exact=name != "Archery")
        label.tap()
        page.wait_for_timeout(350)  # Or the next could be the second half of a double tap.
    physical.tap()
    page.wait_for_timeout(350)  # Until the switch no longer looks pressed.
    page.evaluate("scrollTo(0, 0)")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with rig(Path(os.environ["WHEREWITHAL_SITE"])) as site, site.device() as page:
        store(page, site.ours, _campaign())
        for name, (scheme, taps) in SCENES.items():
            page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
            load(page, site.ours.url + ("#table" if name == "campaign" else f"#demo={name}"))
            _play(page, taps)
            page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
            say(f"Wrote docs/images/{name}.png")


if __name__ == "__main__":
    main()
