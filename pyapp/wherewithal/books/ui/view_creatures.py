"""A creature's stat card, and the buttons that bring it to the table."""

import htpy as h
from htpy import Node

from wherewithal.books.findings import Creature
from wherewithal.books.ui.view_actions import bring_in, how_many
from wherewithal.books.ui.view_text import with_dice
from wherewithal.engine.model.character import Character
from wherewithal.ui.kit.books import book_ui
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.emblems import emblem, foe_badge
from wherewithal.ui.kit.memo import remembered


def opponent_of(creature: Creature) -> Character:
    return Character(creature.name or "Opponent", {creature.game: creature.sheet}, creature.notes)


def bring_in_button(creature: Creature, count: str, *, is_named: bool = False) -> Node:
    opponent = opponent_of(creature)
    label = "Bring in" if count in ("", "1") else f"Bring in {count}"
    name = f"{label} {opponent.title}"
    tap = bring_in(opponent, count or "1")
    return button(name if is_named else label, tap, "primary", name=name)


@remembered(32)
def card(creature: Creature, count: str, *, can_bring_in: bool) -> Node:
    opponent = opponent_of(creature)
    buttons = can_bring_in and row(
        bring_in_button(creature, count),
        button("How many…", how_many(opponent, count), name=f"How many… {opponent.title}"),
    )
    return h.div(".creature", role="group", aria_label=opponent.title)[
        h.p(".name")[emblem(foe_badge(opponent)), h.bdi[opponent.title]],
        book_ui(creature.game).stats(creature.sheet, with_dice),
        hint(with_dice(creature.notes)) if creature.is_whole_row and creature.notes else None,
        buttons,
    ]
