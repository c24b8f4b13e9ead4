"""The front page: what this is, the saved characters, and keeping them safe."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from wherewithal.games import TITLES
from wherewithal.table.record import Summary
from wherewithal.table.shelf import Trouble
from wherewithal.views.controls import button, opens, row, switch, ui
from wherewithal.views.dice import shape
from wherewithal.views.frame import top_bar
from wherewithal.views.game import about
from wherewithal.views.memo import html, remembered
from wherewithal.views.panels import banner, banners, panel

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
_OFFLINE = {
    "ready": "Ready to use offline.",
    "preparing": "Getting ready for offline use…",
    "insecure": "Offline use needs https. On this address, play and saving still work.",
    "unavailable": "Offline use is not available in this browser right now.",
}


class Device(NamedTuple):
    offline: str = ""
    last_backup: int = 0
    # None where the browser cannot keep the screen on.
    awake: bool | None = None


def day(time: int) -> str:
    when = date.fromtimestamp(time / 1000)
    return f"{when.day} {_MONTHS.split()[when.month - 1]} {when.year}"


def top() -> Node:
    return top_bar("Wherewithal", back=None)


@remembered()
def _introduction() -> Node:
    return h.div(".introduction")[
        h.h2["Is it worth pushing on?"],
        h.p[
            "Character sheets for three games in which pushing on has a price. They roll, show "
            "the odds, say why, and take anything back. No account: all of it stays on this device."
        ],
    ]


@remembered()
def _games() -> Node:
    cards = [
        h.section(".game", data_skin=game)[
            h.header[shape(about(game).die, str(about(game).die), "mark"), h.h2[title]],
            h.p[about(game).tagline],
            row(
                h.a(".button.primary", href=f"#demo={game}")[f"Try {title}"],
                button("New character", opens("new", game=game), name=f"New character: {title}"),
            ),
        ]
        for game, title in TITLES.items()
    ]
    return h.div(".games", data_key="games")[cards]


@lru_cache(maxsize=256)
def _card(each: Summary) -> Markup:
    details = " · ".join([*(TITLES[game] for game in each.games), day(each.changed)])
    return html(
        h.li(data_skin=next(iter(each.games), None))[
            h.a(href=f"#character={each.id}")[h.b(dir="auto")[each.name], h.small[details]]
        ]
    )


def _deleted(summaries: Sequence[Summary]) -> Node:
    rows = [
        h.li[
            h.b[each.name],
            button("Restore", ui("restore", id=each.id), name=f"Restore {each.name}"),
            button(
                "Erase for good",
                ui("erase", id=each.id),
                "danger",
                name=f"Erase for good: {each.name}",
            ),
        ]
        for each in summaries
    ]
    return panel("deleted", "Deleted", h.ul(".list")[rows], helps=False) if rows else None


def _trouble(each: Trouble) -> Node:
    download = button("Download its text", ui("download_stored", key=each.key))
    if each.newer:
        meaning = "It is untouched. Update Wherewithal to open it."
        return banner("A newer version saved a record here.", meaning, download, grave=False)
    outcome = f"{each.restored} is back at the last good state." if each.restored else ""
    discard = button("Discard its text", ui("discard_stored", key=each.key))
    meaning = f"{outcome or 'There was no good copy to go back to.'} The damaged text is kept."
    return banner("A saved record was damaged.", meaning, download, discard)


def troubles(found: Sequence[Trouble]) -> Node:
    return [_trouble(each) for each in found]


def install_advice() -> Node:
    return banner(
        "Add Wherewithal to your Home Screen.",
        "Safari erases a site's data after a week without a visit; a Home Screen app is spared. "
        "Download a backup here, choose Share, then Add to Home Screen, and import it there.",
        button("Download a backup", ui("back_up")),
        button("Got it", ui("toggle", setting="told_to_install")),
        grave=False,
    )


def awake_switch(awake: bool | None) -> Node:
    if awake is None:
        return None
    return switch("Keep the screen awake", awake, ui("toggle", setting="awake"))


@remembered()
def _tools(device: Device | None) -> Node:
    backed_up = device and (
        f"Last backup: {day(device.last_backup)}." if device.last_backup else "No backup made yet."
    )
    keeping = panel(
        "keeping",
        "Keep them safe",
        h.p["Browsers can lose their data. One backup file brings everything back. ", backed_up],
        row(button("Back up everything", ui("back_up")), button("Import", opens("import"))),
        h.p(".hint")[_OFFLINE.get(device.offline) if device else None],
        helps=False,
    )
    hosting = panel(
        "hosting",
        "Run the game",
        h.p["Watch a whole party on one screen, or put live rules into your wiki."],
        row(
            h.a(".button", href="#table")["The GM's table"],
            h.a(".button", href="#builder")["Widgets for wikis"],
        ),
        awake_switch(device.awake) if device else None,
        helps=False,
    )
    credit = " ".join(about(game).credit for game in TITLES)
    unaffiliated = "Wherewithal is a fan's tool, not affiliated with any of them."
    licences = h.a(".button.quiet", href="licences.txt")["Licences"]
    return [h.div(".tools")[keeping, hosting], h.footer[h.p[credit, " ", unaffiliated], licences]]


def _draft() -> Node:
    link = h.a(href="#make")[h.b["Unfinished character"], h.small["Kodranni · go on making it"]]
    return h.li(data_skin="kodranni")[link]


def content(
    summaries: Sequence[Summary],
    found: Sequence[Trouble],
    device: Device | None,
    *,
    has_draft: bool = False,
) -> Node:
    """Without a `device`, this is the page as drawn ahead of time, true for any visitor."""
    cards = Markup().join([_card(each) for each in summaries if not each.deleted])
    cards += html(_draft() if has_draft else None)
    saved = h.section(".saved")[h.h2["Your characters"], h.ul[cards]] if cards else None
    return h.div(".front", data_key="front")[
        banners(troubles(found)),
        saved or _introduction(),
        _games(),
        _deleted([each for each in summaries if each.deleted]),
        _tools(device),
    ]
