"""Gifts between devices: how an item or money is taken from a giver and added to a taker."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from wherewithal.dice import RefusedError
from wherewithal.engine.commands import character_dead
from wherewithal.engine.effects import Gift, GiftRules
from wherewithal.engine.outcome import Call
from wherewithal.games.core import NothingToDoError, sentence
from wherewithal.games.meteor.campaign import MAX_STASH, Campaign, Party
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.money import balance
from wherewithal.games.meteor.gear.slots import Items, Zone
from wherewithal.games.meteor.gear.stash import (
    Holder,
    as_given,
    item_of,
    loot_of,
    sharers,
    stash_is_full,
)
from wherewithal.games.meteor.sheet import Money, Sheet
from wherewithal.schema import Checked, Json, at_most, load


@dataclass(frozen=True)
class Goods(Checked):
    """One item, or a sum of money."""

    # A tuple, because `engine/model/ids.py` finds things by their ids only in tuples.
    items: Annotated[Items, at_most(1)] = ()
    money: Money = 0
    # Where its giver had the item, if the gift is being undone.
    back_to: Zone | None = None

    public = ("items", "money", "back_to")


def _items_of(holder: Sheet | Campaign) -> Items:
    return holder.items if isinstance(holder, Sheet) else holder.stash


def _with_goods(holder: Sheet | Campaign, items: Items, money: int) -> Sheet | Campaign:
    if isinstance(holder, Sheet):
        return replace(holder, items=items, money=money)
    return replace(holder, stash=items, money=money)


def _take(holder: Sheet | Campaign, goods: Goods) -> tuple[Sheet | Campaign, Goods]:
    items, money = _items_of(holder), balance(holder.money, -goods.money)
    if not goods.items:
        return _with_goods(holder, items, money), goods
    [wanted] = goods.items
    if wanted.uid and not any(item.uid == wanted.uid for item in items):
        raise NothingToDoError(sentence("gift_gone", f"{wanted.name} is gone.", name=wanted.name))
    item = slots.find(items, wanted.reference)
    taken = replace(goods, items=as_given(holder, (item,)))
    return _with_goods(holder, slots.without(items, item), money), taken


def _put(holder: Sheet | Campaign, goods: Goods) -> Sheet | Campaign:
    if isinstance(holder, Sheet) and holder.dead:
        raise RefusedError(character_dead())
    items = _items_of(holder)
    for item in goods.items:
        if item.uid and any(each.uid == item.uid for each in items):
            here = sentence("gift_here", f"{item.name} is already there.", name=item.name)
            raise NothingToDoError(here)
        loose = replace(item, id=None, zone=None)
        if isinstance(holder, Sheet):
            if goods.back_to and slots.free(items, goods.back_to) >= item.size:
                loose = replace(loose, zone=goods.back_to)
            items, _ = slots.stow(items, loose)
        elif len(items) < MAX_STASH:
            items = (*items, loose)
        else:
            raise RefusedError(stash_is_full(MAX_STASH))
    return _with_goods(holder, items, balance(holder.money, goods.money))


def _name(goods: Goods) -> str:
    return goods.items[0].name if goods.items else f"{goods.money:,} money"


def _is_same(one: Goods, other: Goods) -> bool:
    """Only an item has an identity. Two equal sums are still two sums."""
    if not (one.items and other.items):
        return False
    return one.items[0].reference == other.items[0].reference


def _requested(sheet: Sheet, step: Json) -> Gift | None:
    if not step.get("who"):
        return None
    if step["do"] == "give":
        return Gift(step["who"], step.get("to"), Goods((slots.find(sheet.items, step["item"]),)))
    if step["do"] == "give_money":
        return Gift(step["who"], step.get("to"), load(Goods, {"money": step.get("amount")}))
    return None


def _is_money(goods: Goods) -> bool:
    return not goods.items


def _returning(goods: Goods) -> Goods:
    return replace(goods, back_to=goods.items[0].zone) if goods.items else goods


GIFTS = GiftRules(
    Goods,
    _take,
    _put,
    _name,
    _is_same,
    _requested,
    store="the stash",
    always_fits=_is_money,
    returning=_returning,
)


def holder_named(call: Call, argument: str) -> Holder:
    """The key of the member that an argument names, or None for the stash."""
    party: Party = call.before
    name = call.arguments[argument]
    return party.find(name) if name else None


def of_give(call: Call) -> Iterator[Gift]:
    party: Party = call.before
    giver = holder_named(call, "who")
    items = as_given(party.holder(giver), (item_of(party, giver, call.arguments["item"]),))
    yield Gift(giver, holder_named(call, "to"), Goods(items))


def of_give_money(call: Call) -> Iterator[Gift]:
    goods = Goods(money=call.arguments["amount"])
    yield Gift(holder_named(call, "who"), holder_named(call, "to"), goods)


def of_share_money(call: Call) -> Iterator[Gift]:
    before: Party = call.before
    after: Party = call.outcome.sheet
    for key in sharers(before):
        yield Gift(None, key, Goods(money=after.members[key].money - before.members[key].money))


def of_loot(call: Call) -> Iterator[Gift]:
    party: Party = call.before
    giver, taker = party.find(call.arguments["body"]), holder_named(call, "to")
    body = party.members[giver]
    for item in loot_of(body):
        yield Gift(giver, taker, Goods((item,)))
    # The body's money may have been dice, so the sum is what the taker gained.
    if money := call.outcome.sheet.holder(taker).money - party.holder(taker).money:
        yield Gift(giver, taker, Goods(money=money))
