"""On an iPhone or iPad, the Home Screen app has storage of its own, which Safari never erases.

Links always open in Safari, so the clipboard is the way from one to the other.
"""

import htpy as h
from htpy import Node

from wherewithal.store.long_work import Work
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.taps import action, dialog, harmless_action
from wherewithal.ui.shell.app import App, AppPage
from wherewithal.ui.shell.switches import toggle

_PASTE_THERE = "Open the Home Screen app, and tap Paste."


@action
def move(app: App) -> None:
    """The text is made first, because Safari allows a copy only during a tap."""
    # These are not needed to draw the banner.
    from wherewithal.pages.backups import files
    from wherewithal.ui.shell import jobs

    def work() -> Work[None]:
        text = yield from files.everything_as_text(app)
        app.run(steps())
        app.held = text

    jobs.start(app, "Gathering your characters", work())


@action
def copy_everything(app: App) -> None:
    if isinstance(app.held, str):
        app.host.copy(app.held)
        app.settings.uses_home_screen = app.settings.told_to_install = True
        app.say("Copied, with notes and logs.")


@dialog
def steps(_app: App, _form: Form) -> Dialog:
    listed = h.ol(".help.numbered")[
        h.li["Tap ", h.b["Copy everything"], "."],
        h.li["Tap Safari's Share button, then ", h.b["Add to Home Screen"], "."],
        h.li["Open the new icon, and tap ", h.b["Paste"], "."],
    ]
    copy = button("Copy everything", copy_everything().staying(), "primary")
    return Dialog("Move to the Home Screen", [listed, row(copy)])


def move_button(look: str = "") -> Node:
    return button("Move to the Home Screen", move(), look)


def install_banner() -> Node:
    return banner(
        "Add Wherewithal to your Home Screen.",
        "Safari erases a site's data after a week without a visit. A Home Screen app is spared.",
        move_button(),
        button("Got it", toggle("told_to_install")),
        grave=False,
    )


@action
def paste(app: App) -> None:
    app.host.paste()


def paste_banner(*, is_empty: bool) -> Node:
    if is_empty:
        how = "Tap Move to the Home Screen there, or copy a link. Then paste it here."
        return banner("Coming from Safari?", how, button("Paste", paste(), "primary"), grave=False)
    return row(button("Paste a link", paste()))


@action
def copy_link(app: App) -> None:
    app.host.copy(f"{app.host.address}#{app.address_with_copy}")
    app.say(f"Link copied. {_PASTE_THERE}")


def link_banner() -> Node:
    """For a link that has landed in Safari, which cannot tell whether the app is installed."""
    meaning = "This is Safari, which keeps separate characters. Copy the link, and paste it there."
    copy = button("Copy link", copy_link())
    return banner("Playing in the Home Screen app?", meaning, copy, grave=False)


@harmless_action
def open_here(app: App) -> None:
    app.opens_links_here = True
    app.go(app.address_with_copy)


class LinkInSafariPage(AppPage):
    """Shown before a link opens in Safari, once the player has moved to the Home Screen app."""

    may_be_cached = False
    has_way_out = True

    def draw(self) -> Node:
        why = h.p[
            "Links open in Safari, but you play in the app. Copy this one and paste it there."
        ]
        buttons = row(
            button("Copy link", copy_link(), "primary"), button("Open it here", open_here())
        )
        return self.app.message("Open this in the Home Screen app", why, buttons)
