"""Pasting a link, or scanning its QR code."""

from typing import Annotated

import htpy as h
from htpy import Node

from wherewithal.schema import at_most
from wherewithal.sync.ui import codes
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App

_LONGEST_PASTE = 500_000
Pasted = Annotated[str, at_most(_LONGEST_PASTE, "characters")]


def link_form(form: Form, label: str, *, can_scan: bool = True, autofocus: bool = False) -> Node:
    box = form.text(
        label,
        "link",
        limit=_LONGEST_PASTE,
        inputmode="url",
        spellcheck="false",
        autofocus=autofocus,
    )
    opens = form.submit("Open link", open_link(box.value), main=autofocus)
    return [box, form.actions(opens, can_scan and button("Scan a QR code", scan()))]


def viewfinder(app: App, form: Form) -> Node:
    progress = "Point the camera at the QR code on the other device."
    if isinstance(seen := app.held, codes.Gathering) and seen.parts:
        progress = f"Read {len(seen.parts)} of {seen.total} codes. Hold it there."
    form.is_transient = True
    return [
        codes.camera(app, scanned("").staying()),
        h.p(".hint", role="status")[progress],
        link_form(form, "Or paste its link", can_scan=False),
    ]


@dialog
def scan(app: App, form: Form) -> Dialog:
    return Dialog("Scan a QR code", viewfinder(app, form))


@dialog
def paste(_app: App, form: Form) -> Dialog:
    form.is_transient = True
    return Dialog("Open an update", link_form(form, "Paste the link", autofocus=True))


@action
def scanned(app: App, text: Pasted) -> None:
    gathering = app.held = app.held if isinstance(app.held, codes.Gathering) else codes.Gathering()
    if whole := gathering.add(text):
        app.open_link(whole)


@action
def open_link(app: App, link: Pasted) -> None:
    app.open_link(link)
