"""A character's named rolls. Each is dice notation whose label is its name."""

import htpy as h
from htpy import Node

from wherewithal.dice.notation import NotationError, parse
from wherewithal.engine.table_commands import kept_rolls
from wherewithal.schema import Line
from wherewithal.ui.kit.controls import button, icon_button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import Dialog, panel
from wherewithal.ui.kit.taps import Tap, action, dialog, do, draft_key
from wherewithal.ui.shell.session import Session


def name_and_dice(text: str) -> tuple[str, str]:
    """Splits a stored roll into its name and its dice. Invalid notation is returned as it is."""
    try:
        expression = parse(text)
    except NotationError:
        return "", text
    return expression.label, expression.text


def roll_button(text: str, tap: Tap) -> Node:
    name, dice = name_and_dice(text)
    label: Node = [h.bdi[name], " ", h.small[dice]] if name else dice
    return button(label, tap, name=" ".join(filter(None, ["Roll", name, dice])))


@action
def roll(session: Session, text: Line) -> None:
    """Rolls a named roll. As in the tray, it is logged but cannot be undone."""
    session.page.keep()
    session.play_alone({"do": "throw", "text": text, "who": session.who})


@remembered()
def draw(kept: tuple[str, ...]) -> Node:
    # This is not a `row`, because a row's buttons are hidden in print and on a shared sheet.
    buttons = h.div(".kept-rolls")[[roll_button(text, roll(text)) for text in kept]]
    return panel("rolls", "Rolls", buttons, edit=listing())


@dialog
def listing(session: Session, _form: Form) -> Dialog:
    def one(text: str) -> Node:
        name, dice = name_and_dice(text)
        remove = do(kept_rolls.forget_roll, session.who, text).staying()
        return h.li[
            h.span[h.b[h.bdi[name]], " ", dice],
            icon_button("edit", f"Edit {name or dice}", edit(text, is_kept=True)),
            icon_button("close", f"Remove {name or dice}", remove),
        ]

    kept = h.ul(".list")[map(one, session.character().rolls)]
    return Dialog("Rolls", [kept, row(button("Add a roll", edit()))])


@draft_key("edit_roll")
@dialog
def edit(session: Session, form: Form, text: Line = "", *, is_kept: bool = False) -> Dialog:
    was_named, was = name_and_dice(text)
    name = form.text("Name", "name", was_named, required=False, limit=60, autofocus=True)
    dice = form.text("Dice", "notation", was, limit=200, autocapitalize="off", spellcheck="false")

    keep = do(kept_rolls.keep_roll, session.who, dice.value, name.value, text if is_kept else None)
    title = "Edit the roll" if is_kept else "Keep a roll"
    return Dialog(title, [name, dice, form.actions(form.submit("Save", keep))])
