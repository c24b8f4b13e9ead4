"""Kodranni at the GM's table."""

import htpy as h
from htpy import Node

from wherewithal.games import kodranni
from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.creation.ui import weighing
from wherewithal.games.kodranni.recovery.between_scenes import living_characters
from wherewithal.games.kodranni.recovery.ui import between_scenes
from wherewithal.games.kodranni.recovery.ui import rest as rest_ui
from wherewithal.games.kodranni.recovery.ui.panels import exertion_stepper
from wherewithal.games.kodranni.rolls.exertion import is_fatal
from wherewithal.games.kodranni.rolls.ui import at_table
from wherewithal.games.kodranni.scenes.ui import answers, opponents, opposed, scene
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.games.kodranni.wounds import ui as wounds_ui
from wherewithal.schema import Json
from wherewithal.text.words import listed, signed
from wherewithal.ui.kit.controls import button, hint, menu, meter, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import Chosen, Marks, SubPage, TableUI, for_everyone
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


def _card(sheet: Sheet) -> Node:
    if sheet.opponent:
        return opponents.card(sheet, sheet.opponent)
    hurt = opponents.hurt_flags(sheet)
    flags = [
        sheet.dead and flag("Dead"),
        sheet.dying and not sheet.dead and flag("Dying"),
        not (sheet.exertion or sheet.dead) and flag("No Exertion: −2 dice", grave=False),
        sheet.is_lacking and flag(rest_ui.lack(sheet), grave=False),
    ]
    now, top = sheet.exertion, sheet.exertion_max
    stepper = exertion_stepper(now, top, kills=is_fatal(sheet, 1))
    pool = meter(f"Exertion {now} of {top}", stepper, now, top)
    # Someone who is Dying must spend Exertion on every roll.
    can_roll = not sheet.dying or sheet.exertion > 0
    buttons = row(
        can_roll and button("Roll", at_table.member_roll()),
        button("Harm", wounds_ui.harm()),
        sheet.dying and between_scenes.TEND,
        look="even",
    )
    return [not sheet.dead and [h.div(".tracks")[pool], buttons], row(flags, hurt, look="flags")]


def _card_menu(sheet: Sheet, _screen: Screen) -> Node:
    if sheet.dead:
        return None
    if sheet.opponent:
        # Their card has "They die" in the place of "Other pool".
        return sheet.dying and menu(opponents.OTHER_POOL)
    buttons = [button("Rest", rest_ui.rest())]
    if sheet.dying:
        buttons.append(button("Stabilise", do(kodranni.stabilise)))
        buttons.append(button("They die", do(kodranni.die), warning="Kills"))
    return menu(buttons)


def _marks(party: Party, _screen: Screen) -> dict[str, Marks]:
    """Who rules, who has crossed to the other side of the Tide, and whose roll waits."""
    campaign = party.campaign
    flags = {key: ["Ruler"] for key in party.living if campaign.is_ruler(party.person(key).name)}
    if tide := campaign.tide:
        for key, side in campaign.sides.items():
            flags.setdefault(key, []).append(f"With {tide.name(side)}")
    marks = {key: Marks(flags=tuple(words)) for key, words in flags.items()}
    for key in party.living:
        if waiting := answers.on_card(party, key):
            marks[key] = marks.get(key, Marks())._replace(buttons=html(waiting))
    return marks


def _follow_up(party: Party, step: Json, result: Json) -> Node:
    return (
        opposed.follow_up(party, step, result)
        or answers.after_own_roll(party, step, result)
        or answers.after_linking(party, step)
    )


def _myth_traits(party: Party) -> Node:
    traits = party.campaign.myth_traits
    return traits and ["Traits from the Myths: ", h.b(dir="auto")[listed(traits)]]


def _community(party: Party, screen: Screen) -> Node:
    # It is loaded when the page is first opened.
    from wherewithal.games.kodranni.community.ui.page import draw

    return draw(party, screen)


def _in_brief(sheet: Sheet) -> str:
    return f"{usual.dice}d{usual.tier}" if (usual := sheet.opponent) else ""


@dialog
def award(screen: Screen, _form: Form) -> Dialog:
    party, only = screen.party(Party), screen.picked(Chosen).only
    keys = [key for key in only if key in party.members] if only else list(living_characters(party))
    sheets = [party.members[key] for key in keys]

    def one(amount: int) -> Node:
        command = do(kodranni.restore if amount > 0 else kodranni.drain, abs(amount))
        tap = for_everyone(f"Exertion {signed(amount)} for everyone", command)
        kills = any(is_fatal(each, -amount) for each in sheets)
        return button(signed(amount), tap, warning="Kills" if kills else "")

    pad = h.div(".pad")[[one(amount) for amount in (1, 2, 3, 4, 5, 6, -1, -2, -3)]]
    whom = listed(map(party.name, keys)) if only else "everyone"
    return Dialog(f"Exertion for {whom}", [hint("Award it, or drain it."), pad])


UI: TableUI[Sheet, Party] = TableUI(
    card=_card,
    card_menu=_card_menu,
    group_steps={
        "Short rest": do(kodranni.rest, "short"),
        "Night's rest": do(kodranni.rest, "long"),
        "Pass a day": do(kodranni.pass_day),
    },
    first_buttons=button("Opposed roll", opposed.set_up(), "primary"),
    last_buttons=button("Award Exertion", award()),
    help=[
        "Take the night's rest before passing the day.",
        "Party rest sets each member's numbers.",
    ],
    newcomers=button("Begin a Kodranni Weighing", weighing.gather()),
    above=scene.running,
    below=scene.storyteller,
    menu_buttons=lambda _party: between_scenes.MENU,
    more_help=button("Between scenes", between_scenes.help()),
    follow_up=_follow_up,
    after_update=answers.after_update,
    opponent=opponents.fields,
    aside=_myth_traits,
    marks=_marks,
    is_fallen=lambda sheet: sheet.dead,
    is_dead=lambda sheet: sheet.dead,
    pages={
        "community": SubPage("Community", _community),
        weighing.PAGE: SubPage("Weighing", weighing.page),
    },
    in_brief=_in_brief,
)
