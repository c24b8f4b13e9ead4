"""Meteor at the GM's table."""

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.fights.strikes import fate
from wherewithal.games.meteor.fights.ui import attacks as attacks_ui
from wherewithal.games.meteor.fights.ui import rolled_attacks as rolled_ui
from wherewithal.games.meteor.fights.ui import rounds as rounds_ui
from wherewithal.games.meteor.fights.ui import strikes as strikes_ui
from wherewithal.games.meteor.gear.ui import stash as stash_ui
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.tracks import Track
from wherewithal.games.meteor.saves.ui import group as group_ui
from wherewithal.games.meteor.saves.ui.abilities import track
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.ui.creatures import page_of_blocks
from wherewithal.games.meteor.stat_blocks.writing import stat_line
from wherewithal.games.meteor.ui import card_menu, editing, opponents
from wherewithal.games.meteor.ui.dangers import why_disabled
from wherewithal.games.meteor.ui.status import rejoin_fight
from wherewithal.ui.kit.controls import button, meter, row
from wherewithal.ui.kit.game import Many, Marks, SubPage, TableUI
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.panels import flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import do

_CARD_TRACKS: tuple[Track, ...] = ("hp", "body", "resolve")


def _damage(sheet: Sheet, caption: str) -> Node:
    take = button("Take damage", attacks_ui.damage(), off=why_disabled(sheet))
    return strikes_ui.captioned(take, caption, "hurts")


def _meter(sheet: Sheet, key: Track) -> Node:
    now = sheet.hp_effective if key == "hp" else sheet.score(key)
    return meter(label(key), track(sheet, key), now, sheet.maximum(key))


def _opponent_card(sheet: Sheet) -> Node:
    if not sheet.can_fight:
        back = None if sheet.dead else button("Back in the fight", rejoin_fight(sheet))
        return row(flag(fate(sheet).title()), back, look="out")
    hp = h.div(".tracks")[_meter(sheet, "hp")]
    numbers = f"Body {sheet.body} · Armor {sheet.armor_effective}"
    if sheet.detachment:
        numbers += "\nDetachment"
    return [hp, row(_damage(sheet, numbers), look="more")]


def _card(sheet: Sheet) -> Node:
    if sheet.opponent:
        return _opponent_card(sheet)
    panic = sheet.panic
    flags: list[Node] = [
        flag(f"Panic: {panic.response.title()} ({panic.rounds})") if panic else None,
        flag("Critical Damage") if sheet.critical else None,
        flag("Slots full") if sheet.is_full else None,
        flag("Deprived", grave=False) if sheet.deprived else None,
        flag(f"Fatigue {sheet.fatigue}", grave=False) if sheet.fatigue else None,
    ]
    tracks = [_meter(sheet, key) for key in _CARD_TRACKS]
    damage = _damage(sheet, f"Armor {sheet.armor_effective}")
    return [
        h.div(".tracks")[tracks, damage],
        row(flag("Dead") if sheet.dead else flags, look="flags"),
    ]


def _marks(party: Party, screen: Screen) -> dict[str, Marks]:
    picks, marks = strikes_ui.aimed(party, screen), {}
    can_strike = bool(party.opponents or party.campaign.round)
    for key, sheet in party.members.items():
        look, strike = "", None
        if can_strike and sheet.can_fight:
            look, strike = strikes_ui.on_card(party, picks, key, odds=screen.odds)
        flags = ("Turn lost",) if key in party.campaign.lost_turn else ()
        marks[key] = Marks(
            f"fighter {look}", flags, html(strike), html(rounds_ui.acted_tick(party, key))
        )
    return marks


UI: TableUI[Sheet, Party] = TableUI(
    card=_card,
    group_steps={
        "Short rest": do(meteor.rest, "moment"),
        "Night's rest": do(meteor.rest, "night"),
        "Week's rest": do(meteor.rest, "week"),
        "Pass a day": do(meteor.pass_day),
        "Eat rations and pass a day": do(meteor.eat_and_pass_day),
    },
    first_buttons=[
        button("Stress Save", group_ui.stress(), "primary"),
        button("Ability Save", group_ui.ability()),
    ],
    help=[
        "Next round counts Meteor's Panic down, and a short rest restores HP.",
        "Our ruling: eating a ration ends Deprivation. Whoever has none becomes Deprived, or gains "
        "a Fatigue if they already were.",
    ],
    more_help=button("Fights", attacks_ui.fights_help(), name="Help: Fights"),
    aside=rounds_ui.status,
    is_fighting=lambda party: party.is_fighting,
    fight_buttons=rounds_ui.fight_buttons,
    menu_buttons=rounds_ui.menu_buttons,
    card_menu=card_menu.draw,
    notes_due=strikes_ui.dealt_critical_damage,
    picked=strikes_ui.bar,
    waiting=rolled_ui.panel,
    follow_up=rounds_ui.follow_up,
    marks=_marks,
    is_fallen=lambda sheet: not sheet.can_fight,
    is_dead=lambda sheet: sheet.dead,
    opponent=opponents.fields,
    many_opponents=Many("Paste stat blocks", page_of_blocks),
    in_brief=stat_line,
    opponents_have_sheets=True,
    house_rules=editing.HOUSE_RULES,
    pages={"gear": SubPage("Gear", stash_ui.draw)},
)
