"""The party's gear on one page: tap a thing, then tap who gets it."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.games import meteor
from wherewithal.games.meteor import party as rules
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.slots import SLOTS, Item, ItemId, Items, find
from wherewithal.games.meteor.stash import Holder, has_loot, sharers
from wherewithal.games.meteor.ui import editors, gear, help
from wherewithal.kit.controls import button, hint, menu, row
from wherewithal.kit.fields import group
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog, panel
from wherewithal.kit.screen import Screen
from wherewithal.kit.taps import Tap, dialog, do, draft_key
from wherewithal.schema import Name
from wherewithal.words import count

_STASH = "The stash"


def _holder(party: Party, who: str | None) -> Holder:
    return party.find(who) if who else None


def _takers(party: Party, giver: Holder) -> dict[Holder, str]:
    living = [key for key, s in party.members.items() if key != giver and not s.dead]
    friends_first = sorted(living, key=lambda key: party.members[key].opponent)
    return {**({None: _STASH} if giver else {}), **{key: party.name(key) for key in friends_first}}


def _taker(party: Party, item: Item, giver: Holder, taker: Holder, name: str) -> Node:
    tap, note, off = do(rules.give, item.key, giver, taker), "", ""
    try:
        after = rules.give(party, item.key, giver, taker).sheet
    except RefusedError as refusal:
        note, off = "no room", str(refusal)
    else:
        if taker:
            sheet = after.members[taker]
            free = f"leaves {count(SLOTS - sheet.slots_used, 'slot')} free"
            note = "fills every slot: HP 0" if sheet.is_full else free
    return button([h.bdi[name], " ", h.small[note]], tap, off=off)


@dialog
def give(screen: Screen, _form: Form, item: ItemId, giver: Name | None = None) -> Dialog:
    party = screen.party(Party)
    key = _holder(party, giver)
    gift = find(party.members[key].items if key else party.campaign.stash, item)
    takers = [_taker(party, gift, key, *each) for each in _takers(party, key).items()]
    away = not key and row(button("Throw away", do(rules.discard, item), "danger"))
    return Dialog(f"Give {gift.name} to", [hint(gear.details(gift)), menu(takers), away])


@draft_key("stash_money")
@dialog
def money(screen: Screen, form: Form, holder: Name | None = None) -> Dialog:
    party = screen.party(Party)
    key = _holder(party, holder)

    def tap(amount: int) -> Tap:
        own = do(meteor.adjust_money, amount)
        return own.by(key) if key else do(rules.adjust_stash_money, amount)

    held = party.members[key].money if key else party.campaign.money
    fields, buttons, amount = gear.payment(form, held, tap)
    takers = [
        form.submit(f"Give to {name}", do(rules.give_money, amount, key, taker), main=False)
        for taker, name in _takers(party, key).items()
        if not (taker and party.members[taker].opponent)
    ]
    body: Node = [fields, form.actions(buttons), takers and group("Or hand it over", menu(takers))]
    return Dialog(f"Money: {party.name(key) if key else _STASH}", body)


@draft_key("paste_into_stash")
@dialog
def paste(_screen: Screen, form: Form) -> Dialog:
    from wherewithal.games.meteor.readers.gear import read  # Few evenings need it.

    fields, text = gear.list_fields(form, lambda text: (read(text).items, None))
    add = form.submit("Add these", lambda: do(rules.stash_gear, text))
    return Dialog("Add to the stash", [fields, form.actions(add)])


def _things(items: Items, giver: Holder) -> Node:
    buttons = [
        button([h.b[h.bdi[item.name]], " ", h.small[gear.details(item)]], give(item.key, giver))
        for item in items
        if item.kind == "item"
    ]
    first = "No gear." if giver else "Nothing yet. Add loot here, or give it a character's things."
    return h.div(".things")[buttons] if buttons else hint(first)


def _member(party: Party, key: str) -> Node:
    sheet, name = party.members[key], party.name(key)
    if sheet.dead:
        state = f"Dead, with money {sheet.money:,}" if sheet.money else "Dead"
        tools: Node = button("Loot it all", do(rules.loot, key), "primary")
    else:
        state = f"{sheet.slots_used} of {SLOTS}" + ": full, so HP is 0" * sheet.is_full
        tools = [
            button(f"Money {sheet.money:,}", money(key)),
            button("Add item", editors.add_item()),
            button("Paste gear", gear.paste()),
        ]
    body = panel("carried", name, _things(sheet.items, key), row(tools, look="even"), aside=state)
    return h.div({"id": f"gear-{key}"}, data_who=key, role="group", aria_label=name)[body]


def draw(party: Party, _screen: Screen) -> Node:
    shared = party.campaign
    heads = len(sharers(party))
    part = shared.money // heads if heads > 1 else 0
    tools = row(
        button(f"Money {shared.money:,}", money()),
        button("Add to the stash", paste()),
        bool(part) and button(f"Share out: {part:,} each", do(rules.share_money)),
    )
    aside = "Tap a thing to give it"
    stash = panel(
        "stash", "Stash", _things(shared.stash, None), tools, aside=aside, help=help.stash()
    )
    shown = [
        key
        for key, sheet in sorted(party.members.items(), key=lambda each: each[1].opponent)
        if (
            has_loot(party, key) if sheet.dead else not sheet.opponent or sheet.items or sheet.money
        )
    ]
    return h.div(".party-gear")[stash, [_member(party, key) for key in shown]]
