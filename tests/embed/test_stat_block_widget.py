"""A stat block on a wiki, and its way into a campaign."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from driver import FakeHost, Tab, message_of, name_of
from wherewithal.embed.widget.widget import Widget
from wherewithal.schema import InvalidError
from wherewithal.store.transfer.links import pack

LINE = "9 HP, 15 STR, 6 DEX, 0 WIL, claws (d8+d8), acid (d6, _blast_), <b>_detachment_"


def page_of(widget):
    return LexborHTMLParser(widget.render())


def link(**options):
    widget = Widget(FakeHost(), {"widget": "stat-block", "text": LINE, **options})
    return page_of(widget).css_first("a").attributes["href"].partition("#")[2]


def roster(tab):
    return list(tab.dispatcher.table(tab.page.campaign).campaign.roster.values())


def test_it_shows_the_line_as_written_rolls_its_attacks_and_tracks_hp():
    widget = Widget(FakeHost(), {"widget": "stat-block", "text": LINE})
    assert page_of(widget).css_first(".as-written").text() == LINE
    buttons = {name_of(each): each for each in page_of(widget).css("button")}
    widget.handle(*message_of(buttons["Roll claws, d8+d8"]))
    assert len(page_of(widget).css('.result [aria-label^="d8"]')) == 2
    widget.handle(*message_of(buttons["Lower HP"]))
    assert widget.subject.hp == 8


def test_a_block_that_cannot_be_read_is_explained_to_its_author():
    with pytest.raises(InvalidError, match=r"text: .*HP"):
        Widget(FakeHost(), {"widget": "stat-block", "text": "15 STR, 6 DEX, 0 WIL"})


def test_it_joins_a_roster_only_when_asked_and_only_once():
    tab = Tab(link(name="Swarm"))
    assert LINE in tab.shown
    assert not tab.repo.ids()
    [swarm] = roster(tab.tap("Add to a new campaign").reloaded())
    assert (swarm.name, swarm.sheet("meteor").hp, swarm.sheet("meteor").body) == ("Swarm", 9, 15)
    assert "in the roster already" in tab.at(link(name="Swarm")).tap("Add to").shown
    assert len(roster(tab.at(link(name="Hive")).tap("Add to"))) == 2


@pytest.mark.parametrize(
    "code", ["", "2.eNo", pack([1]), pack({"game": "meteor"}), pack({"text": 1})]
)
def test_a_broken_link_says_so(code):
    assert "That link cannot be opened" in Tab(f"opponent={code}").shown


def test_the_builder_takes_a_pasted_block_and_keeps_it():
    tab = Tab("builder").type({"kind": "meteor/stat-block", "line": LINE})
    assert "Roll claws" in tab.text
    assert tab.reloaded().page.options["text"] == LINE
    assert "the last text that fitted" in tab.type({"line": "9 HP"}).shown


def test_a_creature_keeps_its_powers_and_gear_on_its_way_into_a_campaign():
    text = "Leech: 5 HP, 9 STR, rasp (d6)\n- Drains air.\nGear: tag (petty), 12 credits"
    [leech] = roster(Tab(link(text=text)).tap("Add to a new campaign").reloaded())
    sheet = leech.sheet("meteor")
    assert (leech.notes, sheet.items[0].name, sheet.money) == ("- Drains air.", "tag", 12)
