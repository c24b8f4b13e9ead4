"""Kodranni's scene: the Tide, and the Omen faces that the Storyteller has given a meaning."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.tide import SIZES, Side, Tide
from wherewithal.table.party import SceneOmen
from wherewithal.views import forms
from wherewithal.views.controls import button, icon_button, opens, row, ui
from wherewithal.views.memo import remembered
from wherewithal.views.panels import Dialog, panel

_SETBACKS = {0: "None", 1: "Slight", 2: "Severe"}


def _faces(tide: Tide, side: Side) -> str:
    faces = tide.favouring(side)
    return f"Omen {faces[0]}" + (f"–{faces[-1]}" if len(faces) > 1 else "")


@remembered()
def tide_panel(tide: Tide | None) -> Node:
    if not tide:
        return panel("tide", "The Tide", row(button("Start a Tide", opens("tide"))))
    cells = [
        h.i(class_="marker" if step == tide.marker else "a" if step < tide.marker else None)[
            step if step == tide.marker else None
        ]
        for step in range(tide.end + 1)
    ]
    where = f"The Tide stands at {tide.marker}, on a bar from 0 to {tide.end}"
    sides = h.div(".sides")[
        h.p[h.b[tide.name_a], " ", h.small[f"routs at 0 · helped by {_faces(tide, 'a')}"]],
        h.p[h.b[tide.name_b], " ", h.small[f"routs at {tide.end} · helped by {_faces(tide, 'b')}"]],
    ]
    track = h.div(".tide-track")[
        icon_button("back", f"A step for {tide.name_b}", ui("push_tide", steps=-1)),
        h.div(".tide-bar", role="img", aria_label=where)[cells],
        icon_button("next", f"A step for {tide.name_a}", ui("push_tide", steps=1)),
    ]
    buttons = row(
        button("Enter a roll", opens("tide_roll"), enabled=not tide.routed),
        button("End the Tide", ui("end_tide")),
        look="even",
    )
    aside = h.b(".flag.grave")[f"Rout: {tide.routed}"] if tide.routed else SIZES[tide.size]
    body = h.div(".running")[track, sides, buttons]
    return panel("tide", "The Tide", body, aside=aside, edit="tide")


@remembered()
def omens_panel(omens: tuple[SceneOmen, ...]) -> Node:
    rows = [
        h.li[
            h.span[h.b[omen.face], " ", omen.meaning],
            icon_button("close", f"Remove Omen {omen.face}", ui("set_omen", face=omen.face)),
        ]
        for omen in omens
    ]
    add = row(button("Give a face a meaning", opens("omen")))
    return panel("omens", "Scene Omens", h.ul(".list")[rows], add)


def tide_dialog(tide: Tide | None) -> Dialog:
    shown = tide or Tide(6, 6, name_a="The party", name_b="The enemy")
    sides = [
        forms.fields(
            forms.text(
                f"Side {side.upper()}", f"values.name_{side}", getattr(shown, f"name_{side}")
            ),
            forms.number(
                f"Weight of {side.upper()}",
                f"values.weight_{side}",
                getattr(shown, f"weight_{side}"),
                2,
                50,
            ),
            forms.select(
                f"Disadvantage of {side.upper()}",
                f"values.setback_{side}",
                _SETBACKS,
                getattr(shown, f"setback_{side}"),
            ),
            look="threes",
        )
        for side in "ab"
    ]
    body = forms.form(
        sides,
        forms.choice("Size", "values.size", SIZES, shown.size),
        forms.number("Marker", "values.marker", tide.marker) if tide else None,
        forms.actions(forms.submit("Save" if tide else "Start", ui("set_tide"))),
    )
    return Dialog("The Tide", body)


def tide_roll_dialog(tide: Tide) -> Dialog:
    body = forms.form(
        forms.hint("For a roll that was made away from this table."),
        forms.choice("Won by", "winner", {"a": tide.name_a, "b": tide.name_b}, "a"),
        forms.fields(
            forms.number("Margin", "margin", 0),
            forms.number("Omen", "omen", None, 1, 20, blank="–"),
        ),
        forms.actions(forms.submit("Move the Tide", ui("link_roll"))),
    )
    return Dialog("Enter a linked roll", body)


def omen_dialog() -> Dialog:
    body = forms.form(
        forms.number("Face", "face", 1, 1, 20),
        forms.text("Meaning", "meaning"),
        forms.actions(forms.submit("Save", ui("set_omen"))),
    )
    return Dialog("A scene Omen", body)
