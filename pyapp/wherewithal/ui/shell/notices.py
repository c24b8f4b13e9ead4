"""The banners above any page, about storage and updates, and what their buttons do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.schema import dump
from wherewithal.store.recovery import CorruptRecord
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.switches import toggle

if TYPE_CHECKING:
    from wherewithal.ui.shell.app import App

# The addresses that start with these hold something to store.
LINK_KEYS = frozenset(("share", "opponent", "add-book"))
_BOOK = "This browser would not store a book. It stays here until you close the app."
_DENIED = "This browser does not let the app store anything. Play goes on, until you close it."
_FULL = "This device's storage is full. Play goes on, and the last save is intact."
_NEWER = "A newer version saved this, and it is left as it was. Update to carry on from there."


@action
def back_up(app: "App") -> None:
    from wherewithal.pages.backups.files import back_up_everything  # Not needed to start.

    back_up_everything(app)


def _unsaved(app: "App") -> list[str]:
    """The names of records whose latest changes are neither stored nor in a backup."""
    waiting = app.repo.unsaved.values()
    names = [each.value.title for each in waiting if app.backed_up.get(each.id) != each.data]
    books = filter(None, (app.repo.library.get(each) for each in app.repo.unsaved_books))
    return names + [each.title for each in books if app.backed_up.get(each.id) != dump(each)]


@action
def update(app: "App") -> None:
    """Updating reloads the page, so it asks first if that would lose anything."""
    app.repo.retry()
    if _unsaved(app) or not app.dialogs.is_typed_stored:
        app.run(before_updating())
    else:
        app.host.update()


@action
def update_anyway(app: "App") -> None:
    app.host.update()


@dialog
def before_updating(app: "App", _form: Form) -> Dialog:
    names, is_typed_safe = _unsaved(app), app.dialogs.is_typed_stored
    play = [
        "Storage has refused the latest play of ",
        ", ".join(names[:6]),
        " and others" if len(names) > 6 else "",
        ", and updating would lose it. Download a backup first, and import it afterwards.",
    ]
    typed = "Text that you typed in a dialog could not be stored. Open that dialog and save it."
    if names or not is_typed_safe:
        body = [h.p[play] if names else None, not is_typed_safe and h.p[typed]]
        backup = button("Download a backup", back_up().staying(), "primary")
        buttons = [backup, button("Update anyway", update_anyway(), warning="Loses it")]
    else:
        body = [h.p["Your backup holds the play that is not saved. Import it after the update."]]
        buttons = [button("Update", update_anyway(), "primary")]
    return Dialog("Before you update", [body, row(buttons)])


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
    nearly_full = banner(
        "Storage is filling up.",
        "When it is full, new play cannot be saved. Back up, then erase what you no longer play.",
        backup_button(),
        button("Got it", toggle("crowded")),
        grave=False,
    )
    return h.div(".banners.warnings", data_key="warnings", role="status")[
        banner("Not saved.", not_saving, backup_button()) if not_saving else None,
        nearly_full if crowded and not not_saving else None,
        update_waits
        and banner("A new version is ready.", "", button("Update", update()), grave=False),
    ]


def warnings(app: "App", *, advise: bool = False) -> Node:
    """With `advise`, a player in iOS Safari is also advised to install the app."""
    repo, abilities = app.repo, app.host.abilities
    not_saving = ""
    if not repo.storage.is_available:
        not_saving = _DENIED
    elif repo.unsaved:
        not_saving = _NEWER if repo.is_outdated else _FULL
    elif repo.unsaved_books:
        not_saving = _BOOK
    shown = banners(
        not_saving,
        update_waits=abilities.update_waits and not app.is_drawing_for_cache,
        crowded=app.settings.crowded,
    )
    return [shown, _where_to_play(app, advise=advise)]


def _where_to_play(app: "App", *, advise: bool) -> Node:
    """In a frame or in iOS Safari, where storage may be erased, this points to a safer place."""
    abilities = app.host.abilities
    if getattr(app.page, "has_way_out", False):
        return None
    if abilities.is_framed:
        from wherewithal.pages.safe_storage import own_tab  # Only a frame needs it.

        return own_tab.frame_banner(app)
    is_link = not app.opens_links_here and not LINK_KEYS.isdisjoint(app.route)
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
    """Banners for records that could not be opened. It searches storage only if one was seen."""
    return corrupt_records(app.repo.corrupt_records()) if app.repo.recovery.has_found_any else None
