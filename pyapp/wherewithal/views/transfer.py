"""Sharing a character, and taking one in from a link or a file."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.games import TITLES
from wherewithal.table.backups import Parcel, Standing
from wherewithal.table.formats import kind_of
from wherewithal.table.links import MESSAGE_CHARACTERS
from wherewithal.views import forms
from wherewithal.views.controls import button, row, ui
from wherewithal.views.front import day
from wherewithal.views.panels import Dialog, banner
from wherewithal.words import count

EASY_SCAN = 900


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Markup:
    import segno  # Loaded on first use.

    # A fixed mask skips scoring all eight, which is most of the work.
    code = segno.make(link, error="l", micro=False, mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def share_dialog(name: str, link: str, *, can_share: bool, has_segno: bool) -> Dialog:
    export = button("Export to a file", ui("export"))
    box = h.input(type="text", readonly=True, value=link, aria_label="Share link")
    buttons = [
        button("Copy link", ui("copy_link"), "primary"),
        can_share and button("Share…", ui("share_link")),
        export,
    ]
    if len(link) > MESSAGE_CHARACTERS:
        size = f"It has {len(link):,} characters, and a chat message holds {MESSAGE_CHARACTERS:,}."
        code = banner("Too long for one message.", f"{size} Send the file instead.", grave=False)
    else:
        code = [
            h.div(".qr", role="img", aria_label="QR code of the link")[
                has_segno and _qr_code(link)
            ],
            len(link) > EASY_SCAN and forms.hint("This code is dense: hold the camera close."),
        ]
    about = forms.hint("The link holds the whole character as it is now, without its log.")
    return Dialog(f"Share {name}", [about, code, box, row(*buttons)])


def link_form(label: str) -> Node:
    box = forms.text(label, "link", limit=500_000, inputmode="url", spellcheck="false")
    return forms.form(box, forms.actions(forms.submit("Open link", ui("open_link"), "")))


def import_dialog() -> Dialog:
    picker = h.label(".field")[
        h.span["Backup file"], h.input(type="file", accept=".json,application/json,text/plain")
    ]
    drop = forms.hint("Or drop the file anywhere on the page. You will see what it holds first.")
    return Dialog("Import", [picker, drop, h.hr, link_form("Or paste a share link")])


def _dated(parcel: Parcel) -> str:
    # A sample that was never played has no date.
    when = datetime.fromtimestamp(parcel.changed / 1000)
    return f", from {day(parcel.changed)}, {when.hour:02}:{when.minute:02}" * bool(parcel.changed)


def _parcel_row(parcel: Parcel, standing: Standing) -> Node:
    kind = kind_of(parcel.id)
    if kind == "character":
        title = parcel.value.name
    else:
        title = "The GM's table" if kind == "party" else "A character in the making"
    options = {"both": "Keep both"} if kind == "character" else {}
    options |= {"replace": "Replace", "skip": "Skip"}
    about, default = {
        "new": ("not on this device", "add"),
        "same": ("the same as yours", "skip"),
        "newer": (f"newer than yours{_dated(parcel)}", "replace"),
        "older": (f"older than yours{_dated(parcel)}", "skip"),
        "deleted": (f"differs from the one you deleted{_dated(parcel)}", "replace"),
    }[standing]
    if standing == "new":
        options = {"add": "Add", "skip": "Skip"}
    games = [TITLES[game] for game in parcel.value.sheets] if kind == "character" else []
    label: Node = [h.b[h.bdi[title]], " ", " · ".join([*games, about])]
    return forms.choice(label, f"choices.{parcel.id}", options, default)


def preview_dialog(parcels: Sequence[tuple[Parcel, Standing]]) -> Dialog:
    if not parcels:
        return Dialog("Import", forms.hint("This backup is empty."))
    characters = count(sum(kind_of(each.id) == "character" for each, _ in parcels), "character")
    about = forms.hint(f"This file holds {characters}. Nothing changes until you tap Import.")
    # Those that need a decision come first.
    ordered = sorted(parcels, key=lambda each: each[1] in ("new", "same"))
    rows = h.div(".parcels")[[_parcel_row(*each) for each in ordered]]
    submit = forms.actions(forms.submit("Import", ui("take_in")))
    return Dialog("Import", forms.form(about, rows, submit))


def offer(parcel: Parcel, standing: Standing, *, for_table: bool) -> Node:
    """What a visitor may do with a shared character. Nothing is stored until they choose."""

    def keep(label: str, choice: str, look: str = "") -> Node:
        return button(label, ui("keep_link", choice=choice), look)

    mine = h.a(".button", href=f"#character={parcel.id}")["Open mine"]
    both = keep("Keep both", "both")
    offers: dict[Standing, tuple[str, str, list[Node]]] = {
        "new": (
            "Shared with you.",
            "Nothing is stored until you keep it.",
            [keep("Keep this character", "add", "primary")],
        ),
        "same": ("You have this character.", "Yours is exactly the same.", [mine]),
        "newer": (
            "This is newer than your copy.",
            "An update can be undone.",
            [keep("Update mine", "replace", "primary"), both],
        ),
        "older": (
            "Your copy is newer.",
            f"This link is older{_dated(parcel)}.",
            [mine, both, keep("Replace mine", "replace")],
        ),
        "deleted": (
            "You deleted your copy of this character.",
            "Keeping this one replaces it, which can be undone.",
            [keep("Keep this character", "replace", "primary"), mine],
        ),
    }
    title, meaning, buttons = offers[standing]
    if for_table:
        seat = ui("keep_link", choice="skip" if standing in ("same", "older") else "replace")
        buttons.append(button("Seat at my table", {**seat, "seat": True}))
    return banner(title, meaning, buttons, grave=False)
