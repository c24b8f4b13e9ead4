"""The players' screen shows what everyone may see, and nothing else."""

import re

import pytest

from driver import Tab, seated, text_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.table_commands import book_play, campaigns, characters, roster
from wherewithal.engine.table_commands.conditions import mark_condition
from wherewithal.games import meat_space, meteor
from wherewithal.games.meat_space import party as meat_party
from wherewithal.games.meteor import party
from wherewithal.ui.kit.taps import do

OGRE = {
    "opponent": True, "hp": 87, "hp_max": 89, "body": 73, "resolve": 71, "training": 67, "armor": 2,
    "attacks": [{"name": "SECRET bite", "dice": [8]}], "items": [{"name": "SECRET key"}],
}  # fmt: skip
FOES = (
    Character("Ogre", {"meteor": OGRE}, "SECRET power"),
    Character("Guard", {"meat-space": {"opponent": True, "strain": 29, "strain_max": 97}}),
    Character("Wolf", {"kodranni": {"opponent": {"dice": 3}}}, "SECRET den"),
)


@pytest.fixture
def table():
    locket = {"name": "Locket", "notes": "SECRET curse", "notes_hidden": True}
    members = {
        "Ada": Character("Ada", {"meteor": {"hp": 3, "items": [locket]}}, "SECRET diary"),
        "Bo": Character("Bo", {"kodranni": {}}),
        "Cy": Character("Cy", {"meat-space": {}}),
    }
    return seated("table", members).tap("Physical dice", do(roster.add_opponents, FOES))


def second_window(table):
    link = table.tap("More for everyone").front.css_first("a[target=_blank]")
    table.tap("Close")
    return Tab(link.attributes["href"].partition("#")[2], table.store)


def people(screen, key):
    return [text_of(each) for each in screen.root.css(f".{key} .person")]


def test_one_tap_shows_the_party_and_how_hurt_their_opponents_look(table):
    screen = table.tap(do(mark_condition, "Ada", "Blind"), "Players' screen")
    assert people(screen, "party")[0] == "AdaHP 3/3Body 10/10Resolve 10/10Blind"
    assert people(screen, "facing") == ["OgreHurt", "GuardBadly hurt", "WolfUnhurt"]
    assert not screen.buttons()


def test_nothing_private_is_in_its_html_or_is_announced(table):
    screen = second_window(table)
    table.tap("Strike with Ada", "Target Ogre", "Roll the strike", 4)
    table.tap(
        do(campaigns.write_gm_notes, "SECRET plan"),
        do(roster.prepare, {"boss": Character("SECRET boss", {"meteor": OGRE})}),
        do(book_play.pin_clock, "doom", Clock("SECRET doom", 6)),
        do(book_play.tick_clock, "doom", Clock("SECRET doom", 6), 2),
        do(mark_condition, "foe-1", "SECRET traitor"),
    )
    table.tap(do(meteor.roll_attack, "SECRET bite"), who="foe-1").tap(7)
    table.tap(do(meat_space.adjust_strain, -6), who="foe-2")
    table.tap(do(characters.throw, "d20+4000"), 19)
    numbers = ("87", "85", "89", "73", "71", "67", "29", "23", "97", "4019")
    assert all(each in table.text for each in ("85", "89", "73", "23", "97", "4019", "SECRET"))

    # The result's id is random, and an icon's path is full of numbers.
    html = re.sub(r' (id="result-|d="|points=")[^"]*"', "", screen.text) + screen.announcement()
    assert "Ada strikes Ogre" in html
    assert "SECRET" not in html
    assert not set(numbers) & set(re.findall(r"[0-9]+", html))


def test_a_second_window_follows_turns_rolls_clocks_and_the_passage(table):
    screen = second_window(table)
    table.tap(do(party.start_fight, ()), do(meat_party.start_fight))
    assert "Round 1: the party's turn" in screen.shown
    assert "Round 1: Cy's Turn" in screen.shown
    table.tap("Ada has acted")
    assert "Round 1: the opponents' turn" in screen.shown
    assert [text_of(each) for each in screen.root.css(".acting h3")] == ["Cy", "Ogre"]

    table.tap("Options for Ada", "Body Save", 17)
    table.tap(do(book_play.show_clock, "air", Clock("Air runs out", 4)))
    table.tap(do(book_play.show_passage, "The hatch <b>groans</b>."))
    for text in ("Body Save failed", "Air runs out", "The hatch <b>groans</b>."):
        assert text in screen.shown
    table.tap("Undo", "Undo", "Undo")
    assert not re.search("Body Save|Air runs out|hatch", screen.shown)


def test_allies_stand_with_the_party_and_the_absent_are_left_out(table):
    table.tap("Options for Wolf", "Join the party's side", "Options for Bo", "Absent")
    names = [text_of(each) for each in second_window(table).root.css(".party h3")]
    assert names == ["Ada", "Cy", "Wolf"]


def test_an_unknown_campaign_says_where_the_screen_works():
    assert "in this same browser" in Tab("players=nowhere").shown
