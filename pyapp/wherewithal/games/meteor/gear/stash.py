"""Gear and money changing hands. Where a command names no member, it means the stash."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, cast

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.engine.commands import needs_one_of
from wherewithal.engine.highlights import Highlight, loot_taken
from wherewithal.engine.model.party import traced
from wherewithal.games.core import (
    Event,
    NoResult,
    NothingToDoError,
    Outcome,
    bookkeeping,
    command,
    public,
)
from wherewithal.games.meteor.campaign import MAX_MARKS, MAX_STASH, Campaign, Marks, Party
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.gear.inventory import stow_items, with_items
from wherewithal.games.meteor.gear.money import (
    Payment,
    adjust_money,
    balance,
    money_changed,
    money_moved,
    roll_money,
)
from wherewithal.games.meteor.gear.slots import Item, ItemId, Items
from wherewithal.games.meteor.sheet import MAX_MONEY, Money, Sheet
from wherewithal.games.meteor.stat_blocks.commands import GearRead, Pasted, take_list, things_found
from wherewithal.schema import Line, Name, at_most, between
from wherewithal.text.words import capitalised, listed, phrase, sentence

# A member's key, or None for the stash.
Holder = str | None
_STASH = "the stash"


@phrase
def dead_receive_nothing(name: str) -> str:
    return f"{name} is dead, and can receive nothing."


def _giver_and_taker(party: Party, who: str | None, to: str | None) -> tuple[Holder, Holder]:
    if who is None and to is None:
        raise RefusedError(sentence("already_stashed", "Name who gives or who receives."))
    party.cast(*filter(None, (who, to)))
    giver = party.find(who) if who else None
    taker = party.find(to) if to else None
    if taker and party.members[taker].dead:
        raise RefusedError(dead_receive_nothing(party.name(taker)))
    return giver, taker


def _name(party: Party, holder: Holder) -> str | None:
    return party.name(holder) if holder else None


@phrase
def whose(name: str | None, sentences: Sequence[str]) -> str:
    return f"{name or capitalised(_STASH)}: {' '.join(sentences)}"


def _named_for_holder(party: Party, holder: Holder, events: list[Event]) -> list[Event]:
    """One holder's events as a single one that names them."""
    if not events:
        return []
    event = Event(whose(_name(party, holder), [each.text for each in events]))
    if _is_opponent(party, holder):
        # These tell of an opponent's Armor, HP or money.
        event = event._replace(for_players="")
    return [event]


def _without_name(event: Event) -> list[Event]:
    """The events that `_named_for_holder` joined. Any other event stays as it is."""
    if event.kind != whose.__name__:
        return [event]
    return [Event(text) for text in cast(Sequence[str], event.values["sentences"])]


def _is_opponent(party: Party, holder: Holder) -> bool:
    return holder is not None and party.members[holder].opponent


def item_of(party: Party, holder: Holder, wanted: int | str) -> Item:
    return (
        slots.find(party.members[holder].items, wanted) if holder else _find_in_stash(party, wanted)
    )


def as_given(giver: Sheet | Campaign, items: Items) -> Items:
    """The GM wrote the notes on an opponent's things, so those are hidden when they leave."""
    if isinstance(giver, Sheet) and giver.opponent:
        return slots.with_hidden_notes(items)
    return items


def loot_of(sheet: Sheet) -> Items:
    return as_given(sheet, tuple(item for item in sheet.items if item.kind == "item"))


@phrase
def not_stashed(wanted: int | str) -> str:
    which = f"called “{wanted}”" if isinstance(wanted, str) else f"with the id {wanted}"
    return f"Nothing {which} is in the stash."


def _find_in_stash(party: Party, wanted: int | str) -> Item:
    try:
        return slots.find(party.campaign.stash, wanted)
    except RefusedError:
        raise NothingToDoError(not_stashed(wanted)) from None


def _remove_item(party: Party, holder: Holder, item: Item, events: list[Event]) -> Party:
    if holder is None:
        left = slots.without(party.campaign.stash, item)
        return party.with_campaign(replace(party.campaign, stash=left))
    sheet, own = party.members[holder], list[Event]()
    after = with_items(sheet, slots.without(sheet.items, item), own)
    events += _named_for_holder(party, holder, own)
    return party.with_sheets({holder: after})


@phrase
def stash_is_full(limit: int) -> str:
    return f"The stash holds at most {limit} items."


@phrase
def cannot_take(name: str, why: str) -> str:
    return f"{name} has no room. {why}"


def _add_items(party: Party, holder: Holder, items: Items, events: list[Event]) -> Party:
    loose = tuple(replace(item, id=None, zone=None) for item in items)
    if holder is None:
        if len(party.campaign.stash) + len(loose) > MAX_STASH:
            raise RefusedError(stash_is_full(MAX_STASH))
        return party.with_campaign(replace(party.campaign, stash=party.campaign.stash + loose))
    sheet, own = party.members[holder], list[Event]()
    try:
        held = stow_items(sheet.items, loose, own)
    except RefusedError as refusal:
        raise RefusedError(cannot_take(party.name(holder), refusal.args[0])) from None
    after = with_items(sheet, held, own)
    events += _named_for_holder(party, holder, own)
    return party.with_sheets({holder: after})


def _add_money(party: Party, holder: Holder, amount: int, events: list[Event]) -> Party:
    before = party.members[holder].money if holder else party.campaign.money
    money = balance(before, amount)
    events += _named_for_holder(party, holder, [Event(money_moved(before, money))])
    if holder:
        return party.with_sheets({holder: replace(party.members[holder], money=money)})
    return party.with_campaign(replace(party.campaign, money=money))


@phrase
def cannot_give(name: str, is_fatigue: bool) -> str:
    if is_fatigue:
        return f"{name} cannot be given."
    return f"{name} is an Augmentation and cannot be given."


@phrase
def given(item: str, giver: str | None, taker: str | None) -> str:
    return f"{item}: from {giver or _STASH} to {taker or _STASH}"


@needs_one_of("who", "to")
@public
@command
def give(
    party: Party, item: ItemId, who: Name | None = None, to: Name | None = None
) -> Outcome[Party, NoResult]:
    """Hand an item over, with its uses and notes. The dead can give, and cannot receive."""
    giver, taker = _giver_and_taker(party, who, to)
    gift = item_of(party, giver, item)
    if gift.kind != "item":
        raise RefusedError(cannot_give(gift.name, is_fatigue=gift.kind == "fatigue"))
    events: list[Event] = []
    after = _add_items(party, taker, as_given(party.holder(giver), (gift,)), events)
    after = _remove_item(after, giver, gift, events)
    headline = given(gift.name, _name(party, giver), _name(party, taker))
    is_private = _is_opponent(party, giver) and _is_opponent(party, taker)
    haul = _haul(party, taker, (gift,), 0) if _is_opponent(party, giver) else []
    return Outcome(after, headline, events, is_private=is_private, highlights=haul)


@phrase
def money_given(amount: int, giver: str | None, taker: str | None) -> str:
    return f"{amount:,} in money: from {giver or _STASH} to {taker or _STASH}"


@needs_one_of("who", "to")
@public
@command
def give_money(
    party: Party,
    amount: Annotated[int, between(1, MAX_MONEY)],
    who: Name | None = None,
    to: Name | None = None,
) -> Outcome[Party, NoResult]:
    """Hand money over."""
    giver, taker = _giver_and_taker(party, who, to)
    events: list[Event] = []
    after = _add_money(_add_money(party, giver, -amount, events), taker, amount, events)
    headline = money_given(amount, _name(party, giver), _name(party, taker))
    is_private = _is_opponent(party, giver) and _is_opponent(party, taker)
    return Outcome(after, headline, events, is_private=is_private)


def sharers(party: Party) -> list[str]:
    return [key for key, sheet in party.characters.items() if not sheet.dead]


@phrase
def nothing_to_share() -> str:
    return "The stash has too little money to share, or nobody to share it among."


@phrase
def money_shared(each: int, names: Sequence[str]) -> str:
    share = f"{each:,} in money each" if len(names) > 1 else f"{each:,} in money"
    return f"{share}: from {_STASH} to {listed(names)}"


@public
@command
def share_money(party: Party) -> Outcome[Party, NoResult]:
    """Each living character gets an equal part of the stash's money. The remainder stays."""
    keys = sharers(party)
    if not keys or not (part := party.campaign.money // len(keys)):
        raise RefusedError(nothing_to_share())
    parts = {key: traced(adjust_money, party.members[key], part) for key in keys}
    events: list[Event] = []
    after = _add_money(party.with_parts(parts), None, -part * len(keys), events)
    events += party.skipping_absent()
    return Outcome(after, money_shared(part, party.names_of(keys)), events, parts=parts)


def has_loot(party: Party, key: str) -> bool:
    sheet = party.members[key]
    return sheet.dead and bool(sheet.money or sheet.money_dice or loot_of(sheet))


@phrase
def found_on(name: str, items: Sequence[str], money: int) -> str:
    found = [*items, f"{money:,} in money"] if money else items
    return f"{name} leaves {listed(found)}."


def _haul(party: Party, taker: Holder, items: Items, money: int) -> list[Highlight]:
    if _is_opponent(party, taker):
        return []
    return loot_taken(things_found(items, money), _name(party, taker) or _STASH)


def take_loot(
    party: Party,
    key: str,
    taker: Holder,
    dice: Dice,
    events: list[Event],
    highlights: list[Highlight],
) -> Party:
    sheet = party.members[key]
    gear = loot_of(sheet)
    money = sheet.money + roll_money(sheet.money_dice, dice, events)
    events.append(Event(found_on(party.name(key), [item.name for item in gear], money)))
    highlights += _haul(party, taker, gear, money)
    party = _add_items(party, taker, gear, events)
    if money:
        party = _add_money(party, taker, money, events)
    left = tuple(item for item in sheet.items if item.kind != "item")
    return party.with_sheets({key: replace(sheet, items=left, money=0, money_dice="")})


@phrase
def no_loot(name: str, is_dead: bool) -> str:
    return f"{name} has nothing to take." if is_dead else f"{name} is alive, and cannot be looted."


@phrase
def looted(name: str, taker: str | None) -> str:
    return f"Loot: from {name} to {taker or _STASH}"


@public
@command
def loot(
    party: Party, body: Name, to: Name | None = None, *, dice: Dice = SECURE
) -> Outcome[Party, NoResult]:
    """Take all the gear and money from one of the dead."""
    _, taker = _giver_and_taker(party, body, to)
    key = party.find(body)
    if not has_loot(party, key):
        raise RefusedError(no_loot(party.name(key), is_dead=party.members[key].dead))
    events: list[Event] = []
    highlights: list[Highlight] = []
    after = take_loot(party, key, taker, dice, events, highlights)
    return Outcome(
        after, looted(party.name(key), _name(party, taker)), events, highlights=highlights
    )


@public
@command
def stash_gear(
    party: Party, text: Pasted, *, skip_unreadable: bool = False, dice: Dice = SECURE
) -> Outcome[Party, GearRead]:
    """Put everything on a list in the stash."""
    events: list[Event] = []
    items, money = take_list(text, dice, events, skip_unreadable=skip_unreadable)
    names = [item.name for item in items]
    if names:
        text = sentence("stash_gains", f"The stash gains {listed(names)}.", items=names)
        events.append(Event(text))
    after = _add_items(party, None, slots.with_hidden_notes(items), events)
    if money:
        after = _add_money(after, None, money, events)
    headline = sentence("stashed", "Added to the stash")
    result: GearRead = {"added": names, "money": money}
    return Outcome(after, headline, events, result, highlights=_haul(party, None, items, money))


@phrase
def handed_out(things: Sequence[str], taker: str | None, price: int) -> str:
    if price:
        return f"{taker or capitalised(_STASH)} buys {listed(things)} for {price:,}"
    what = listed(things) if len(things) <= 4 else f"{len(things)} things"
    return f"{taker or capitalised(_STASH)} gets {what}"


@public
@command
def hand_out(
    party: Party,
    items: Annotated[Items, at_most(MAX_STASH)] = (),
    money: Money = 0,
    money_dice: Line = "",
    *,
    to: Name | None = None,
    price: Money = 0,
    marks: Marks = (),
    dice: Dice = SECURE,
) -> Outcome[Party, NoResult]:
    """Give out gear and money that nobody held before. Whoever gets them pays the `price`.

    The campaign keeps the `marks`, by which a book shows what has been given.
    """
    if not (items or money or money_dice):
        raise RefusedError(sentence("nothing_handed_out", "Name some gear or money to hand out."))
    if other := next((item for item in items if item.kind != "item"), None):
        raise RefusedError(cannot_give(other.name, is_fatigue=other.kind == "fatigue"))
    taker = _giver_and_taker(party, None, to)[1] if to else None
    events: list[Event] = []
    after = _add_money(party, taker, -price, events) if price else party
    after = _add_items(after, taker, items, events)
    things = [item.name for item in items]
    if money or money_dice:
        money += roll_money(money_dice, dice, events)
        after = _add_money(after, taker, money, events)
        things.append(f"{money:,} in money")
    if taker:
        # The headline names the one person whom all of this is about.
        events = [bare for event in events for bare in _without_name(event)]
    if marks:
        given = tuple(dict.fromkeys([*after.campaign.given, *marks]))[-MAX_MARKS:]
        after = replace(after, campaign=replace(after.campaign, given=given))
    headline = handed_out(things, _name(party, taker), price)
    haul = [] if price else _haul(party, taker, items, money)
    return Outcome(after, headline, events, is_private=_is_opponent(party, taker), highlights=haul)


@phrase
def discarded(item: str) -> str:
    return f"Threw away {item}"


@public
@command
def discard(party: Party, item: ItemId) -> Outcome[Party, NoResult]:
    """Throw away something from the stash."""
    gone = _find_in_stash(party, item)
    return Outcome(_remove_item(party, None, gone, []), discarded(gone.name))


@public
@command
def adjust_stash_money(party: Party, amount: Payment) -> Outcome[Party, NoResult]:
    """The stash receives money or, with a negative amount, pays it."""
    events: list[Event] = []
    return Outcome(_add_money(party, None, amount, events), money_changed(amount), events)


@phrase
def nothing_hidden(item: str) -> str:
    return f"{item} has no hidden notes."


@phrase
def notes_revealed(item: str) -> str:
    return f"The GM reveals more about {item}"


@public
@bookkeeping
def reveal_notes(party: Party, item: ItemId, who: Name | None = None) -> Outcome[Party, NoResult]:
    """Let the players read the notes that the GM kept on an item."""
    holder = party.find(who) if who else None
    hidden = item_of(party, holder, item)
    if not hidden.notes_hidden:
        raise NothingToDoError(nothing_hidden(hidden.name))
    shown = replace(hidden, notes_hidden=False)
    if holder:
        sheet = party.members[holder]
        after = party.with_sheets({holder: replace(sheet, items=slots.updated(sheet.items, shown))})
    else:
        stash = slots.updated(party.campaign.stash, shown)
        after = party.with_campaign(replace(party.campaign, stash=stash))
    return Outcome(after, notes_revealed(shown.name), [Event(shown.notes)])
