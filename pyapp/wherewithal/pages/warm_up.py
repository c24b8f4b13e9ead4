"""Plays each game's sample once, in memory, so that a snapshot of Python holds warm caches."""

import re
from html import unescape
from typing import cast

from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import sample
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository
from wherewithal.store.storage import MemoryStorage
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.host import Abilities, Host


class _MemoryHost:
    """The least that a host needs for drawing pages."""

    address = ""
    abilities = Abilities()

    def __init__(self) -> None:
        self.storage = MemoryStorage()

    def has(self, _library: str) -> bool:
        return True


def _tap_each_kind(app: App) -> None:
    """Taps one button for each command, and for each harmless action, on the page."""
    taps = [Tap(unescape(text)).data for text in re.findall(r'data-do="([^"]*)"', app.render())]
    picks = {tap["call"]: tap for tap in taps if "call" in tap and tap.get("harmless")}
    plays = {tap["play"]["do"]: tap for tap in taps if "play" in tap}
    for tap in (picks | plays).values():
        app.handle(tap)
        app.render()
        app.close()


def warm_up() -> None:
    host = cast(Host, _MemoryHost())
    people = [Record(game, sample(game)) for game in TITLES]
    Repository(host.storage).save([*people, Record(FIRST_CAMPAIGN, Campaign(tuple(TITLES)))])
    for fragment in ("", "table", *(f"character={game}" for game in TITLES)):
        app = App(host)
        app.start(fragment)
        for game in TITLES:
            app.play_alone({"do": "note", "text": fragment or "front", "who": game})
        if fragment.startswith("character"):
            _tap_each_kind(app)
        else:
            app.render()
