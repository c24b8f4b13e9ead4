"""Meteor in an open book: a creature's numbers, and giving or buying gear."""

from collections.abc import Callable, Sequence

import htpy as h
from htpy import Node

from wherewithal.books.findings import GearList
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.gear.slots import SLOTS, Item, Items, with_hidden_notes
from wherewithal.games.meteor.gear.stash import hand_out, sharers
from wherewithal.games.meteor.gear.ui.items import details
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import ABILITIES, Money, Sheet
from wherewithal.games.meteor.stat_blocks.loot import find_loot
from wherewithal.schema import Line
from wherewithal.ui.kit.books import BookUI
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

# A longer list is a catalogue, which nobody takes whole.
_LONGEST_HOARD = 20


def _money(amount: int, dice: str) -> str:
    parts = [f"{amount:,}" if amount else "", dice.replace("*", " × ")]
    return f"{' + '.join(filter(None, parts))} in money" if any(parts) else ""


def _described(item: Item) -> str:
    return f"{item.name} ({details(item)})" if details(item) else item.name


def _stats(sheet: Sheet, with_dice: Callable[[str], Node]) -> Node:
    scores = {"HP": sheet.hp_max}
    if sheet.armor:
        scores["Armor"] = sheet.armor
    scores |= {label(ability): sheet.maximum(ability) for ability in ABILITIES}
    carried = [*map(_described, sheet.items), _money(sheet.money, sheet.money_dice)]
    attacks = ", ".join(attack.written for attack in sheet.attacks)
    return [
        h.dl[[h.div[h.dt[name], h.dd[score]] for name, score in scores.items()]],
        h.p[with_dice(attacks)] if attacks else None,
        h.p[flag("Detachment", grave=False)] if sheet.detachment else None,
        hint(f"Carries {', '.join(filter(None, carried))}.") if any(carried) else None,
    ]


def _takers(screen: Screen, items: Items, money: int, dice: str, price: int) -> Node:
    party = screen.party(Party)

    def taker(key: str | None) -> Node:
        holder, name = party.holder(key), party.name(key) if key else "The stash"
        state = f"Money {holder.money:,}"
        if isinstance(holder, Sheet) and items:
            state += f" · {holder.slots_used} of {SLOTS} slots"
        # A screen reader does not hear which heading the button stands under.
        verb = h.span(".visually-hidden")["Buy for " if price else "Give to "]
        label = h.span[verb, h.bdi[name], " ", h.small[state]]
        return button(
            [emblem(screen.badge(key)) if key else None, label],
            do(hand_out, items, money, dice, to=key, price=price),
            off=f"{price - holder.money:,} short of the price." if holder.money < price else "",
        )

    return h.div(".takers")[[taker(key) for key in (*sharers(party), None)]]


@dialog
def give_from_book(
    screen: Screen, _form: Form, items: Items, money: Money, dice: Line, is_secret: bool
) -> Dialog:
    names = [*(item.name for item in items), *filter(None, [_money(money, dice)])]
    is_one = len(names) == 1
    about = details(items[0]) if is_one and items else ", ".join(names[: 0 if is_one else None])
    price = items[0].price if is_one and items else None
    has_secret = is_secret and any(item.notes for item in items)
    goods = with_hidden_notes(items) if is_secret else items
    body = [
        h.p(dir="auto")[about] if about else None,
        [h.h3[f"Buy for {price:,}"], _takers(screen, goods, 0, "", price)] if price else None,
        h.h3["Give for free" if price else "Give to"],
        _takers(screen, goods, money, dice, 0),
        hint("The players do not see its notes until you reveal them.") if has_secret else None,
    ]
    return Dialog(names[0] if is_one else "Everything on the list", body)


def _item_button(item: Item, is_secret: bool, is_named: bool) -> Node:
    verb = "Buy" if item.price else "Give"
    name = f"{verb} {item.name}"
    return button(name if is_named else verb, give_from_book((item,), 0, "", is_secret), name=name)


def _list_buttons(gear: GearList, is_secret: bool) -> Node:
    items = tuple(item for _, item in gear.items if isinstance(item, Item))
    money = _money(gear.money, gear.money_dice)
    is_for_sale = 2 * sum(item.price is not None for item in items) > len(items)
    has_several = len(items) + bool(money) > 1
    buttons = []
    if money:
        tap = give_from_book((), gear.money, gear.money_dice, is_secret)
        buttons.append(button(f"Give {money}", tap))
    if has_several and not is_for_sale and len(items) <= _LONGEST_HOARD:
        tap = give_from_book(items, gear.money, gear.money_dice, is_secret)
        buttons.append(button("Give all", tap))
    return buttons


def _loot_buttons(text: str, is_secret: bool, headings: Sequence[str]) -> list[Node]:
    finds, buttons = find_loot(text, headings), list[Node]()
    for find in finds:
        if find.items:
            buttons.append(_item_button(find.items[0], is_secret, is_named=True))
        else:
            tap = give_from_book((), find.money, find.dice, is_secret)
            buttons.append(button(f"Give {_money(find.money, find.dice)}", tap))
    items = tuple(item for find in finds for item in find.items)
    sums = [find for find in finds if not find.items]
    # Two sums in one passage are more often two offers than one hoard.
    if len(finds) > 1 and len(sums) <= 1 and not any(item.price for item in items):
        money, dice = (sums[0].money, sums[0].dice) if sums else (0, "")
        buttons.append(button("Give all", give_from_book(items, money, dice, is_secret)))
    return buttons


UI = BookUI(_stats, _item_button, _list_buttons, _loot_buttons)
