"""Lasting warnings about the device, above any page, and what can be done about them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.store.recovery import CorruptRecord
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import banner
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell.switches import toggle

if TYPE_CHECKING:
    from wherewithal.ui.shell.app import App

_DENIED = "This browser does not let the app store anything. Play goes on, until you close it."
_FULL = "This device's storage is full. Play goes on, and the last save is intact."
_NEWER = "A newer version saved this, and it is left as it was. Update to carry on from there."


@action
def back_up(app: "App") -> None:
    from wherewithal.pages.backups.files import back_up_everything  # Not needed to start.

    back_up_everything(app)


@action
def update(app: "App") -> None:
    from wherewithal.ui.shell.updates import ask_or_update

    ask_or_update(app)


@action
def download_stored(app: "App", key: str) -> None:
    from wherewithal.store.log_text import file_name
    from wherewithal.ui.shell.downloads import File, save

    save(app, File(file_name(key.partition(":")[2], "txt"), app.repo.storage.get(key) or ""))


@action
def discard_stored(app: "App", key: str) -> None:
    app.repo.discard(key)


def backup_button() -> Node:
    return button("Download a backup", back_up())


@remembered()
def banners(not_saving: str = "", *, update_waits: bool = False, crowded: bool = False) -> Node:
    filling = banner(
        "Storage is filling up.",
        "When it is full, new play cannot be saved. Back up, then erase what you no longer play.",
        backup_button(),
        button("Got it", toggle("crowded")),
        grave=False,
    )
    return h.div(".banners.warnings", data_key="warnings", role="status")[
        banner("Not saved.", not_saving, backup_button()) if not_saving else None,
        filling if crowded and not not_saving else None,
        update_waits
        and banner("A new version is ready.", "", button("Update", update()), grave=False),
    ]


def warnings(app: "App", *, advise: bool = False) -> Node:
    repo, abilities = app.repo, app.host.abilities
    not_saving = ""
    if not repo.storage.is_available:
        not_saving = _DENIED
    elif repo.unsaved:
        not_saving = _NEWER if repo.is_outdated else _FULL
    shown = banners(
        not_saving,
        update_waits=abilities.update_waits and not app.is_drawing_for_cache,
        crowded=app.settings.crowded,
    )
    return [shown, _where_to_play(app, advise=advise)]


def _where_to_play(app: "App", *, advise: bool) -> Node:
    """Points to storage that lasts, from a frame or from Safari on an iPhone or iPad."""
    abilities = app.host.abilities
    if getattr(app.page, "has_way_out", False):
        return None
    if abilities.is_framed:
        from wherewithal.pages.safe_storage import own_tab  # Only a frame needs it.

        return own_tab.frame_banner(app)
    is_link = not app.opens_links_here and ("share" in app.route or "opponent" in app.route)
    if abilities.is_ios_tab and (is_link or (advise and not app.settings.told_to_install)):
        from wherewithal.pages.safe_storage import home_screen  # Only Safari needs it.

        return home_screen.link_banner() if is_link else home_screen.install_banner()
    return None


def _corrupt_record(each: CorruptRecord) -> Node:
    download = button("Download its text", download_stored(each.key))
    if each.newer:
        meaning = "It is untouched. Update Wherewithal to open it."
        return banner("A newer version saved a record here.", meaning, download, grave=False)
    outcome = f"{each.restored} is back at the last good state." if each.restored else ""
    discard = button("Discard its text", discard_stored(each.key))
    meaning = f"{outcome or 'There was no good copy to go back to.'} The damaged text is kept."
    return banner("A saved record was damaged.", meaning, download, discard)


def corrupt_records(found: Sequence[CorruptRecord]) -> Node:
    return [_corrupt_record(each) for each in found]


def any_corrupt_records(app: "App") -> Node:
    """Banners for records that could not be opened. Storage is searched only if one was met."""
    return corrupt_records(app.repo.corrupt_records()) if app.repo.recovery.has_found_any else None
