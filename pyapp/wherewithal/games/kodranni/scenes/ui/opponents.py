"""The Storyteller's side of the table: opponents, and rolls for anyone with no sheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, get_args

import htpy as h
from htpy import Node

from wherewithal.engine.model.character import Character
from wherewithal.games import kodranni
from wherewithal.games.kodranni.lists import TIERS, Tier, Track
from wherewithal.games.kodranni.rolls.opponents import MOST_DICE, plain_pool
from wherewithal.games.kodranni.rolls.pool import Pool
from wherewithal.games.kodranni.scenes.scene import roll_for, stand_in_sheet
from wherewithal.games.kodranni.sheet import Armour, Opponent, Sheet
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.ui.kit.controls import button, hint, meter, out_of, row, stepper
from wherewithal.ui.kit.dice import decimal, percent
from wherewithal.ui.kit.fields import grid, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

ARMOURS: dict[Armour, str] = titled(get_args(Armour))


def _tiers(usual: Opponent) -> dict[int, str]:
    return {tier: f"d{tier}" for tier in sorted({*TIERS, usual.tier})}


def hurt_flags(sheet: Sheet) -> Node:
    return [flag(f"{track.title()} {n}", grave=False) for track, n in sheet.harm.items() if n]


def card(sheet: Sheet, usual: Opponent) -> Node:
    if sheet.dead:
        return row(flag("Dead"), look="flags")
    down, up = (do(kodranni.adjust_harm, amount) for amount in (-1, 1))
    untracked = stepper("Harm", out_of(usual.harm, None), down, up, now=usual.harm, top=None)
    buttons = row(
        button(f"Roll {usual.dice}d{usual.tier}", do(kodranni.roll_pool)),
        not sheet.dying and OTHER_POOL,
        button("Harm", wounds_ui.harm()),
        sheet.dying and button("They die", do(kodranni.die), warning="Kills"),
        look="even foe-deeds",
    )
    armour = sheet.donned and flag(f"{sheet.armour.title()} armour", grave=False)
    return [
        bool(usual.harm) and h.div(".tracks")[meter("Harm on no track", untracked, 0, 0)],
        buttons,
        row(sheet.dying and flag("Dying"), armour, hurt_flags(sheet), look="flags"),
    ]


def fields(form: Form, old: Character | None) -> tuple[Node, Callable[[str], Character]]:
    sheet = old.sheet_of(Sheet) if old else Sheet()
    usual = sheet.opponent or Opponent()
    number = form.number("Dice", "values.dice", usual.dice, 1, MOST_DICE)
    tier = form.choice("Die", "values.sides", _tiers(usual), usual.tier)
    armour = form.choice("Armour", "values.armour", ARMOURS, sheet.armour)
    harm = form.number("Harm", "values.harm", usual.harm, 0, 9_999) if usual.harm else None

    def made(name: str) -> Character:
        pool = Opponent(number.value, tier.value, harm.value if harm else 0)
        after = replace(sheet, opponent=pool, armour=armour.value, donned=armour.value != "none")
        return replace(
            old or Character(name, {"kodranni": after}), name=name, sheets={"kodranni": after}
        )

    return [grid(number, tier), armour, harm], made


class NamedPool(NamedTuple):
    """A pool as the Storyteller has named it for one roll."""

    fields: Node
    size: int
    sides: int
    exertion: int
    track: Track | None
    pool: Pool

    @property
    def tier(self) -> Tier | None:
        """None for an opponent's usual die, where that is not one of the game's three."""
        return self.sides if self.sides in TIERS else None


def named_pool(form: Form, sheet: Sheet, prefix: str = "") -> NamedPool:
    usual = sheet.opponent or Opponent()
    size = form.number("Dice", f"{prefix}pool", usual.dice, 1, MOST_DICE)
    tracks: dict[Track | None, str] = {None: "None"}
    tracks |= {name: f"{name.title()} −{n}" for name, n in sheet.harm.items() if n}
    track = (
        form.select("Harm that counts", f"{prefix}track", tracks, None) if len(tracks) > 1 else None
    )
    exertion = form.choice("Exertion", f"{prefix}exertion", titled(range(3)), 0)
    tier = form.choice("Tier", f"{prefix}tier", _tiers(usual), usual.tier)
    counted = track.sticky().value if track else None
    pool = plain_pool(sheet, size.value, exertion.value, counted)
    return NamedPool(
        [size, track, exertion, tier], size.value, tier.value, exertion.value, counted, pool
    )


def _forecast(screen: Screen, named: NamedPool) -> Node:
    text = f"{named.pool.explained(named.sides)}."
    if screen.odds and screen.has("icepool"):
        # This import loads Icepool, which is large.
        from wherewithal.games.kodranni.odds import marks

        odds = marks(named.pool.size, named.sides)
        text += f" Expect {decimal(odds.mean)} Marks; at least one, {percent(odds.at_least(1))}."
    return hint(text)


@dialog
def other_pool(screen: Screen, form: Form) -> Dialog:
    named = named_pool(form, screen.sheet(Sheet))
    roll = do(
        kodranni.roll_pool,
        pool=named.size, tier=named.tier, exertion=named.exertion, track=named.track,
    )  # fmt: skip
    body = [grid(named.fields), _forecast(screen, named), form.actions(form.submit("Roll", roll))]
    return Dialog(f"Roll for {screen.character().title}", body)


OTHER_POOL: Node = button("Other pool", other_pool())


@dialog
def any_pool(screen: Screen, form: Form) -> Dialog:
    person = form.text("For whom, if it matters", "person", required=False)
    named = named_pool(form, stand_in_sheet())
    name = person.value.strip() or None
    roll = do(roll_for, named.size, person=name, tier=named.tier or 8, exertion=named.exertion)
    fields = grid(person, named.fields)
    body = [fields, _forecast(screen, named), form.actions(form.submit("Roll", roll))]
    return Dialog("Roll any pool", body)
