"""An attack that a player rolled on their phone is applied at the table by tapping its target."""

import pytest

from driver import name_of, with_characters
from wherewithal.dice import Faces, RefusedError
from wherewithal.engine.model.character import Character
from wherewithal.engine.player_view import Seen
from wherewithal.engine.table_commands.seats import set_opponent
from wherewithal.games import meteor
from wherewithal.games.meteor import Attack, Sheet
from wherewithal.games.meteor.party import (
    PARTY,
    Campaign,
    Party,
    next_round,
    report_attack,
    start_fight,
)
from wherewithal.games.meteor.player_view import PLAYER_VIEW
from wherewithal.ui.kit.taps import do

PISTOL = Attack("Pistol", (8,))
GRENADE = Attack("Grenade", (8,), blast=True)


@pytest.fixture
def table():
    tab = with_characters("table", Ada=("meteor", {}), Bo=("meteor", {}))
    foes = {"Guard": {"armor": 1}, "Dog": {}, "Mob": {"detachment": True}}
    for name, values in foes.items():
        sheets = {"meteor": {"opponent": True, "hp": 6, **values}}
        tab.tap(do(set_opponent, name, Character(name, sheets)))
    return tab.tap(do(start_fight, ()), "Physical dice")


def hits(tab):
    names = map(name_of, tab.buttons())
    return [name.partition(" HP ")[0] for name in names if name.startswith("Hit for")]


def test_a_roll_becomes_a_request_that_the_table_allows():
    sheet = Sheet(items=[{"name": "Lance", "damage": 8, "ignores_armor": True}])
    seen = Seen("ada", sheet, Campaign(), {"ada": "Ada"})
    result = meteor.attack(sheet, 1, edge="enhanced", dice=Faces(11)).result
    offer = PLAYER_VIEW.after_roll(seen, {"do": "attack", "item": 1, "edge": "enhanced"}, result)
    assert any(each.allows(offer.step) for each in PLAYER_VIEW.offers(seen))
    assert not any(each.allows({**offer.step, "who": "bo"}) for each in PLAYER_VIEW.offers(seen))
    party = PARTY.commands.run(Party({"ada": sheet}), offer.step, Faces()).sheet
    [rolled] = party.campaign.rolled_attacks
    assert (rolled.damage, rolled.attack) == (11, Attack("Lance", (12,), ignores_armor=True))
    assert (
        PLAYER_VIEW.after_roll(seen, {"do": "save", "ability": "body"}, {"success": True}) is None
    )


def test_damage_that_the_dice_cannot_give_is_refused():
    with pytest.raises(RefusedError, match="d8 cannot deal 9"):
        report_attack(Party({"ada": Sheet()}), "ada", PISTOL, 9)


def test_one_tap_applies_that_very_damage_as_a_strike(table):
    table.tap(do(report_attack, "Ada", PISTOL, 2), do(report_attack, "Ada", PISTOL, 8))
    assert "Ada rolled 8 Pistol" in table.shown
    table.tap("Hit for 8 by Ada: Guard", 20)
    guard, fight = table.sheet_of("Guard"), table.table.campaign.state("meteor")
    assert (guard.hp, guard.body, guard.dead) == (0, 9, True)
    assert (fight.acted, fight.morale, hits(table)) == (("Ada",), ("Dog", "Mob"), [])
    assert "Hit for 8 by Ada: Guard" in hits(table.tap("Undo"))


def test_an_opponent_who_has_just_fallen_keeps_their_place_among_the_targets(table):
    table.tap(do(report_attack, "Ada", PISTOL, 8), do(report_attack, "Bo", PISTOL, 4))
    table.tap("Hit for 8 by Ada: Guard", 20)
    targets = [name_of(each) for each in table.root.css(".rolled-attacks .targets button")]
    assert targets == [
        "Guard Dead",
        "Hit for 4 by Bo: Dog HP 6",
        "Hit for a new d4 by Bo: Mob HP 6 · new d4",
    ]
    assert table.part("log").casefold().count("dead") == 1


def test_against_a_detachment_the_table_rolls_the_impaired_die(table):
    table.tap(do(report_attack, "Ada", PISTOL, 6), "Hit for a new d4 by Ada: Mob", 3)
    assert table.sheet_of("Mob").hp == 3


def test_a_blast_is_rolled_again_for_each_further_target(table):
    table.tap(do(report_attack, "Ada", GRENADE, 5), "Hit for 5 by Ada: Mob")
    table.tap("Hit for a new d8 by Ada: Dog", 2)
    assert [table.sheet_of(name).hp for name in ("Mob", "Dog")] == [1, 4]
    assert hits(table) == ["Hit for a new d8 by Ada: Guard"]
    assert hits(table.tap(do(next_round))) == []


def test_the_gm_picks_among_several_and_can_dismiss_one(table):
    table.tap(do(report_attack, "Ada", PISTOL, 3), do(report_attack, "Bo", PISTOL, 4))
    assert hits(table)[0] == "Hit for 3 by Ada: Guard"
    assert hits(table.tap("Bo 4"))[0] == "Hit for 4 by Bo: Guard"
    assert hits(table.tap("Dismiss Bo's attack"))[0] == "Hit for 3 by Ada: Guard"
