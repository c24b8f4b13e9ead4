"""A Kodranni roll on a phone, in the scene that the table has set."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from driver import Tab
from sync.tables import code_for, down, exchange, table_of, unpacked, up
from wherewithal.games import kodranni
from wherewithal.games.kodranni import party
from wherewithal.games.kodranni.making import Draft
from wherewithal.sync.ui.comparing import differences
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.emblems import badge_of
from wherewithal.ui.kit.taps import do

MYTH = {"tier_step": 1, "free_exertion": True, "trait": "Unbowed", "tale": "A long tale"}


def scene():
    tablet = table_of(phone := Tab().create(game="kodranni"))
    tablet.tap(
        do(party.add_myth, {"title": "The Ford", **MYTH}),
        do(party.set_omen, 20, "The ice breaks"),
        do(party.set_tide, {"weight_a": 5, "weight_b": 5}),
    )
    for each in (tablet, down(tablet, phone)):
        each.settings.physical_dice = each.settings.odds = True
    return tablet, phone


def rolled(tab, face=6, omen=20):
    tab.tap("Roll")
    while tab.question:
        tab.tap(omen if tab.question.need.sides == 20 else face)
    return tab


def test_a_roll_with_a_myth_has_the_same_odds_and_result_as_at_the_table():
    tablet, phone = scene()
    untagged = phone.part("pool")
    tablet.at(f"character={phone.record.id}").tap("Myth: The Ford")
    assert phone.tap("Myth: The Ford").part("pool") == tablet.part("pool") != untagged
    told = [rolled(each).page.last_result().entry.message for each in (phone, tablet)]
    assert told[0] == told[1]
    assert all(words in told[0] for words in ("d12", "The Ford", "The ice breaks"))


def test_a_myths_trait_is_shown_until_the_player_leaves_the_table():
    tablet, phone = scene()
    assert "Unbowed (Myth)" in phone.reloaded().shown
    assert "Unbowed" not in phone.tap("The party", "Leave this game").shown
    assert "Unbowed (Myth)" in phone.tap(open_link(code_for(tablet)), "Close").shown


def test_the_gms_roll_for_a_player_keeps_what_its_omen_meant():
    tablet, phone = scene()
    tablet.tap(do(kodranni.roll, "strength"), who=phone.record.id)
    while tablet.question:
        tablet.tap(tablet.question.need.sides)
    assert "The ice breaks" in down(tablet, phone).page.last_result().entry.message


@pytest.mark.parametrize(("theirs", "omen", "marker"), [(2, 10, 3), (0, 20, 6)])
def test_an_opposed_roll_moves_the_tide_once(theirs, omen, marker):
    tablet, phone = scene()
    assert "Move the Tide" not in rolled(phone, 1, omen).shown
    phone.tap("Opponent's Marks", theirs, "Move the Tide")
    assert "Move the Tide" not in phone.reloaded().shown
    exchange(up(phone, tablet), phone)
    assert tablet.record.value.state("kodranni").tide.marker == marker
    assert f"{marker} steps from a rout" in phone.tap("The party").shown
    exchange(tablet.tap("Undo"), phone)
    assert tablet.record.value.state("kodranni").tide.marker == 5


def test_a_phone_says_that_the_tide_has_ended_and_that_its_character_is_not_placed():
    tablet, phone = scene()
    assert "Not placed" in phone.part("belonging")
    assert "It has ended" in phone.tap(open_link(code_for(tablet.tap("End the Tide")))).shown


def test_an_unfinished_character_is_compared_in_the_games_words():
    tablet = Tab("table").tap("Begin a Kodranni", "Begin", typed={"names": ["Yrsa"]})
    [who] = tablet.table.seated
    mine = tablet.table.character(who)
    theirs = mine.with_draft("kodranni", Draft(birth_omen=9, skills={"Archery": 2}, items=("Bow",)))
    table = LexborHTMLParser(str(differences(mine, theirs, ("Here", "There"))))
    rows = [[cell.text() for cell in each.iter()] for each in table.css("tbody tr")]
    assert rows[:2] == [["Birth Omen", "none", "9"], ["Skills · Archery", "–", "2"]]
    assert rows[-1] == ["Items", "–", "Bow"]


def test_characters_made_at_the_table_get_colours_that_nobody_there_has():
    tablet = table_of(Tab().create(game="kodranni"))
    tablet.tap("Weighing", "Make new", "Begin", typed={"names": list("BCDEFGHIJ")})
    assert len({badge_of(*each).colour for each in tablet.table.seated.items()}) == 10


def test_an_empty_table_invites_to_the_game_of_its_open_book():
    tablet = Tab("table").tap(
        "Book", "Starter book for Kodranni", "Table", "Invite players", "Copy"
    )
    assert '"games":["kodranni"]' in unpacked(tablet.host.copied[-1])
