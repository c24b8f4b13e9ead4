"""What Meteor's commands send to a player's device, and what they keep from it."""

import json

import pytest

from driver import LOSE_HP, Tab
from sync import tables
from sync.test_declared_effects import check, table_of
from wherewithal.dice import Faces, RefusedError
from wherewithal.engine import reducer
from wherewithal.engine.effects import DiceByPurpose, Gift, sheet_effects
from wherewithal.engine.model.character import Character
from wherewithal.engine.outcome import NothingToDoError
from wherewithal.engine.visibility import view
from wherewithal.games.meteor import Item, Panic, Sheet, edit, edit_item, roll_character
from wherewithal.games.meteor.effects import EFFECTS
from wherewithal.games.meteor.party import Campaign
from wherewithal.schema import dump
from wherewithal.sync.effects import run_effect
from wherewithal.sync.hooks import DeviceSync
from wherewithal.sync.state import Membership, with_membership, with_sync
from wherewithal.ui.kit.taps import do

GIFTS = EFFECTS.gifts
CURSE = "It is cursed"
IDOL = {"name": "Idol", "notes": CURSE, "uid": "idol"}
HIDDEN_IDOL = {**IDOL, "notes_hidden": True}
FULL = [{"name": f"Crate {n}", "uid": f"crate{n}"} for n in range(10)]
WARDEN = {"opponent": True, "hp": 87, "armor": 2, "body": 61, "resolve": 53}


def play(step, *faces, shared=None, **sheets):
    """The outcome and what it declares, once `check` has found that the two agree."""
    table = table_of("meteor", {"ada": {}, "bo": {}, "cy": {}, "foe": WARDEN, **sheets}, shared)
    check("meteor", table, step, Faces(*faces))
    outcome = reducer.run(table, {**step, "game": "meteor"}, Faces(*faces))
    [call] = outcome.calls
    if call.who:
        return outcome, [(call.who, each) for each in sheet_effects(call)]
    return outcome, list(EFFECTS.party[call.command](call))


def steps(step, *faces, **sheets):
    _, declared = play(step, *faces, **sheets)
    return [{k: v for k, v in each.step.items() if k != "game"} for _, each in declared]


def on_phone(sheet, step):
    character = Character("Ada", {"meteor": sheet})
    return run_effect(character, {**step, "game": "meteor"}, DiceByPurpose(())).sheet.sheet(
        "meteor"
    )


def told_to_players(outcome):
    assert not outcome.is_private
    told = [each.words if each.for_players is None else each.for_players for each in outcome.events]
    return " ".join([outcome.headline, *told])


def test_a_failed_stress_save_is_the_whole_die_lost_and_a_passed_one_is_nothing():
    step = {"do": "stress_save", "who": "ada", "die": 6}
    assert steps(step, 10) == []
    assert steps(step, 20, 5, 1, 1, ada={"resolve": 2}) == [
        {"do": "lose", "ability": "resolve", "amount": 5}
    ]


def test_an_advancement_is_what_rose_and_stops_at_the_limits():
    [grown] = steps({"do": "advance", "who": "ada", "choice": "hp"}, 20, 1, 11)
    assert grown == {"do": "grow", "tracks": ["hp", "body", "training"]}
    after = on_phone({"hp": 12, "body": 18, "training": 17}, grown)
    assert (after.hp_max, after.body_max, after.training_max) == (12, 18, 18)


def test_a_panic_is_the_response_that_the_table_rolled():
    [panic] = steps({"do": "start_panic", "who": "ada"}, 6, 2)
    after = on_phone({"panic_order": ["freeze", "flight", "fight"]}, panic)
    assert after.panic == Panic("freeze", 2)


def test_a_strike_is_damage_before_armor_with_the_save_that_was_rolled():
    step = {"do": "strike", "attackers": [{"who": "foe"}], "targets": ["ada"]}
    _, [(who, effect)] = play(step, 4, 19, ada={"hp": 0, "armor": 1})
    assert (who, effect.step) == ("ada", {"do": "damage", "amount": 4, "game": "meteor"})
    assert effect.rolls == (("for_save:body", 20, 19),)


def test_what_is_dropped_for_a_fatigue_travels_only_if_it_was_needed():
    step = {"do": "add_fatigue", "who": "ada", "drop": "Crate 3"}
    assert steps(step, ada={"items": FULL[:5]}) == [{"do": "gain_fatigue"}]
    [effect] = steps(step, ada={"items": FULL})
    assert effect == {"do": "gain_fatigue", "drop": "crate3"}
    assert on_phone({"items": FULL[:2]}, effect).fatigue == 1


def test_a_charge_is_a_fatigue():
    implant = {"name": "Implant", "kind": "augmentation", "chargeable": True}
    step = {"do": "charge", "who": "ada", "item": "Implant"}
    assert steps(step, ada={"items": [implant]}) == [{"do": "gain_fatigue"}]


@pytest.mark.parametrize("command", ["drop_item", "remove_item", "use_item"])
def test_an_item_is_named_by_its_id_and_one_that_is_gone_asks_nothing(command):
    flares = [{"name": "Flare", "uses": 1, "uid": uid} for uid in ("one", "two")]
    [effect] = steps({"do": command, "who": "ada", "item": 2}, ada={"items": flares})
    assert effect == {"do": command, "item": "two"}
    with pytest.raises(NothingToDoError):
        on_phone({"items": flares[:1]}, effect)


def test_a_skill_that_both_name_is_named_once():
    step = {"do": "define_skill", "who": "ada", "name": "Salvage"}
    [effect] = steps(step, ada={"undefined_skills": 2})
    with pytest.raises(NothingToDoError):
        on_phone({"skills": ["salvage"], "undefined_skills": 1}, effect)


def test_new_gear_goes_elsewhere_if_its_zone_is_full_on_the_phone():
    [effect] = steps({"do": "add_item", "who": "ada", "name": "Lamp", "zone": "hands"})
    rifle = {"name": "Rifle", "bulky": True, "zone": "hands"}
    assert on_phone({"items": [rifle]}, effect).items[-1].zone == "backpack"


def test_a_stat_block_and_a_list_of_gear_travel_as_what_was_read():
    block = {"do": "read_stat_block", "who": "ada", "text": "2 HP, 3 STR, 16 DEX, 12 WIL"}
    assert steps(block)[0]["values"]["training_max"] == 16
    assert steps({"do": "add_gear", "who": "ada", "text": "Rope, 30 credits"}) == [
        {"do": "gain_gear", "items": [{"name": "Rope"}], "money": 30}
    ]


def test_rounds_reach_everyone_and_count_only_a_panic_down():
    _, declared = play({"do": "next_round"}, shared={"round": 1})
    assert {who for who, _ in declared} >= {"ada", "bo", "cy"}
    step = declared[0][1].step
    afraid = {"panic": {"response": "fight", "rounds": 3}}
    assert on_phone(afraid, step).panic.rounds == 2
    assert on_phone(afraid, {**step, "rounds": 5}).panic is None
    assert on_phone({}, step) == Sheet()
    assert steps({"do": "end_fight"}) == []
    assert on_phone(afraid, steps({"do": "end_fight", "ends_panic": True})[0]).panic is None


def test_loot_and_shares_are_one_gift_for_each_item_and_sum():
    body = {"dead": True, "money": 7, "items": FULL[:2]}
    _, gifts = play({"do": "loot", "body": "ada", "to": "bo"}, ada=body)
    assert [(each.giver, each.taker, GIFTS.name(each.thing)) for each in gifts] == [
        ("ada", "bo", name) for name in ("Crate 0", "Crate 1", "7 money")
    ]
    _, gifts = play({"do": "share_money"}, shared={"money": 11}, cy={"dead": True})
    assert gifts == [Gift(None, who, GIFTS.thing(money=5)) for who in ("ada", "bo")]


def test_a_gift_is_the_thing_as_it_left_its_owner():
    medkit = {"name": "Medkit", "uses": 3, "uid": "kit"}
    step = {"do": "give", "item": "kit", "who": "ada", "to": "bo"}
    _, [gift] = play(step, ada={"items": [medkit]})
    phone = Sheet(items=[FULL[0], {**medkit, "name": "Kit", "uses": 2}])
    left, thing = GIFTS.take(phone, gift.thing)
    assert [each.name for each in left.items] == ["Crate 0"]
    assert GIFTS.is_same(thing, gift.thing)
    assert GIFTS.requested(phone, step) == Gift("ada", "bo", thing)
    assert GIFTS.put(Campaign(), thing).stash == (Item("Kit", uses=2, id=1, uid="kit"),)
    with pytest.raises(NothingToDoError):
        GIFTS.take(left, gift.thing)
    for taker, why in [(Sheet(dead=True), "dead"), (Sheet(items=FULL), "needs a slot")]:
        with pytest.raises(RefusedError, match=why):
            GIFTS.put(taker, thing)


@pytest.mark.parametrize(
    "step",
    [
        {"do": "loot", "body": "foe", "to": "ada"},
        {"do": "give", "who": "foe", "item": "Idol", "to": "ada"},
        {"do": "end_fight"},
        {"do": "stash_gear", "text": f"Idol ({CURSE})"},
        {"do": "add_gear", "who": "ada", "text": f"Idol ({CURSE})"},
        {"do": "add_item", "who": "ada", "name": "Idol", "notes": CURSE},
        {"do": "install", "who": "ada", "name": "Idol", "notes": CURSE},
        {"do": "edit_item", "who": "bo", "item": "Lamp", "values": {"notes": CURSE, "uses": 1}},
    ],
)
def test_notes_that_came_from_the_gm_stay_with_the_gm(step):
    raider = {"opponent": True, "dead": True, "items": [IDOL]}
    outcome, declared = play(step, foe=raider, bo={"items": [{"name": "Lamp"}]})
    party = outcome.sheet.party("meteor")
    held = [party.campaign, *party.characters.values()]
    sent = [each.thing if isinstance(each, Gift) else each[1].step for each in declared]
    assert CURSE in json.dumps(dump(held))
    assert CURSE not in json.dumps([view([held, sent], "player"), told_to_players(outcome)])


def test_revealed_notes_are_sent_and_until_then_are_not_among_the_present_values():
    step = {"do": "reveal_notes", "who": "ada", "item": "Idol"}
    outcome, [(_, effect)] = play(step, ada={"items": [HIDDEN_IDOL]})
    assert CURSE in told_to_players(outcome)
    phone = on_phone({"items": [{"name": "Idol", "uid": "idol"}]}, effect.step)
    assert phone.items[0].shown_notes == CURSE
    sheet = Sheet(items=[HIDDEN_IDOL])
    assert CURSE not in json.dumps(EFFECTS.sets[edit](sheet, {"values": {"items": []}}))
    present = EFFECTS.sets[edit_item](sheet, effect.step)
    assert present == {"values": {"notes": "", "notes_hidden": False}}


def test_notes_written_on_a_players_own_device_are_theirs():
    table = table_of("meteor")._replace(campaign_id="", sync=DeviceSync())
    joined = with_sync(table.character("ada"), table="elsewhere")
    table = table.with_character("ada", with_membership(joined, "elsewhere", Membership()))
    assert table.remote_state("ada", "meteor") == Campaign()
    step = {"do": "add_item", "game": "meteor", "who": "ada", "name": "Map", "notes": "Torn"}
    after = reducer.run(table, step, Faces()).sheet
    assert after.character("ada").sheet("meteor").items[-1].shown_notes == "Torn"


def test_players_are_told_a_strike_and_morale_without_the_opponents_numbers():
    strike = {"do": "strike", "attackers": [{"who": "ada"}], "targets": ["foe"]}
    outcome, _ = play(strike, 3)
    assert told_to_players(outcome) == "ada strikes foe Unarmed, d4. The roll is 3. foe fights on."
    outcome, _ = play(strike, 4, foe={**WARDEN, "hp": 1, "body": 1})
    assert told_to_players(outcome).endswith("The roll is 4. foe is dead.")
    outcome, _ = play({"do": "morale"}, 17)
    assert told_to_players(outcome) == "Morale holds foe stands."
    assert play({"do": "damage", "who": "foe", "amount": 5})[0].is_private


def test_scores_that_the_gm_rolls_replace_the_players_even_where_one_comes_out_as_it_was():
    phone = Tab().create(hp=4, hp_max=4, body=9, body_max=9)
    tablet = tables.table_of(phone)
    tablet.attempt(do(roll_character).by(phone.record.id), faces=(*[5] * 9, 4))
    tables.exchange(tablet, phone.tap(LOSE_HP))
    for sheet in (phone.own_sheet, tablet.sheet_of(phone.record.id)):
        assert (sheet.hp, sheet.hp_max, sheet.body) == (4, 4, 15)
