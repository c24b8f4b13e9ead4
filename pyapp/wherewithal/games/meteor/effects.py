"""What each Meteor command does to a character, for a copy of them on another device."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from wherewithal.dice import RefusedError
from wherewithal.engine.effects import (
    Effect,
    EffectRules,
    effect,
    itself,
    nothing,
    same_command,
    through_members,
    typed_values,
)
from wherewithal.engine.outcome import Call
from wherewithal.engine.visibility import view
from wherewithal.games import meteor
from wherewithal.games.core import (
    Commands,
    Event,
    NoResult,
    NothingToDoError,
    Outcome,
    bookkeeping,
    command,
    name_key,
)
from wherewithal.games.meteor import party
from wherewithal.games.meteor.advancement.growth import (
    ABILITY_LIMIT,
    HP_LIMIT,
    advanced,
    raise_maximum,
    skill_defined,
)
from wherewithal.games.meteor.at_table import SHEET_COMMANDS
from wherewithal.games.meteor.editing import character_rolled
from wherewithal.games.meteor.gear import gifts, slots
from wherewithal.games.meteor.gear.fatigue import Fatigued
from wherewithal.games.meteor.gear.inventory import picked_up, stow_items, with_items
from wherewithal.games.meteor.gear.money import balance, money_changed
from wherewithal.games.meteor.gear.slots import Item, ItemId, Items
from wherewithal.games.meteor.gear.stash import item_of
from wherewithal.games.meteor.saves.panic import panic_begins, round_ends
from wherewithal.games.meteor.saves.tracks import Track
from wherewithal.games.meteor.sheet import ABILITIES, Money, Panic, Score, Sheet
from wherewithal.schema import Json, Name, at_most, between, field_names, fields_of, load

# No Panic lasts longer, so counting this many rounds down ends any.
_LONGEST_PANIC = 99


# Commands that exist only as effects


@command
def gain_gear(
    sheet: Sheet, items: Annotated[Items, at_most(100)] = (), money: Money = 0
) -> Outcome[Sheet, NoResult]:
    """Pick things up. If the zone that the table chose is full here, any other will do."""
    events: list[Event] = []
    try:
        carried = stow_items(sheet.items, items, events)
    except RefusedError:
        carried = stow_items(sheet.items, tuple(replace(i, zone=None) for i in items), events)
    after = replace(with_items(sheet, carried, events), money=balance(sheet.money, money))
    names = [item.name for item in items]
    return Outcome(after, picked_up(", ".join(names)) if names else money_changed(money), events)


def _if_carried(sheet: Sheet, item: ItemId | None) -> ItemId | None:
    """What the table dropped for a Fatigue may be gone here. The player then picks again."""
    return item if any(item in (each.reference, each.id) for each in sheet.items) else None


@command
def gain_fatigue(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    return meteor.add_fatigue(sheet, _if_carried(sheet, drop))


@command
def live_a_day(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    return meteor.pass_day(sheet, _if_carried(sheet, drop))


@command
def live_a_day_on_rations(sheet: Sheet, drop: ItemId | None = None) -> Outcome[Sheet, Fatigued]:
    return meteor.eat_and_pass_day(sheet, _if_carried(sheet, drop))


@command
def gain_panic(sheet: Sheet, panic: Panic) -> Outcome[Sheet, NoResult]:
    return Outcome(replace(sheet, panic=panic), panic_begins())


@bookkeeping
def count_panic_down(
    sheet: Sheet, rounds: Annotated[int, between(1, 10**9)]
) -> Outcome[Sheet, NoResult]:
    """Does nothing where there is no Panic."""
    if sheet.panic and not sheet.dead:
        left = sheet.panic.rounds - rounds
        sheet = replace(sheet, panic=replace(sheet.panic, rounds=left) if left > 0 else None)
    return Outcome(sheet, round_ends())


@command
def grow(
    sheet: Sheet, tracks: Annotated[tuple[Track, ...], at_most(4)] = (), undefined_skills: Score = 0
) -> Outcome[Sheet, NoResult]:
    """What an Advancement gave. Each track rises by 1, unless it is at its limit here."""
    for track in tracks:
        if sheet.maximum(track) < (HP_LIMIT if track == "hp" else ABILITY_LIMIT):
            sheet = raise_maximum(sheet, track)
    after = replace(sheet, undefined_skills=sheet.undefined_skills + undefined_skills)
    return Outcome(after, advanced(tracks))


@command
def gain_skill(sheet: Sheet, name: Name) -> Outcome[Sheet, NoResult]:
    """Name an Undefined Skill, unless the player has already named one so."""
    if _has_skill(sheet, name):
        raise NothingToDoError(skill_defined(name))
    return meteor.define_skill(sheet, name)


@bookkeeping
def take_scores(
    sheet: Sheet, values: Annotated[Mapping[str, Any], fields_of(Sheet)]
) -> Outcome[Sheet, NoResult]:
    """Newly rolled scores replace the old ones together, whatever has happened to those since."""
    return Outcome(replace(sheet, **values), character_rolled())


def _has_skill(sheet: Sheet, name: str) -> bool:
    return name_key(name) in map(name_key, sheet.skills)


# The sheet's commands


def _for_player(item: Item) -> Item:
    return load(Item, view(item, "player"))


def _with_item_references(call: Call) -> list[Effect]:
    """The effect is the same command, with its items named by ids that every device shares."""
    named = [name for name in ("item", "other") if name in call.arguments]
    found = {name: slots.find(call.before.items, call.arguments[name]).reference for name in named}
    return [same_command(call, **found)]


def _use_if_spent(call: Call) -> list[Effect]:
    if call.outcome.sheet == call.before:
        return []
    weapon = slots.find(call.before.items, call.arguments["item"])
    return [effect(meteor.use_item, weapon.reference)]


def _new_gear(call: Call) -> list[Effect]:
    before, after = call.before, call.outcome.sheet
    zone = call.arguments.get("zone")
    new = after.items[len(before.items) :]
    items = tuple(replace(_for_player(item), id=None, zone=zone) for item in new)
    if call.arguments.get("wield"):
        items = slots.weapons_to_hands(before.items, items)
    return [effect(gain_gear, items, after.money - before.money)]


def _edited_item(call: Call) -> list[Effect]:
    old = slots.find(call.before.items, call.arguments["item"])
    new = slots.find(call.outcome.sheet.items, old.reference)
    left_out = ("id", "uid", *new.hidden_fields())
    values = {key: each for key, each in call.arguments["values"].items() if key not in left_out}
    if old.notes_hidden and not new.notes_hidden:
        values |= _revealed(new)
    return [effect(meteor.edit_item, old.reference, values)] if values else []


def _revealed(item: Item) -> Json:
    return {"notes": item.notes, "notes_hidden": False}


def _set(values: Json) -> list[Effect]:
    if "items" in values:
        values = {**values, "items": tuple(map(_for_player, values["items"]))}
    return [effect(meteor.edit, values)] if values else []


def _edited(call: Call) -> list[Effect]:
    return _set(call.arguments["values"])


def _rolled_scores(call: Call) -> list[Effect]:
    names = [name for track in (*ABILITIES, "hp") for name in (track, f"{track}_max")]
    return [effect(take_scores, {name: getattr(call.outcome.sheet, name) for name in names})]


def _replaced_sheet(call: Call) -> list[Effect]:
    before, after = call.before, call.outcome.sheet
    changed = [name for name in field_names(Sheet) if getattr(before, name) != getattr(after, name)]
    return _set({name: getattr(after, name) for name in changed})


def _dropped(call: Call) -> ItemId | None:
    """What was dropped to make room for a Fatigue, if anything had to be."""
    kept = {item.id for item in call.outcome.sheet.items}
    return next((item.reference for item in call.before.items if item.id not in kept), None)


def _fatigue(call: Call) -> list[Effect]:
    return [effect(gain_fatigue, _dropped(call))]


def _fatigue_if_added(call: Call) -> list[Effect]:
    return _fatigue(call) if call.outcome.result["fatigue_added"] else []


def _day(call: Call) -> list[Effect]:
    return [effect(live_a_day, _dropped(call))]


def _day_on_rations(call: Call) -> list[Effect]:
    return [effect(live_a_day_on_rations, _dropped(call))]


def _stress(call: Call) -> list[Effect]:
    """The whole die is lost, though the table's copy may have had less Resolve to lose."""
    dice = [die for event in call.outcome.events for die in event.dice]
    return [effect(meteor.lose, "resolve", die.face) for die in dice if die.role == "cost"]


def _panic(call: Call) -> list[Effect]:
    return [effect(gain_panic, call.outcome.sheet.panic)]


def _round(_call: Call) -> list[Effect]:
    return [effect(count_panic_down, 1)]


def _advancement(call: Call) -> list[Effect]:
    raised = tuple(call.outcome.result["raised"])
    if call.arguments["choice"] == "hp":
        return [effect(grow, ("hp", *raised))]
    return [effect(grow, raised, undefined_skills=1)]


def _skill(call: Call) -> list[Effect]:
    name = call.arguments["name"]
    return itself(call) if _has_skill(call.before, name) else [effect(gain_skill, name)]


# The party's commands


def _next_round(call: Call) -> Iterator[tuple[str, Effect]]:
    for key in call.outcome.sheet.members:
        yield key, effect(count_panic_down, 1)


def _end_of_fight(call: Call) -> Iterator[tuple[str, Effect]]:
    if call.arguments["ends_panic"]:
        for key in call.outcome.sheet.members:
            yield key, effect(count_panic_down, _LONGEST_PANIC)


def _flight(call: Call) -> Iterator[tuple[str, Effect]]:
    for key in call.outcome.result["fled"]:
        yield key, effect(meteor.edit, {"fled": True})


def _handed_out(call: Call) -> Iterator[tuple[str, Effect]]:
    if taker := gifts.holder_named(call, "to"):
        before, after = call.before.members[taker], call.outcome.sheet.members[taker]
        new = after.items[len(before.items) :]
        items = tuple(replace(_for_player(item), id=None, zone=None) for item in new)
        if price := call.arguments["price"]:
            yield taker, effect(meteor.adjust_money, -price)
        yield taker, effect(gain_gear, items, after.money - before.money + price)


def _revealed_notes(call: Call) -> Iterator[tuple[str, Effect]]:
    if holder := gifts.holder_named(call, "who"):
        item = item_of(call.before, holder, call.arguments["item"])
        yield holder, effect(meteor.edit_item, item.reference, _revealed(item))


# An effect that sets values is sent with the values that it replaces, to detect conflicts.
# Those must leave out hidden notes too.


def _sheet_values(sheet: Sheet, arguments: Json) -> Json:
    return typed_values(replace(sheet, items=tuple(map(_for_player, sheet.items))), arguments)


def _item_values(sheet: Sheet, arguments: Json) -> Json:
    return typed_values(_for_player(slots.find(sheet.items, arguments["item"])), arguments)


def _fates(sheet: Sheet) -> list[str]:
    if sheet.dead:
        return ["Dead"]
    states: dict[str, Any] = {"Critical Damage": sheet.critical, "Panic": sheet.panic}
    return [label for label, is_in in states.items() if is_in]


EFFECTS = EffectRules(
    sheet={
        meteor.act: _fatigue_if_added,
        meteor.add_fatigue: _fatigue,
        meteor.add_gear: _new_gear,
        meteor.add_item: _new_gear,
        meteor.adjust: itself,
        meteor.adjust_money: itself,
        meteor.advance: _advancement,
        meteor.attack: _use_if_spent,
        meteor.charge: _fatigue_if_added,
        meteor.damage: itself,
        meteor.define_skill: _skill,
        meteor.drop_item: _with_item_references,
        meteor.eat_and_pass_day: _day_on_rations,
        meteor.edit: _edited,
        meteor.edit_item: _edited_item,
        meteor.end_panic: itself,
        meteor.end_round: _round,
        meteor.install: _new_gear,
        meteor.lose: itself,
        meteor.move_item: _with_item_references,
        meteor.pass_day: _day,
        meteor.read_stat_block: _replaced_sheet,
        meteor.remove_item: _with_item_references,
        meteor.rest: itself,
        meteor.roll_attack: nothing,
        meteor.roll_character: _rolled_scores,
        meteor.save: nothing,
        meteor.set_deprived: itself,
        meteor.start_panic: _panic,
        meteor.stress_save: _stress,
        meteor.swap_items: _with_item_references,
        meteor.treat: itself,
        meteor.use_item: _with_item_references,
    },
    party={
        **dict.fromkeys(SHEET_COMMANDS, through_members),
        party.adjust_stash_money: nothing,
        party.apply_attack: through_members,
        party.damage: through_members,
        party.discard: nothing,
        party.dismiss_attack: nothing,
        party.end_fight: _end_of_fight,
        party.give: gifts.of_give,
        party.give_money: gifts.of_give_money,
        party.hand_out: _handed_out,
        party.loot: gifts.of_loot,
        party.morale: _flight,
        party.next_round: _next_round,
        party.reaction: nothing,
        party.report_attack: nothing,
        party.reveal_notes: _revealed_notes,
        party.set_acted: nothing,
        party.share_money: gifts.of_share_money,
        party.stand_firm: nothing,
        party.start_fight: nothing,
        party.stash_gear: nothing,
        party.strike: through_members,
    },
    commands=Commands(
        [
            gain_gear,
            gain_fatigue,
            live_a_day,
            live_a_day_on_rations,
            gain_panic,
            count_panic_down,
            grow,
            gain_skill,
            take_scores,
        ]
    ),
    sets={meteor.edit: _sheet_values, meteor.edit_item: _item_values},
    adds={
        meteor.adjust: "amount",
        meteor.adjust_money: "amount",
        meteor.lose: "amount",
        count_panic_down: "rounds",
    },
    fates=_fates,
    vitals=("hp", "body", "resolve", "critical", "panic", "dead"),
    gifts=gifts.GIFTS,
)
