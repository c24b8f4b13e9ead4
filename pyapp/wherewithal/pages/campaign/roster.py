"""The roster: opponents and groups that are prepared between evenings."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.model.campaign import MAX_GROUPS, MAX_OPPONENTS, MAX_ROSTER, Group
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import roster
from wherewithal.engine.table_commands.roster import not_in_roster, roster_is_full
from wherewithal.pages.campaign import opponents
from wherewithal.schema import Name
from wherewithal.store.formats import new_id
from wherewithal.text.words import sort_key
from wherewithal.ui.kit.controls import button, hint, icon_button, menu, row
from wherewithal.ui.kit.emblems import emblem, foe_badge
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import show_page, table_ui
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.taps import Tap, dialog, do
from wherewithal.ui.shell.app import App

Prepared = Mapping[str, Character]
T = TypeVar("T", Character, Group)


def _by_name(entries: Mapping[str, T]) -> list[tuple[str, T]]:
    return sorted(entries.items(), key=lambda entry: sort_key(entry[1].name))


def _summary(opponent: Character) -> str:
    parts = (table_ui(g).in_brief(opponent.sheets[g]) or TITLES[g] for g in opponent.games)
    return " · ".join(parts)


def _emblem(opponent: Character) -> Node:
    return emblem(foe_badge(opponent))


def _members(group: Group, prepared: Prepared) -> str:
    known = [(prepared[key].title, n) for key, n in group.copies.items() if key in prepared]
    return ", ".join(f"{n} × {name}" for name, n in known) or "Nobody is left in it."


def _entry(key: str, name: str, about: str, edit: Tap, picture: Node = None) -> Node:
    return h.li[
        picture,
        h.div[h.b(dir="auto")[name], h.small(dir="auto")[about]],
        button("Bring in", do(roster.bring_in, key), name=f"Bring in {name}"),
        icon_button("edit", f"Edit {name}", edit),
    ]


@remembered()
def draw(prepared: Prepared, groups: Mapping[str, Group], games: Sequence[str]) -> Node:
    singles = [
        _entry(key, each.title, _summary(each), opponents.edit_prepared(key), _emblem(each))
        for key, each in _by_name(prepared)
    ]
    together = [
        _entry(key, each.name, _members(each, prepared), edit_group(key))
        for key, each in _by_name(groups)
    ]
    full = roster_is_full(MAX_ROSTER, "opponents") if len(prepared) >= MAX_ROSTER else ""
    no_group = roster_is_full(MAX_GROUPS, "groups") if len(groups) >= MAX_GROUPS else ""
    first = "Prepare an opponent now, and one tap brings a fresh copy to the table later."
    return [
        panel(
            "roster",
            "Prepared opponents",
            row(
                button("Prepare an opponent", opponents.prepare(), "primary", off=full),
                opponents.several_buttons(games, for_roster=True),
            ),
            h.ul(".list")[singles] if singles else hint(first),
            aside=f"{len(prepared)} of {MAX_ROSTER}",
        ),
        panel(
            "groups",
            "Groups",
            row(
                button(
                    "Make a group",
                    edit_group(),
                    off=no_group if prepared else "Prepare an opponent first.",
                )
            ),
            h.ul(".list")[together]
            if together
            else hint("A group is several prepared opponents who come to the table in one tap."),
            aside=f"{len(groups)} of {MAX_GROUPS}",
        ),
    ]


@dialog
def edit_group(app: App, form: Form, key: Name | None = None) -> Dialog:
    campaign = app.table.campaign
    old = campaign.groups.get(key or "")
    if key and not old:
        raise RefusedError(not_in_roster())
    name = form.text("Name", "name", old.name if old else "", autofocus=not old)
    had = old.copies if old else {}
    numbers = {
        own: form.number(each.title, f"copies.{own}", had.get(own, 0), 0, MAX_OPPONENTS)
        for own, each in _by_name(campaign.roster)
    }
    copies = {own: field.value for own, field in numbers.items() if field.value}
    save = (form.save if old else form.submit)(
        "Save", lambda: do(roster.prepare_group, key or new_id(), Group(name.value, copies))
    )
    remove = key and button("Remove", do(roster.strike_off, key), "danger")
    body: Node = [name, hint("How many of each?"), grid(*numbers.values())]
    return Dialog(f"Edit {old.name}" if old else "A group", [body, form.actions(save, remove)])


@dialog
def choose(app: App, _form: Form) -> Dialog:
    campaign = app.table.campaign

    def one(key: str, name: str, about: str, picture: Node = None) -> Node:
        words: Node = [h.bdi[name], " ", h.small(dir="auto")[about]]
        label = [picture, h.span[words]] if picture else words
        return button(label, do(roster.bring_in, key).staying())

    groups = [one(k, g.name, _members(g, campaign.roster)) for k, g in _by_name(campaign.groups)]
    singles = [
        one(key, each.title, _summary(each), _emblem(each))
        for key, each in _by_name(campaign.roster)
    ]
    here = ", ".join(each.title for each in campaign.opponents.values())
    body: Node = [
        groups and [h.h3["Groups"], menu(groups), h.h3["One at a time"]],
        menu(singles) if singles else hint("The roster is empty. Prepare an opponent first."),
        h.p(".hint", role="status")[here and f"At the table: {here}."],
        row(button("Open the roster", show_page("roster"))),
    ]
    return Dialog("From the roster", body)
