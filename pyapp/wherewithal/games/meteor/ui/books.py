"""Meteor in an open book: a creature's numbers, and giving or buying gear."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node

from wherewithal.books.findings import GearList
from wherewithal.engine.model.ids import short_id
from wherewithal.games.meteor.campaign import Campaign, Marks, Party
from wherewithal.games.meteor.gear.slots import SLOTS, Item, Items, with_hidden_notes
from wherewithal.games.meteor.gear.stash import hand_out, sharers
from wherewithal.games.meteor.gear.ui.items import details
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.ui.in_books import saves_in
from wherewithal.games.meteor.sheet import ABILITIES, MAX_MONEY, Money, Sheet
from wherewithal.games.meteor.stat_blocks.loot import Find, find_loot
from wherewithal.schema import Line
from wherewithal.ui.kit.books import BookUI, Hoard
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.panels import Dialog, flag
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do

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


def _takers(
    screen: Screen, items: Items, money: int, dice: str, price: int, marks: Marks = ()
) -> Node:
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
            do(hand_out, items, money, dice, to=key, price=price, marks=marks),
            off=f"{price - holder.money:,} short of the price." if holder.money < price else "",
        )

    return h.div(".takers")[[taker(key) for key in (*sharers(party), None)]]


@dialog
def give_from_book(
    screen: Screen,
    _form: Form,
    items: Items,
    money: Money,
    dice: Line,
    is_secret: bool,
    marks: Marks = (),
) -> Dialog:
    names = [*(item.name for item in items), *filter(None, [_money(money, dice)])]
    is_one = len(names) == 1
    about = details(items[0]) if is_one and items else ", ".join(names[: 0 if is_one else None])
    price = items[0].price if is_one and items else None
    has_secret = is_secret and any(item.notes for item in items)
    goods = with_hidden_notes(items) if is_secret else items
    is_again = not set(marks).isdisjoint(screen.party(Party).campaign.given)
    body = [
        hint("This has been given already. Giving it again makes another.") if is_again else None,
        h.p(dir="auto")[about] if about else None,
        [h.h3[f"Buy for {price:,}"], _takers(screen, goods, 0, "", price)] if price else None,
        h.h3["Give for free" if price else "Give to"],
        _takers(screen, goods, money, dice, 0, marks),
        hint("The players do not see its notes until you reveal them.") if has_secret else None,
    ]
    return Dialog(names[0] if is_one else f"{len(names)} things", body)


class _Loot(NamedTuple):
    """One item or one sum of a hoard."""

    find: Find
    mark: str
    is_given: bool


def _marked(finds: Sequence[Find], hoard: Hoard) -> list[_Loot]:
    seen, totals, marked = Counter[str](), dict(hoard.totals), []
    for find in finds:
        name = find.items[0].name if find.items else ""
        seen[name] += 1
        mark = short_id(hoard.name, name, seen[name])
        rolled = find
        if find.dice in totals:
            rolled = Find(money=min(MAX_MONEY, find.money + totals[find.dice]))
        marked.append(_Loot(rolled, mark, mark in hoard.given))
    return marked


def _give(loot: Sequence[_Loot], hoard: Hoard) -> Tap:
    """At most one of them is a sum."""
    items = tuple(item for each in loot for item in each.find.items)
    money = next((each.find for each in loot if not each.find.items), Find())
    # A shop does not run out.
    is_for_sale = len(loot) == 1 and any(item.price for item in items)
    marks = () if is_for_sale else tuple(each.mark for each in loot)
    return give_from_book(items, money.money, money.dice, hoard.is_secret, marks)


def _give_one(loot: _Loot, hoard: Hoard, *, is_named: bool = True) -> Node:
    """What has been given can be given again, since a book may mean one for each character."""
    items, money, dice = loot.find
    what = items[0].name if items else _money(money, dice)
    tap = _give([loot], hoard)
    if loot.is_given:
        name = f"Given: {what}"
        return button([icon("check"), name if is_named else "Given"], tap, "given", name=name)
    verb = "Buy" if items and items[0].price else "Give"
    name = f"{verb} {what}"
    return button(name if is_named else verb, tap, name=name)


def _give_all(loot: Sequence[_Loot], hoard: Hoard) -> Node:
    left = [each for each in loot if not each.is_given]
    if len(loot) < 2 or not left:
        return None
    return button("Give all" if len(left) == len(loot) else "Give the rest", _give(left, hoard))


@lru_cache(maxsize=8)
def _marked_list(gear: GearList, hoard: Hoard) -> list[_Loot]:
    """Its items, and then its money."""
    sums = [Find((), gear.money, gear.money_dice)] if gear.money or gear.money_dice else []
    items = [Find((item,)) for _, item in gear.items if isinstance(item, Item)]
    return _marked(items + sums, hoard)


def _item_button(gear: GearList, index: int, hoard: Hoard, is_named: bool) -> Node:
    return _give_one(_marked_list(gear, hoard)[index], hoard, is_named=is_named)


def _list_buttons(gear: GearList, hoard: Hoard) -> Node:
    loot = _marked_list(gear, hoard)
    items = [item for each in loot for item in each.find.items]
    buttons = [_give_one(each, hoard) for each in loot if not each.find.items]
    is_for_sale = 2 * sum(item.price is not None for item in items) > len(items)
    if not is_for_sale and len(items) <= _LONGEST_HOARD:
        buttons.append(_give_all(loot, hoard))
    return buttons


def _loot_buttons(text: str, hoard: Hoard, headings: Sequence[str]) -> list[Node]:
    loot = _marked(find_loot(text, headings), hoard)
    buttons = [_give_one(each, hoard) for each in loot]
    items = [item for each in loot for item in each.find.items]
    # Two sums in one passage are more often two offers than one hoard.
    if len(loot) - len(items) <= 1 and not any(item.price for item in items):
        buttons.append(_give_all(loot, hoard))
    return buttons


def _given(shared: Campaign) -> Marks:
    return shared.given


UI = BookUI(_stats, _item_button, _list_buttons, _loot_buttons, _given, saves_in)
