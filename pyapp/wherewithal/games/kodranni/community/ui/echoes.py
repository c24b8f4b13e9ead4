"""A party's Echoes: sharing one, resolving one, and claiming one from the dead."""

from typing import Literal

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import FORTUNE_NAMES, Party
from wherewithal.games.kodranni.community import echoes
from wherewithal.games.kodranni.community.diagram import remove_person
from wherewithal.games.kodranni.community.echoes import (
    INDIVIDUAL,
    PIVOTAL,
    already_carries,
    carried,
    carriers,
)
from wherewithal.games.kodranni.community.ui import help, myths
from wherewithal.games.kodranni.lists import WEIGHTS
from wherewithal.games.kodranni.sheet import Echo
from wherewithal.schema import Name
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, hint, menu, pips, row
from wherewithal.ui.kit.fields import grid, group
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, flag, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_SHIFTS: dict[Literal[-1, 1], str] = {1: "Rises", -1: "Falls"}


def _names(party: Party, keys: list[str]) -> str:
    return listed(map(party.name, keys))


def echo_button(party: Party, key: str, echo: Echo) -> Node:
    label: Node = [
        h.i(dir="auto")[echo.title],
        " ",
        h.small[
            pips(echo.weight, PIVOTAL, "weight"), " ", _names(party, carriers(party, key, echo))
        ],
    ]
    return button(label, options(key, echo.title), "carried")


def carried_panel(party: Party) -> Node:
    """Each Echo once, the heaviest first, with all who carry it."""
    characters = party.characters
    held = []
    for key, sheet in characters.items():
        if sheet.dead:
            continue
        for echo in sheet.echoes:
            # A shared Echo is listed under the first character who carries it.
            first_carrier = next(who for who in carriers(party, key, echo) if who in characters)
            if first_carrier == key:
                held.append((key, echo))
    held.sort(key=lambda each: -each[1].weight)
    buttons = [echo_button(party, *each) for each in held]
    first = hint("Nobody living carries an Echo. Add one on a character's sheet.")
    body = h.div(".carried-echoes")[buttons] if held else first
    aside = "Tap one to resolve or share it." if held else None
    return panel("party-echoes", "Echoes", body, aside=aside, help=help.echoes())


def dead_panel(party: Party) -> Node:
    def line(key: str, left: tuple[Echo, ...]) -> Node:
        name = party.name(key)
        titles = listed(f"“{echo.title}”" for echo in left)
        on_diagram = party.placed_member(key) is not None
        return h.li[
            h.span[h.b(dir="auto")[name], " ", bool(left) and h.small[f"left {titles}"]],
            bool(left) and button("Claim a Legacy", legacy(key), name=f"Claim a Legacy of {name}"),
            on_diagram
            and button(
                "Take off the Diagram",
                do(remove_person, key),
                name=f"Take off the Diagram: {name}",
            ),
        ]

    rows = [line(key, sheet.echoes) for key, sheet in party.characters.items() if sheet.dead]
    return panel("the-dead", "The dead", h.ul(".list")[rows]) if rows else None


@dialog
def options(screen: Screen, _form: Form, member: Name, echo: Name) -> Dialog:
    party = screen.party(Party).with_absent
    found = party.members[party.alive(member)].echo(echo)
    about = f"Carried by {_names(party, carriers(party, member, found))}."
    buttons = menu(
        button("Resolve", resolve(member, found.title), "primary"),
        found.weight != INDIVIDUAL and button("Share", share(member, found.title)),
    )
    return Dialog(found.title, [h.p[flag(WEIGHTS[found.weight], grave=False), " ", about], buttons])


@dialog
def share(screen: Screen, form: Form, member: Name, echo: Name) -> Dialog:
    party = screen.party(Party).with_absent
    found = party.members[party.alive(member)].echo(echo)
    boxes = {}
    for key, sheet in party.characters.items():
        if not (sheet.dead or carried(sheet, echo)):
            is_over = sheet.echo_weight + found.weight > sheet.echo_capacity
            label = f"{party.name(key)}, over capacity" if is_over else party.name(key)
            boxes[key] = form.check(label, f"to.{key}", not is_over)
    if not boxes:
        return Dialog(f"Share “{echo}”", h.p["Every living character already carries it."])
    chosen = tuple(key for key, box in boxes.items() if box.value)
    submit = form.submit(
        "Share", do(echoes.share_echo, member, echo, chosen), off="" if chosen else "Tick someone."
    )
    fields = group("Who else takes it on?", grid(list(boxes.values())))
    return Dialog(f"Share “{echo}”", [fields, form.actions(submit)])


@dialog
def resolve(screen: Screen, form: Form, member: Name, echo: Name) -> Dialog:
    party = screen.party(Party).with_absent
    found = party.members[party.alive(member)].echo(echo)
    keys = carriers(party, member, found)
    names = {key: party.name(key) for key in keys}
    by = form.select("Resolved by", "by", names, member) if len(keys) > 1 else None
    who = by.value if by else member
    found = party.members[who].echo(echo)
    trait = form.text(f"A Trait for {names[who]}, if any", "trait", required=False)
    gained = trait.value.strip() or None
    decadent = [key for key in keys if len(party.members[key].echoes) == 1]
    about = hint(
        f"It leaves {_names(party, keys)}.",
        decadent and f" With no other Echo, that is Decadence for {_names(party, decadent)}.",
    )
    pivotal: Node = None
    tap = do(echoes.resolve_echo, who, echo, trait=gained)
    if found.weight == PIVOTAL:
        ratings = party.campaign.fortunes
        rated = {name: f"{name.title()}: {FORTUNE_NAMES[n]}" for name, n in ratings.items()}
        fortune = form.select("Fortune", "fortune", rated, "vitality")
        shift = form.choice("It", "shift", _SHIFTS, 1)
        fields, myth = myths.myth_fields(form, party, None, found.title)
        pivotal = [
            grid(fortune, shift),
            h.h3["The Myth that it becomes"],
            fields,
            myths.fading(party),
        ]
        tap = do(
            echoes.resolve_echo, who, echo,
            trait=gained, fortune=fortune.value, shift=shift.value, myth=myth,
        )  # fmt: skip
    body: Node = [about, grid(by, trait), pivotal, form.actions(form.submit("Resolve", tap))]
    return Dialog(f"Resolve “{found.title}”", body)


def legacies(party: Party) -> list[tuple[str, Echo]]:
    """What the dead have left, with whose it was."""
    dead = {key: sheet for key, sheet in party.characters.items() if sheet.dead}
    return [(key, echo) for key, sheet in dead.items() for echo in sheet.echoes]


@dialog
def legacy(
    screen: Screen, form: Form, ancestor: Name | None = None, heir: Name | None = None
) -> Dialog:
    party = screen.party(Party)
    left = {
        (key, echo.title): f"{echo.title} ({party.name(key)})"
        for key, echo in legacies(party)
        if ancestor in (None, key)
    }
    living = {key: party.name(key) for key, sheet in party.characters.items() if not sheet.dead}
    if not (left and living):
        lack = "Seat the heir at the table first." if left else "The dead have left no Echo."
        return Dialog("Claim a Legacy", h.p[lack])
    # A new character is most likely the one who was seated last.
    who = form.select("Heir", "heir", living, heir or next(reversed(living)))
    chosen = form.choice("Echo", "legacy", left, next(iter(left)))
    about = hint("It becomes the heir's own Individual Echo, and brings no rank.")
    dead, title = chosen.value
    off = ""
    if carried(party.characters[who.value], title):
        off = already_carries(living[who.value], title)
    claim = form.submit("Claim", do(echoes.claim_legacy, who.value, dead, title), off=off)
    return Dialog("Claim a Legacy", [who, chosen, about, form.actions(claim)])


def on_a_sheet(party: Party, key: str) -> Node:
    """What a living member can do with Echoes from their own sheet."""
    own = [echo_button(party, key, echo) for echo in party.characters[key].echoes]
    return [
        own and [h.h3["Resolve or share an Echo"], h.div(".carried-echoes")[own]],
        bool(legacies(party)) and row(button("Claim a Legacy", legacy(heir=key))),
    ]
