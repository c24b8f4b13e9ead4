"""The party's gear on one page: tap a thing, then tap who gets it."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.games import meteor
from wherewithal.games.meteor import party as rules
from wherewithal.games.meteor.campaign import Party
from wherewithal.games.meteor.gear.slots import SLOTS, Item, ItemId, Items
from wherewithal.games.meteor.gear.stash import Holder, has_loot, item_of, sharers
from wherewithal.games.meteor.gear.ui import items as items_ui
from wherewithal.games.meteor.gear.ui import money as money_ui
from wherewithal.games.meteor.labels import FATIGUE
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.stat_blocks.ui import gear as pasting
from wherewithal.games.meteor.ui.controls import CAIRN
from wherewithal.schema import Name
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.fields import group
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import Tap, dialog, do, draft_key

_STASH = "The stash"


@dialog
def stash_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Giving and the stash",
        "Tap a thing, then who gets it. It keeps its uses and notes, and one undo takes it back.",
        CAIRN("gear can be handed over, left with the party or taken from the dead."),
        "Notes that came from the GM are hidden from the players. Tap the thing to reveal them.",
        "A gift that does not fit is refused. Fatigue and Augmentations cannot be given.",
        RULING("money is one number, which takes no slot and never goes below 0."),
    )


def _holder(party: Party, who: str | None) -> Holder:
    return party.find(who) if who else None


def _takers(party: Party, giver: Holder) -> dict[Holder, str]:
    living = [key for key, s in party.members.items() if key != giver and not s.dead]
    friends_first = sorted(living, key=lambda key: party.members[key].opponent)
    takers: dict[Holder, str] = {None: _STASH} if giver else {}
    for key in friends_first:
        takers[key] = party.name(key)
    return takers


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


def taker_buttons(party: Party, item: Item, giver: Holder) -> list[Node]:
    return [_taker(party, item, giver, *each) for each in _takers(party, giver).items()]


def _hidden_notes(item: Item, holder: Holder) -> Node:
    reveal = button("Reveal the notes", do(rules.reveal_notes, item.key, holder))
    return group("Hidden from the players", [h.p(".prose", dir="auto")[item.notes], row(reveal)])


@dialog
def give(screen: Screen, _form: Form, item: ItemId, giver: Name | None = None) -> Dialog:
    party = screen.party(Party)
    key = _holder(party, giver)
    gift = item_of(party, key, item)
    notes = _hidden_notes(gift, key) if gift.notes_hidden else None
    if key:
        tool = button("Edit", items_ui.edit_item(item, as_gm=True).by(key))
    else:
        tool = button("Throw away", do(rules.discard, item), "danger")
    about = hint(items_ui.details(gift))
    if gift.kind != "item":
        return Dialog(gift.name, [about, notes, row(tool)])
    takers = taker_buttons(party, gift, key)
    return Dialog(f"Give {gift.name} to", [about, menu(takers), notes, row(tool)])


@draft_key("stash_money")
@dialog
def money(screen: Screen, form: Form, holder: Name | None = None) -> Dialog:
    party = screen.party(Party)
    key = _holder(party, holder)

    def tap(amount: int) -> Tap:
        own = do(meteor.adjust_money, amount)
        return own.by(key) if key else do(rules.adjust_stash_money, amount)

    held = party.members[key].money if key else party.campaign.money
    fields, buttons, amount = money_ui.payment(form, held, tap)
    takers = [
        form.submit(f"Give to {name}", do(rules.give_money, amount, key, taker), main=False)
        for taker, name in _takers(party, key).items()
        if not (taker and party.members[taker].opponent)
    ]
    body: Node = [
        fields,
        form.actions(buttons),
        group("Or hand it over", menu(takers)) if takers else None,
    ]
    return Dialog(f"Money: {party.name(key) if key else _STASH}", body)


@draft_key("paste_into_stash")
@dialog
def paste(screen: Screen, form: Form) -> Dialog:
    def add(text: str) -> Tap:
        return do(rules.stash_gear, text, skip_unreadable=True)

    return Dialog("Add to the stash", pasting.list_fields(screen, form, add))


def _item_button(item: Item, giver: Holder) -> Node:
    """Players often look on here, so hidden notes are only marked. The dialog has their text."""
    about = [items_ui.details(item), "Hidden notes" if item.notes_hidden else ""]
    label: Node = [h.b[h.bdi[item.name]], " ", h.small[" · ".join(filter(None, about))]]
    return button(label, give(item.key, giver))


def _item_buttons(items: Items, giver: Holder) -> Node:
    buttons = [
        _item_button(item, giver) for item in items if item.kind == "item" or item.notes_hidden
    ]
    first = "No gear." if giver else "No gear yet. Add loot here, or give it a character's things."
    return h.div(".things")[buttons] if buttons else hint(first)


def _not_for_giving(sheet: Sheet) -> Node:
    """What fills slots and has no button, so that the slots add up."""
    fixed = [i.name for i in sheet.items if i.kind == "augmentation" and not i.notes_hidden]
    if sheet.fatigue:
        fixed.append(f"{sheet.fatigue} {FATIGUE}")
    return hint(f"Also in their slots: {listed(fixed)}.") if fixed else None


def _member(party: Party, key: str) -> Node:
    sheet, name = party.members[key], party.name(key)
    if sheet.dead:
        state = f"Dead, with money {sheet.money:,}" if sheet.money else "Dead"
        tools: Node = button("Loot it all", do(rules.loot, key), "primary")
    else:
        state = f"{sheet.slots_used} of {SLOTS}" + (": full, so HP is 0" if sheet.is_full else "")
        tools = [
            button(f"Money {sheet.money:,}", money(key)),
            button("Add item", items_ui.add_item(as_gm=True)),
            button("Paste gear", pasting.paste(as_gm=True)),
        ]
    things = _item_buttons(sheet.items, key), _not_for_giving(sheet)
    buttons = row(tools) if sheet.dead else row(tools, look="even")
    body = panel("carried", name, things, buttons, aside=state)
    return h.div({"id": f"gear-{key}"}, data_who=key, role="group", aria_label=name)[body]


def _is_listed(party: Party, key: str) -> bool:
    sheet = party.members[key]
    if sheet.dead:
        return has_loot(party, key)
    return not sheet.opponent or bool(sheet.items or sheet.money)


def draw(party: Party, _screen: Screen) -> Node:
    shared = party.campaign
    heads = len(sharers(party))
    part = shared.money // heads if heads > 1 else 0
    tools = row(
        button(f"Money {shared.money:,}", money()),
        button("Add to the stash", paste()),
        button(f"Share out: {part:,} each", do(rules.share_money)) if part else None,
    )
    aside = "Tap a thing to give it"
    stash = panel(
        "stash", "Stash", _item_buttons(shared.stash, None), tools, aside=aside, help=stash_help()
    )
    characters_first = sorted(party.members, key=lambda key: party.members[key].opponent)
    shown = [key for key in characters_first if _is_listed(party, key)]
    return h.div(".party-gear")[stash, [_member(party, key) for key in shown]]
