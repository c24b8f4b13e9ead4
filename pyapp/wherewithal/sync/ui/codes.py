"""A link as QR codes, and the scanner that reads them. A long one is split into parts."""

import re
from functools import lru_cache
from zlib import crc32

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.dice import RefusedError
from wherewithal.store.transfer.links import MESSAGE_CHARACTERS
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import banner
from wherewithal.ui.kit.taps import Tap, action
from wherewithal.ui.shell.app import App

EASY_SCAN = 900
PART_CHARACTERS = 480
MAX_PARTS = 24
_PART = re.compile(r"wherewithal-part:([0-9]{1,2})/([0-9]{1,2}):([0-9a-f]{1,8}):(.{1,500})")


def link_to(app: App, code: str) -> str:
    return f"{app.host.address}#share={code}"


def parts_of(link: str) -> list[str]:
    code = link.partition("#")[2]
    total = -(-len(code) // PART_CHARACTERS)
    size, mark = -(-len(code) // total), f"{crc32(code.encode()):x}"
    return [
        f"wherewithal-part:{n + 1}/{total}:{mark}:{code[n * size : (n + 1) * size]}"
        for n in range(total)
    ]


class Gathering:
    """The parts of one link, which a camera sees in any order."""

    def __init__(self) -> None:
        self.mark, self.total = "", 0
        self.parts: dict[int, str] = {}

    def add(self, text: str) -> str:
        """Gives the whole text once there is one. What is no part is whole already."""
        if not (found := _PART.fullmatch(text)):
            return text
        number, total, mark = int(found[1]), int(found[2]), found[3]
        if not 1 <= number <= total <= MAX_PARTS:
            raise RefusedError("That code is damaged.")
        if (mark, total) != (self.mark, self.total):
            self.mark, self.total, self.parts = mark, total, {}
        self.parts[number] = found[4]
        if len(self.parts) < total:
            return ""
        parts, self.parts = self.parts, {}
        return "#" + "".join(parts[n] for n in sorted(parts))


@lru_cache(maxsize=MAX_PARTS)
def qr_code(text: str) -> Markup:
    import segno  # Loaded on first use.

    # A fixed mask skips scoring all eight, which is most of the work.
    code = segno.make(text, error="l", micro=False, mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def _in_turn(app: App, link: str) -> Node:
    if len(parts := parts_of(link)) > MAX_PARTS:
        return None
    codes = app.has("segno") and h.div(style=f"--parts:{len(parts)}")[map(qr_code, parts)]
    return [
        h.div(".qr.in-turn", role="img", aria_label="QR codes of the link, shown in turn")[codes],
        hint(f"{len(parts)} codes in turn. Read them with Scan a code, in the app."),
    ]


def code_for(app: App, form: Form, link: str, instead: str, *, split: bool = False) -> Node:
    """`instead` says what to do with one that is too long for a chat."""
    if len(link) > MESSAGE_CHARACTERS:
        size = f"It has {len(link):,} characters, and a chat message holds {MESSAGE_CHARACTERS:,}."
        too_long = banner("Too long for one message.", f"{size} {instead}", grave=False)
        return [too_long, _in_turn(app, link)]
    is_dense = len(link) > EASY_SCAN
    choice = form.check("Split into small codes", "split", split) if is_dense else None
    if choice and choice.value:
        return [_in_turn(app, link), choice]
    return [
        h.div(".qr", role="img", aria_label="QR code of the link")[
            app.has("segno") and qr_code(link)
        ],
        is_dense and hint("If this code does not scan, split it."),
        choice,
    ]


def camera(app: App, tap: Tap) -> Node:
    """Sends `tap` with each code that it sees, as the argument `text`."""
    app.has("scanner")
    return h.qr_scanner("#scanner.scanner", data_scanned=tap.text)


def link_box(link: str) -> Node:
    return h.input(type="text", readonly=True, value=link, aria_label="Share link")


@action
def copy_link(app: App, link: str) -> None:
    app.host.copy(link)
    app.say("Link copied.")


@action
def share_link(app: App, title: str, link: str) -> None:
    app.host.share(title, link)


def ways_to_send(app: App, form: Form, title: str, link: str, instead: str, *more: Node) -> Node:
    """A link as a QR code, as text and behind buttons, with `more` buttons beside those."""
    return [
        code_for(app, form, link, instead, split=True),
        link_box(link),
        row(
            button("Copy link", copy_link(link).staying(), "primary"),
            app.host.abilities.can_share and button("Share…", share_link(title, link).staying()),
            more,
        ),
    ]
