"""Pasting stat blocks, which are shown as they were read."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from wherewithal.books import MAX_PASTED, PARSER
from wherewithal.dice import RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.games import meteor
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.creatures import MAX_BLOCKS, Block, read_one, read_page
from wherewithal.games.meteor.stat_blocks.ui.preview import loading, pasted, problem, remarks
from wherewithal.games.meteor.stat_blocks.writing import stat_line
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import hint
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_NAMELESS = "Opponent"
_EXAMPLE = "Dock guard\n5 HP, 1 Armor, 11 STR, 13 DEX, 7 WIL, baton (d6)"
_NOTES_SHOWN = 240


def opponent_in(text: str) -> Character:
    """The first creature in a text, with its powers as its notes."""
    block, unread = read_one(text)
    return Character(block.name or _NAMELESS, {"meteor": block.sheet}, unread)


def _carried(sheet: Sheet) -> Node:
    things = [item.name for item in sheet.items]
    if sheet.money:
        things.append(f"{sheet.money:,} in money")
    if sheet.money_dice:
        things.append(f"{sheet.money_dice} in money")
    return h.p(dir="auto")[f"Carries {listed(things)}."] if things else None


def _shown(block: Block, notes_label: str, notes: str) -> Node:
    title, sheet = h.b[h.bdi[block.name or _NAMELESS]], block.sheet
    if not sheet:
        return h.li[title, " ", flag("Left out"), remarks(block.remarks)]
    if len(notes) > _NOTES_SHOWN:
        notes = f"{notes[:_NOTES_SHOWN]}…"
    return h.li[
        title,
        [" ", flag("Dead at 0 Body")] if sheet.dead else None,
        [" ", flag("Mindless", grave=False)] if sheet.is_mindless else None,
        h.p[stat_line(sheet)],
        _carried(sheet),
        remarks(block.remarks),
        h.p(".prose.hint", dir="auto")[f"{notes_label}: {notes}"] if notes else None,
    ]


def _list(shown: Node) -> Node:
    return h.ul(".read", aria_label="What was read")[shown]


def _read_page(screen: Screen, text: str) -> tuple[Node, Sequence[Character]]:
    is_ready = screen.has(PARSER)
    if not text.strip():
        limits = f"Up to {MAX_BLOCKS} blocks and {MAX_PASTED:,} characters, from a wiki or a PDF."
        return hint(limits, " Our ruling: STR is Body, WIL Resolve and DEX Training."), ()
    if not is_ready:
        return loading(), ()
    try:
        blocks = read_page(text)
    except RefusedError as refusal:
        return problem(refusal), ()
    found = [
        Character(block.name or _NAMELESS, {"meteor": block.sheet}, block.notes)
        for block in blocks
        if block.sheet
    ]
    summary = f"{count(len(found), 'opponent')} read"
    if len(found) < len(blocks):
        summary += f", and {len(blocks) - len(found)} left out"
    shown = [_shown(block, "Notes", block.notes) for block in blocks]
    return [h.p(role="status")[f"{summary}."], _list(shown)], found


def page_of_blocks(screen: Screen, form: Form) -> tuple[Node, Sequence[Character]]:
    text = pasted(form, "Stat blocks", _EXAMPLE)
    shown, found = _read_page(screen, text.value)
    # The field keeps its place in the HTML, or it would be replaced and lose the focus.
    return h.div(".opponent-fields")[text, shown], found


@dialog
def replace_block(screen: Screen, form: Form) -> Dialog:
    text = pasted(form, "Stat block", _EXAMPLE)
    is_ready = screen.has(PARSER)
    shown = hint("It replaces this sheet, gear included. The name and the notes stay.")
    if text.value.strip() and not is_ready:
        shown = loading()
    elif text.value.strip():
        try:
            block, unread = read_one(text.value)
            shown = [_list(_shown(block, "Not kept", unread)), shown]
        except RefusedError as refusal:
            shown = problem(refusal)
    use = form.submit(
        "Use this block",
        lambda: do(meteor.read_stat_block, text.value),
        off="" if is_ready else "One moment.",
    )
    return Dialog("A new stat block", [text, shown, form.actions(use)])
