"""An opposed Kodranni roll whose two halves are made on different devices."""

from random import Random

import pytest

from driver import Tab
from sync.tables import down, exchange, link_of, table_of, up
from wherewithal.dice import Faces
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import with_derived_ids
from wherewithal.engine.table_commands.book_play import bring_in_creature
from wherewithal.games import kodranni, meat_space
from wherewithal.games.kodranni import Opponent, Sheet, Skill, party
from wherewithal.games.kodranni.myths import Myth
from wherewithal.games.kodranni.rolls.roll import rolled
from wherewithal.games.kodranni.rolls.sent import with_sent_roll
from wherewithal.sync.ui.comparing import differences
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import do

HILD = Character("Hild", {"kodranni": Sheet(opponent=Opponent(5), armour="light", donned=True)})


def ford(practice=0):
    """Astrid rolls 4d8 in Slash. The Tide is a skirmish, and stands at 6."""
    skills = {"Slash": {"rating": 2, "practice": practice}}
    phone = Tab().create("Astrid", game="kodranni", skills=skills, echoes=[{"title": "A debt"}])
    tablet = table_of(phone).tap(
        do(bring_in_creature, HILD),
        do(party.set_tide, {"weight_a": 6, "weight_b": 8, "size": 2}),
    )
    for each in (tablet, down(tablet, phone)):
        each.settings.physical_dice = True
    return tablet, phone


def throw(tab, marks):
    while tab.question:
        tab.tap(10 if tab.question.need.sides == 20 else 8 if marks > 0 else 1)
        marks -= 1
    return tab


def slash(phone, marks, exertion=1):
    return throw(phone.tap(do(kodranni.roll, "strength", "Slash", exertion=exertion)), marks)


def marker(tablet):
    return tablet.record.value.state("kodranni").tide.marker


def skill(tablet, phone):
    """As both devices have it."""
    exchange(up(phone, tablet), phone)
    assert tablet.sheet_of(phone.record.id) == phone.own_sheet
    return phone.own_sheet.skills["Slash"]


@pytest.mark.parametrize("meanwhile", [do(kodranni.drain, 1), do(kodranni.harm, "crushed", 2)])
def test_the_marks_can_be_entered_after_an_update(meanwhile):
    tablet, phone = ford()
    assert slash(phone, 3).own_sheet.skills["Slash"].practice == 1
    down(up(phone, tablet).tap(meanwhile, who=phone.record.id), phone)
    exertion = phone.own_sheet.exertion
    assert "3 Marks against 3: a tie" in phone.tap("Opponent's Marks", "3 Marks").part("dock")
    assert (skill(tablet, phone), phone.own_sheet.exertion) == (Skill(2, 0), exertion)


def test_practice_earned_since_is_kept():
    tablet, phone = ford()
    up(slash(phone, 3), tablet)
    throw(tablet.tap(do(kodranni.roll, "strength", "Slash"), who=phone.record.id), 0)
    down(tablet, phone).tap("Opponent's Marks", "6 Marks")
    # The table's roll earned 2. Losing by 3 with Exertion earns 5.
    assert skill(tablet, phone) == Skill(2, 7)


def test_settling_gives_what_rolling_against_those_marks_would_have():
    random = Random(1)
    for _ in range(300):
        state = Skill(random.randint(0, 3), random.choice([0, 11, 22, 23, 47, 71]))
        sheet, exertion = Sheet(skills={"Slash": state}), random.randint(0, 1)
        myth = Myth("M", practice=random.randint(-2, 2), quick_study=random.random() < 0.3)
        faces = [random.randint(1, 8) for _ in range(9)]
        given = {"exertion": exertion, "myth": myth}
        first = rolled(sheet, "strength", "Slash", **given, dice=Faces(*faces))
        now = with_sent_roll(sheet, first.sheet, first.result, "Slash", exertion, myth)
        now = with_derived_ids(now, "roll")
        for against in (random.randint(0, 6), random.randint(0, 6), None):
            now = kodranni.settle_roll(now, now.sent_rolls[0].uid, against).sheet
            whole = rolled(sheet, "strength", "Slash", **given, against=against, dice=Faces(*faces))
            assert now.skills == whole.sheet.skills


def lost_by_four():
    tablet, phone = ford()
    up(slash(phone, 1).tap("Opponent's Marks", "5 Marks", "Move the Tide"), tablet)
    assert (marker(tablet), tablet.log[0]) == (4, "Tide 6 → 4, by Astrid’s roll")
    return tablet, phone.tap(close())


def test_harm_is_still_offered_once_the_tide_has_moved():
    tablet, _ = lost_by_four()
    assert tablet.tap("Harm for Astrid…").field("points") == "4"


def test_an_entry_that_is_no_roll_offers_no_answer():
    tablet, phone = ford()
    up(slash(phone, 2).tap("Lower Exertion"), tablet)
    assert "Answer" not in tablet.part("dock")
    assert "Answer 2 Marks…" in tablet.shown


def test_the_record_of_rolls_is_not_compared():
    _, phone = ford()
    before = phone.record.character
    after = slash(phone, 4, exertion=0).record.character
    assert "the same" in str(differences(before, after, ("Here", "There")))


def test_the_tide_follows_a_correction():
    tablet, phone = lost_by_four()
    down(tablet.tap(do(party.push_tide, 3)), phone)
    update = link_of(phone.tap("Opponent's Marks", "3 Marks"))
    tablet.tap(open_link(update), open_link(update))
    assert (marker(tablet), tablet.log[0]) == (8, "Tide 7 → 8, by Astrid’s corrected roll")
    assert "That replaces 2 steps for Side B" in tablet.part("dock")


@pytest.mark.parametrize("taps", [["Undo"], ["Undo"] * 3, ["Opponent's Marks", "Unopposed"]])
def test_the_tide_gives_back_a_roll_that_is_withdrawn(taps):
    tablet, phone = lost_by_four()
    up(phone.tap(*taps), tablet)
    assert (marker(tablet), tablet.log[0]) == (6, "Tide 4 → 6, as Astrid’s roll no longer counts")


def test_the_tide_keeps_a_roll_that_newer_ones_have_pushed_out():
    tablet, phone = lost_by_four()
    for _ in range(5):
        slash(phone, 2, exertion=0)
    assert marker(up(phone, tablet)) == 4


def test_a_correction_takes_back_only_the_steps_that_the_bar_had_room_for():
    tablet, phone = ford()
    up(slash(phone, 0).tap("Opponent's Marks", "14 Marks", "Move the Tide"), tablet)
    assert marker(tablet) == 0
    assert marker(up(phone.tap(close(), "Opponent's Marks", "4 Marks"), tablet)) == 4


def test_a_correction_leaves_a_later_tide_alone():
    tablet, phone = lost_by_four()
    tablet.tap("End the Tide", "Start a Tide", "Start")
    assert "Move the Tide" not in tablet.shown
    assert marker(up(phone.tap("Opponent's Marks", "9 Marks"), tablet)) == 6


def test_the_storyteller_answers_a_pasted_roll_and_nothing_is_typed():
    tablet, phone = ford()
    throw(up(slash(phone, 1), tablet).tap("Answer with Hild"), 3)
    assert (tablet.log[0], marker(tablet)) == ("Hild wins by 2", 5)
    down(tablet.tap("Bleeding +2"), phone)
    assert "From the GM: Hild answers. 1 Mark against 3: lost by 2" in phone.log
    assert "Opponent's Marks" not in phone.shown
    assert (skill(tablet, phone), phone.own_sheet.harm["bleeding"]) == (Skill(2, 4), 2)
    assert marker(tablet) == 5
    assert "Answer" not in tablet.shown


def test_marks_given_on_both_devices_count_once():
    tablet, phone = ford()
    throw(up(slash(phone, 1), tablet).tap("Answer with Hild"), 3)
    phone.tap(close(), "Opponent's Marks", "5 Marks", "Move the Tide")
    assert (skill(tablet, phone), marker(tablet)) == (Skill(2, 4), 5)


def test_an_answer_can_be_undone_and_given_again():
    tablet, phone = ford()
    throw(up(slash(phone, 3), tablet).tap("Answer with Hild"), 5)
    exchange(tablet, phone)
    assert (skill(tablet.tap("Undo"), phone), marker(tablet)) == (Skill(2, 1), 6)
    throw(tablet.tap("Answer 3 Marks…", "Roll the answer"), 1)
    assert (skill(tablet, phone), marker(tablet)) == (Skill(2, 2), 7)


def test_an_answer_to_a_roll_that_was_undone_meanwhile_counts_for_nothing():
    tablet, phone = ford()
    throw(up(slash(phone, 1), tablet).tap("Answer with Hild"), 5)
    slash(phone.tap("Undo"), 3)
    assert (skill(tablet, phone), marker(tablet)) == (Skill(2, 1), 6)


def test_a_roll_from_the_opponents_card_can_be_the_answer():
    tablet, phone = ford()
    throw(up(slash(phone, 4), tablet).tap("Roll 5d8"), 0).tap("Against Astrid’s 4 Marks")
    assert (tablet.log[0], marker(tablet)) == ("Astrid wins by 4", 8)
    assert "Suggested Harm for Hild: 2 physical" in tablet.part("dock")


def test_a_pasted_roll_with_its_marks_offers_harm_and_the_tide():
    tablet, phone = ford()
    up(slash(phone, 1).tap("Opponent's Marks", "3 Marks"), tablet)
    assert tablet.tap("Harm for Astrid…").field("points") == "2"
    assert tablet.tap("Close").tap("Harm", who=phone.record.id).field("points") == "2"
    exchange(tablet.tap("Close", "Move the Tide"), phone)
    assert marker(tablet) == 5
    assert "Move the Tide" not in phone.shown + tablet.shown


def test_an_opponents_own_roll_offers_harm_and_the_tide():
    tablet, phone = ford()
    throw(tablet.tap("Roll 5d8"), 5).tap("Opponent's Marks", "1 Marks", "Move the Tide")
    assert marker(tablet) == 4
    assert marker(tablet.tap("Opponent's Marks", "3 Marks")) == 5
    assert "Tide 6 → 5, by Hild’s roll" in tablet.page.last_result().entry.message
    tablet.tap("Harm for Astrid…", "Crushed +2")
    assert down(tablet, phone).own_sheet.harm["crushed"] == 2


def test_buttons_for_an_earlier_roll_say_whose_it_was():
    tablet, phone = ford()
    throw(tablet.tap("Roll 5d8"), 3)
    assert "Before that: Hild: 3 Marks" in up(phone.tap("Lower Exertion"), tablet).part("dock")


def test_a_characters_roll_at_the_table_moves_the_tide_until_it_is_undone():
    tablet, phone = ford()
    throw(tablet.tap(do(kodranni.roll, "strength", "Slash"), who=phone.record.id), 4)
    assert marker(tablet.tap("Opponent's Marks", "0 Marks", "Move the Tide")) == 8
    assert marker(tablet.tap("Opponent's Marks", "2 Marks")) == 7
    assert marker(tablet.tap("Undo", "Undo")) == 6


def test_a_roll_at_the_table_is_not_played_again_on_a_pool_that_has_changed():
    tablet, phone = ford()
    throw(tablet.tap(do(kodranni.roll, "strength", "Slash"), who=phone.record.id), 4)
    up(phone.tap(do(kodranni.harm, "crushed", 2)), tablet).tap("Opponent's Marks", "1 Marks")
    assert "has changed since that roll" in tablet.shown
    assert "4 Marks" in tablet.log


def test_a_meat_space_roll_can_be_added_to_after_an_update_that_leaves_it_as_it_fell():
    tablet = table_of(phone := Tab().create(game="meat-space", strain=30, strain_max=30))
    up(phone.tap(*[do(meat_space.perform, "Move")] * 2), tablet)
    strain = phone.own_sheet.strain
    down(tablet.tap(do(meat_space.adjust_strain, -2), who=phone.record.id), phone)
    phone.tap("That caused Flight")
    assert (phone.own_sheet.strain, phone.own_sheet.conditions) == (strain - 2, ("flight",))
