"""Moves the player from another site's frame to a tab of the app's own.

A frame's storage is separate from that of the app's own tab, and Safari erases it on quitting.
"""

from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.store.long_work import Work
from wherewithal.store.storage import BOOK
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App, AppPage

_WHY = (
    "Inside another site's page, the browser may erase what you make, and links cannot reach it. "
    "Wherewithal's own tab keeps it."
)


class _Outgoing(NamedTuple):
    text: str
    fragment: str
    has_opened: bool


def _has_anything(app: App) -> bool:
    summaries = [*app.repo.summaries(), *app.repo.summaries(campaigns=True)]
    return any(not each.deleted for each in summaries) or bool(app.repo.storage.keys(BOOK))


def _new_tab_button(app: App, fragment: str, look: str = "primary") -> Node:
    if _has_anything(app):
        return button("Move to its own tab", move(fragment), look)
    address = f"{app.host.address}#{fragment}"
    return h.a(class_=f"button {look}", href=address, target="_blank")["Open in its own tab"]


def frame_banner(app: App) -> Node:
    # A played sample is an ordinary character in the other tab.
    records = app.page.records()
    is_played = "demo" in app.route and records and app.is_kept(records[0])
    fragment = f"character={records[0].id}" if is_played else app.fragment
    meaning = "Play here may not be kept."
    return banner("Inside another site.", meaning, _new_tab_button(app, fragment, ""), grave=False)


def instead(app: App, fragment: str) -> Dialog:
    """What a dialog shows in a frame, in place of making something."""
    return Dialog("Continue in a new tab", [h.p[_WHY], row(_new_tab_button(app, fragment))])


@dialog
def continue_there(app: App, _form: Form, fragment: str) -> Dialog:
    return instead(app, fragment)


class OwnTabPage(AppPage):
    """In a frame, this replaces any page that would store something."""

    may_be_cached = False
    has_way_out = True

    def draw(self) -> Node:
        way_out = row(_new_tab_button(self.app, self.app.address_with_copy))
        return self.app.message("Continue in a new tab", h.p[_WHY], way_out)


@action
def move(app: App, fragment: str) -> None:
    # These are not needed to draw the banner.
    from wherewithal.pages.backups import files
    from wherewithal.ui.shell import jobs

    def work() -> Work[None]:
        text = yield from files.everything_as_text(app)
        has_opened = app.host.open_tab(fragment, text)
        app.run(moved())
        app.held = _Outgoing(text, fragment, has_opened)

    jobs.start(app, "Gathering your characters", work())


@action
def open_again(app: App) -> None:
    if isinstance(held := app.held, _Outgoing):
        app.held = held._replace(has_opened=app.host.open_tab(held.fragment, held.text))


@action
def copy_everything(app: App) -> None:
    if isinstance(app.held, _Outgoing):
        app.host.copy(app.held.text)
        app.say("Copied. Paste it under Import, in the other tab.")


@dialog
def moved(app: App, _form: Form) -> Dialog:
    copy = button("Copy everything", copy_everything().staying())
    if isinstance(app.held, _Outgoing) and app.held.has_opened:
        missing = hint("If they did not arrive, copy them here and paste them under Import there.")
        sent = h.p[
            "Your characters have gone ahead. Bookmark that tab, and play there from now on."
        ]
        return Dialog("Continue in the new tab", [sent, missing, row(copy)])
    again = button("Open the tab", open_again().staying(), "primary")
    address = hint(f"If no tab opens, copy everything, go to {app.host.address} and paste it.")
    return Dialog("Ready to move", [row(again, copy), address])
