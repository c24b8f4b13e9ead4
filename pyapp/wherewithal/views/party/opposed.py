"""Setting up a Kodranni opposed roll between two seats."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.lists import FOUNDATIONS, RULING_FOUNDATION
from wherewithal.games.kodranni.pool import TIERS, exertion_limit
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.tide import Tide
from wherewithal.schema import Json
from wherewithal.table.character import Character
from wherewithal.table.party import Opponent
from wherewithal.views import forms
from wherewithal.views.controls import ui
from wherewithal.views.dice import percent
from wherewithal.views.kodranni.plan import read_plan
from wherewithal.views.panels import Dialog

Participants = Mapping[str, Character | Opponent]
_TIERS = {tier: f"d{tier}" for tier in TIERS}


def _sheet_fields(key: str, sheet: Sheet, given: Json) -> tuple[Node, int, int]:
    plan = read_plan(sheet, given)
    most = exertion_limit(sheet, plan.echo)
    exertion = min(given.get("exertion", int(sheet.dying)), most)
    skills = {None: "Primitive"} | {name: f"{name} {s.rating}" for name, s in sheet.skills.items()}
    skills |= {name: name for name in sorted(RULING_FOUNDATION) if name not in skills}
    ratings = {None: f"Usual: {read_plan(sheet, {'skill': plan.skill}).foundation.title()}"}
    named = ratings | {name: f"{name.title()} {sheet.foundations[name]}" for name in FOUNDATIONS}
    echoes = {None: "None"} | {echo.title: echo.title for echo in sheet.echoes}
    pool = plan.pool(sheet, exertion)
    fields = [
        forms.select("Skill", f"{key}.skill", skills, plan.skill),
        forms.select("Foundation", f"{key}.foundation", named, given.get("foundation")),
        forms.select("Echo", f"{key}.echo", echoes, plan.echo),
        forms.choice("Exertion", f"{key}.exertion", range(most + 1), exertion),
        forms.choice("Tier", f"{key}.tier", _TIERS, plan.tier),
        forms.hint(pool.explained(plan.tier)),
    ]
    return fields, pool.size, plan.tier


def _side(key: str, seats: Participants, given: Json, usual: str) -> tuple[Node, int, int]:
    seat = given["seat"] if given.get("seat") in seats else usual
    who = seats[seat]
    if isinstance(who, Opponent):
        size, tier = who.dice, who.sides
        fields: Node = forms.hint(f"{size}d{tier}")
    else:
        fields, size, tier = _sheet_fields(key, who.sheets["kodranni"], given)
    names = {seat: each.name for seat, each in seats.items()}
    title = "Rolls first" if key == "first" else "Answers"
    return forms.group(title, forms.select("Who", f"{key}.seat", names, seat), fields), size, tier


def opposed_dialog(seats: Participants, tide: Tide | None, given: Json, *, odds: bool) -> Dialog:
    if len(seats) < 2:
        return Dialog("Opposed roll", h.p["Seat a second Kodranni character, or add an opponent."])
    first, *ours = _side("first", seats, given.get("first", {}), next(iter(seats)))
    second, *theirs = _side("second", seats, given.get("second", {}), next(reversed(list(seats))))
    chances = link = None
    if odds:
        from wherewithal.games.kodranni.odds import contest  # Brings Icepool with it.

        win, tie, loss = map(percent, contest(*ours, *theirs))
        chances = h.p(".odds")[f"The first wins {win}, ties {tie}, loses {loss}."]
    if tide and not tide.routed:
        sides = {"a": tide.name_a, "b": tide.name_b, None: "Not linked"}
        link = forms.choice("In the Tide, the first is with", "side", sides, given.get("side", "a"))
    roll = forms.actions(forms.submit("Roll both", ui("opposed_roll")), chances)
    both = h.div(".opposed")[first, second]
    return Dialog("Opposed roll", forms.form(both, link, roll, live=True))
