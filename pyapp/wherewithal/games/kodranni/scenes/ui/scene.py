"""Kodranni's scene: the Tide, and the Omen faces that the Storyteller has given a meaning."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni import party as commands
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.community.changes import after_rout
from wherewithal.games.kodranni.myths import SceneOmen
from wherewithal.games.kodranni.scenes.scene import running_tide
from wherewithal.games.kodranni.scenes.ui import help, opponents
from wherewithal.games.kodranni.tide import SIZES, Side, Tide
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, hint, icon_button, row
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, banner, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_SETBACKS = {0: "None", 1: "Slight", 2: "Severe"}


def _faces(tide: Tide, side: Side) -> str:
    faces = tide.favouring(side)
    return f"Omen {faces[0]}" + (f"–{faces[-1]}" if len(faces) > 1 else "")


def _cell(step: int, marker: int) -> Node:
    if step == marker:
        return h.i(".marker")[step]
    return h.i(".a") if step < marker else h.i


@remembered()
def _tide(tide: Tide) -> Node:
    cells = [_cell(step, tide.marker) for step in range(tide.end + 1)]
    where = f"The Tide stands at {tide.marker}, on a bar from 0 to {tide.end}"
    sides = h.div(".sides")[
        h.p[h.b[tide.name_a], " ", h.small[f"routs at 0 · helped by {_faces(tide, 'a')}"]],
        h.p[h.b[tide.name_b], " ", h.small[f"routs at {tide.end} · helped by {_faces(tide, 'b')}"]],
    ]
    track = h.div(".tide-track")[
        icon_button(
            "back", f"A step for {tide.name_b}", do(commands.push_tide, -1).stepping("b", "steps")
        ),
        h.div(".tide-bar", role="img", aria_label=where)[cells],
        icon_button(
            "next", f"A step for {tide.name_a}", do(commands.push_tide, 1).stepping("a", "steps")
        ),
    ]
    buttons = row(
        not tide.routed and button("Enter a roll", enter_roll()),
        button("End the Tide", do(commands.end_tide)),
        look="even",
    )
    rout = tide.routed and banner(f"Rout: {tide.routed}.", after_rout())
    body, aside = [h.div(".running")[track, sides, buttons], rout], SIZES[tide.size]
    return panel("tide", "The Tide", body, aside=aside, edit=edit_tide(), help=help.tide())


@remembered()
def _storyteller(omens: tuple[SceneOmen, ...], *, has_tide: bool) -> Node:
    rows = [
        h.li[
            h.span[h.b[omen.face], " ", omen.meaning],
            icon_button("close", f"Remove Omen {omen.face}", do(commands.set_omen, omen.face)),
        ]
        for omen in omens
    ]
    buttons = row(
        not has_tide and button("Start a Tide", edit_tide()),
        button("Roll any pool", opponents.any_pool()),
        button("Add a scene Omen", give_meaning()),
    )
    listing = h.div(data_key="omens")[h.h3["Scene Omens"], h.ul(".list")[rows]] if rows else None
    return panel("storyteller", "Storyteller", buttons, listing, help=help.storyteller())


def running(party: Party) -> Node:
    """While a Tide runs, its bar stands above the cards."""
    return _tide(party.campaign.tide) if party.campaign.tide else None


def storyteller(party: Party) -> Node:
    """The panel below the cards."""
    return _storyteller(party.campaign.omens, has_tide=party.campaign.tide is not None)


def _side(form: Form, key: Side, name: str, weight: int, setback: int) -> Node:
    return grid(
        form.text(f"Side {key.upper()}", f"values.name_{key}", name),
        form.number(f"Weight of {key.upper()}", f"values.weight_{key}", weight, 2, 50),
        form.select(f"Disadvantage of {key.upper()}", f"values.setback_{key}", _SETBACKS, setback),
        look="threes",
    )


@dialog
def edit_tide(screen: Screen, form: Form) -> Dialog:
    campaign = screen.party(Party).campaign
    old, steps = campaign.tide, sum(myth.tide_steps for myth in campaign.active_myths)
    helped = f"Side A is the community, and its Myths add {count(steps, 'step')}"
    tide = old or Tide(6, 6, name_a="The party", name_b="The enemy")
    body: Node = [
        _side(form, "a", tide.name_a, tide.weight_a, tide.setback_a),
        _side(form, "b", tide.name_b, tide.weight_b, tide.setback_b),
        form.choice("Size", "values.size", SIZES, tide.size),
        form.number("Marker", "values.marker", tide.marker) if old else None,
        form.check(helped, "values.community", on=True) if steps and not old else None,
        form.actions(
            form.save("Save", do(commands.set_tide, form.changes()))
            if old
            else form.submit("Start", do(commands.set_tide, form.values()))
        ),
    ]
    return Dialog("The Tide", body)


@dialog
def enter_roll(screen: Screen, form: Form) -> Dialog:
    tide = running_tide(screen.party(Party))
    winner = form.choice("Won by", "winner", {"a": tide.name_a, "b": tide.name_b}, "a")
    margin = form.number("Margin", "margin", 0)
    omen = form.optional_number("Omen", "omen", None, 1, 20)
    margin_for_a = margin.value if winner.value == "a" else -margin.value
    link = do(commands.link_roll, margin_for_a, omen.value)
    about = hint("For a roll that was made away from this table.")
    body: Node = [
        about,
        winner,
        grid(margin, omen),
        form.actions(form.submit("Move the Tide", link)),
    ]
    return Dialog("Enter a linked roll", body)


@dialog
def give_meaning(screen: Screen, form: Form) -> Dialog:
    scene = screen.party(Party).campaign
    free = next((each for each in range(1, 21) if not scene.meaning(each)), 1)
    face, meaning = form.number("Face", "face", free, 1, 20), form.text("Meaning", "meaning")
    if taken := scene.meaning(face.value):
        face.problem = f"Face {face.value} already means “{taken}”. Remove that, or pick another"
    save = form.submit("Save", do(commands.set_omen, face.value, meaning.value))
    return Dialog("A scene Omen", [face, meaning, form.actions(save)])
