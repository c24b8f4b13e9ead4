"""Kodranni's dialogs for play: rests, Harm and opponents."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.exertion import suggestion
from wherewithal.games.kodranni.lists import GROUPS, TRACK_OF
from wherewithal.games.kodranni.pool import TIERS
from wherewithal.games.kodranni.sheet import TOP_HARM, Sheet
from wherewithal.games.kodranni.wounds import (
    armour_protection,
    reputation_protection,
    suggested_harm,
)
from wherewithal.schema import Json
from wherewithal.views import forms
from wherewithal.views.controls import button, do, number_pad, picks, pips, row, stepper, ui
from wherewithal.views.game import Scene
from wherewithal.views.panels import Dialog
from wherewithal.words import terms


def rest(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    length, meal = given.get("length", "short"), given.get("meal", False)
    lacking = given.get("lacking", sheet.is_lacking)
    parts = suggestion(length, meal=meal, lacking=lacking)
    then_day = given.get("then_day", False)
    body = forms.form(
        forms.choice("Length", "length", ("short", "long"), length),
        forms.check("A plentiful meal", "meal", meal),
        forms.check("No food or water", "lacking", lacking),
        forms.hint(f"Suggested: {terms(parts)}. The Storyteller has the last word."),
        forms.number("Exertion awarded", "award", sum(points for _, points in parts)),
        forms.actions(
            forms.submit("Rest, then pass the day", {**do("rest"), "then": do("pass_day")})
            if then_day
            else forms.submit("Rest", do("rest")),
            then_day and button("Pass the day with no rest", do("pass_day")),
        ),
        live=True,
    )
    return Dialog("The day ends" if then_day else "Rest", body)


def day(sheet: Sheet, given: Json, scene: Scene) -> Dialog:
    """The night's rest comes first, so that it is judged on the supplies that the day had."""
    return rest(sheet, {"length": "long", "then_day": True, **given}, scene)


def harm(sheet: Sheet, given: Json, _scene: Scene) -> Dialog:
    points, lead = given.get("points"), given.get("lead", 0)

    def column(title: str) -> Node:
        physical = title == "Physical"
        protection = armour_protection(sheet) if physical else reputation_protection(lead)
        suggested = suggested_harm(points or 0, protection)
        rows = []
        for track in (TRACK_OF[name] for name in GROUPS[title]):
            name, now = track.title(), sheet.harm[track]
            down, up = (
                {**do(verb, track=track, points=1), "stay": True} for verb in ("heal", "harm")
            )
            control = stepper(name, pips(now, TOP_HARM, name, "harm"), down, up, now=now, top=None)
            take = do("harm", track=track, points=suggested)
            label = button(f"{name} +{suggested}", take, "primary") if suggested else h.span[name]
            rows.append(h.li[label, control])
        why = f": {points} ÷ protection {protection} suggests {suggested}" if points else ""
        return [h.h3[title, why], h.ul(".list")[rows]]

    working = forms.form(
        forms.fields(
            forms.number("Lost by (for a suggestion)", "points", points, blank="–"),
            forms.select("Reputation lead", "lead", {0: "None", 1: "1 tier", 2: "2 or more"}, lead),
        ),
        live=True,
    )
    dying = sheet.dying and row(
        h.b["Dying."], button("Stabilise", {**do("stabilise"), "stay": True})
    )
    return Dialog("Harm and healing", [working, [column(title) for title in GROUPS], dying])


def against(_sheet: Sheet, _given: Json, _scene: Scene) -> Dialog:
    pad = number_pad(range(15), ui("amend"), "against", "{} Marks")
    return Dialog(
        "The opponent's Marks", [pad, row(button("Unopposed", ui("amend", against=None)))]
    )


def opponent(_sheet: Sheet, _given: Json, scene: Scene) -> Dialog:
    theirs = scene.picks.get("their_tier", 8)
    tiers = [
        button(f"d{tier} {name}", {**picks(their_tier=tier), "stay": True}, pressed=tier == theirs)
        for tier, name in TIERS.items()
    ]
    body = [
        forms.hint(
            "How many dice will they roll? This is for the odds; add their Marks afterwards."
        ),
        row(tiers, look="even"),
        number_pad(range(1, 13), picks(), "their_dice", "{} dice"),
        row(button("Unopposed", picks(their_dice=None))),
    ]
    return Dialog("The opponent's pool", body)


DIALOGS = {each.__name__: each for each in (rest, day, harm, against, opponent)}
