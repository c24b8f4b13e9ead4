"""The dialog for Harm and healing, and the banner for Dying."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.core import Amount
from wherewithal.games.kodranni.changes import after_dying
from wherewithal.games.kodranni.lists import GROUPS, TRACK_OF, Track
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.games.kodranni.wounds.harm import (
    armour_protection,
    reputation_protection,
    suggested_harm,
    would_start_dying,
)
from wherewithal.ui.kit.controls import button, pips, stepper
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do


def dying_warning(sheet: Sheet, track: Track, points: int) -> str:
    """The badge for a button that would give this much Harm."""
    return "Dying" if would_start_dying(sheet, track, points) else ""


def _track(sheet: Sheet, track: Track, suggested: int) -> Node:
    name, now = track.title(), sheet.harm[track]
    down, up = (do(command, track, 1).staying() for command in (kodranni.heal, kodranni.harm))
    shown = pips(now, TOP_HARM, name, "harm")
    one = dying_warning(sheet, track, 1)
    whole = dying_warning(sheet, track, suggested)
    control = stepper(name, shown, down, up, now=now, top=None, adds="points", warnings=("", one))
    take = button(
        f"{name} +{suggested}", do(kodranni.harm, track, suggested), "primary", warning=whole
    )
    return h.li[take if suggested else h.span[name], control]


def dying_banner(sheet: Sheet, stabilise: Tap) -> Node:
    return banner("Dying.", after_dying(sheet.exertion), button("Stabilise", stabilise))


@dialog
def harm(screen: Screen, form: Form, points: Amount | None = None, lead: Amount = 0) -> Dialog:
    """`lead` is how many tiers of Reputation they have over whoever beat them."""
    sheet = screen.sheet(Sheet)
    if sheet.dead:
        return Dialog("Harm and healing", h.p["The dead take no Harm, and do not heal."])
    last = sheet.sent_rolls[-1] if sheet.sent_rolls else None
    if points is None and last and last.margin and last.margin < 0:
        points = last.harm
    lost = form.optional_number("Lost by (for a suggestion)", "points", points)
    tiers = form.select("Reputation lead", "lead", {0: "None", 1: "1 tier", 2: "2 or more"}, lead)

    def column(title: str, *, physical: bool) -> Node:
        protection = armour_protection(sheet) if physical else reputation_protection(tiers.value)
        suggested = suggested_harm(lost.value or 0, protection)
        why = f": {lost.value} ÷ protection {protection} suggests {suggested}" if lost.value else ""
        rows = [_track(sheet, TRACK_OF[name], suggested) for name in GROUPS[title]]
        return [h.h3[title, why], h.ul(".list")[rows]]

    columns = [column(title, physical="strength" in GROUPS[title]) for title in GROUPS]
    dying = (
        sheet.dying
        and h.div(".pinned", role="status")[dying_banner(sheet, do(kodranni.stabilise).staying())]
    )
    return Dialog("Harm and healing", [grid(lost, tiers), columns, dying])
