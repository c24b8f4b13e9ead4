"""Dialogs for the Hierarchy Diagram's people and axes."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import MOST_AXES, RANKS, Party, Rank
from wherewithal.games.kodranni.community.diagram import (
    add_axis,
    crown,
    identify_person,
    place,
    remove_axis,
    remove_person,
    rename_axis,
    rename_person,
    set_apart,
)
from wherewithal.games.kodranni.lists import among
from wherewithal.schema import Name
from wherewithal.text.words import count, name_key
from wherewithal.ui.kit.controls import button, hint, icon_button, menu, row
from wherewithal.ui.kit.fields import titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do, draft_key

_NEWCOMER: Rank = "outcast"


@draft_key("add_person")
@dialog
def add(screen: Screen, form: Form) -> Dialog:
    campaign = screen.party(Party).campaign
    name = form.text("Name", "person", autofocus=True)
    if known := among(campaign.people, name.value):
        name.problem = f"{known} is already on the Diagram. Tap their name to move them"
    places: dict[str | None, str] = {axis: axis for axis in campaign.axes}
    axis = form.choice("Where", "axis", places | {None: "Outsiders"}, next(iter(places), None))
    tier, tap = None, do(set_apart, name.value)
    if axis.sticky().value:
        tier = form.choice("Tier", "tier", titled(RANKS), _NEWCOMER)
        tap = do(place, name.value, axis.value or "", tier.value)
    about = hint("Anyone whom the table tracks, with or without a sheet.")
    return Dialog("Add a person", [about, name, axis, tier, form.actions(form.submit("Add", tap))])


@dialog
def options(screen: Screen, form: Form, person: Name, axis: Name | None = None) -> Dialog:
    party = screen.party(Party)
    who = party.person(person)
    buttons: list[Node] = []
    if axis:
        buttons.append(button(f"Take off {axis}", do(place, person, axis, None)))
    if party.campaign.is_ruler(who.name):
        buttons.append(button("End their rule", do(crown, None)))
    buttons.append(button("Take off the Diagram", do(remove_person, person), "danger"))
    if party.is_seated(who.member):
        about = hint("To change their name, rename them at the table.")
        return Dialog(who.name, [menu(buttons), about])
    for key in party.with_absent.living:
        if not who.dead and name_key(party.name(key)) == name_key(who.name):
            label = f"This is the {party.name(key)} at the table"
            buttons.insert(0, button(label, do(identify_person, person, key)))
    name = form.text("Name", "name", who.name)
    rename = form.submit("Rename", do(rename_person, person, name.value))
    return Dialog(who.name, [menu(buttons), name, form.actions(rename)])


@dialog
def axes(screen: Screen, _form: Form) -> Dialog:
    campaign = screen.party(Party).campaign

    def line(name: str) -> Node:
        placed = sum(name in held for held in campaign.ranks.values())
        return h.li[
            h.span[h.b(dir="auto")[name], " ", h.small[count(placed, "person", "people")]],
            icon_button("edit", f"Rename {name}", name_axis(name)),
            icon_button("close", f"Remove {name}", do(remove_axis, name).staying()),
        ]

    rows = [line(name) for name in campaign.axes]
    full = f"The Diagram has at most {MOST_AXES} axes." if len(rows) == MOST_AXES else ""
    about = hint("Removing an axis also removes every tier on it. Undo brings them back.")
    more = row(button("Add an axis", name_axis(), off=full))
    return Dialog("The axes", [h.ul(".list")[rows], more, about])


@dialog
def name_axis(_screen: Screen, form: Form, axis: Name | None = None) -> Dialog:
    name = form.text("Name", "name", axis or "", autofocus=True)
    tap = do(rename_axis, axis, name.value) if axis else do(add_axis, name.value)
    title = f"Rename {axis}" if axis else "A new axis"
    return Dialog(title, [name, form.actions(form.submit("Save", tap))])
