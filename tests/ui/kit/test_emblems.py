"""Emblems and colours: dealt, chosen, and carried wherever a person goes."""

import pytest

from driver import LOSE_HP, Tab, seated, with_characters
from sync.tables import exchange, table_of
from tools.emblems import emblem_names, emblem_styles
from tools.workspace import BuildError
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.roster import add_opponents
from wherewithal.games import TITLES, kodranni
from wherewithal.ui.kit.emblems import all_emblems, badge_for, emblems_of
from wherewithal.ui.kit.taps import do

RAVEN = {"emblem": "raven", "colour": "slate"}


def worn(tab, within=""):
    found = tab.front.css(f"{within} .emblem")
    return [(each.attributes["data-emblem"], each.attributes["data-colour"]) for each in found]


def chosen():
    return Tab().create().tap("Emblem and colour", "Save", typed=RAVEN)


def order(tab):
    return [
        (card.attributes["aria-label"], "collapsed" in card.attributes["class"])
        for card in tab.root.css(".card")
    ]


@pytest.mark.parametrize("game", TITLES)
def test_ids_are_dealt_all_of_their_games_emblems_and_never_an_opponents_red(game):
    badges = [badge_for(f"id{number}", game) for number in range(400)]
    assert {each.emblem for each in badges} == set(emblems_of(game))
    assert len({each.colour for each in badges} - {"red", "slate"}) == 10
    assert not {each.colour for each in badges} & {"red", "slate"}


def test_a_dealt_emblem_is_the_same_everywhere_and_is_never_stored():
    tab = with_characters("character=Ada", Ada=("meteor", {}))
    [own] = worn(tab, ".top")
    link = tab.link().partition("#")[2]
    assert worn(Tab(link), ".top") == [own]
    assert worn(tab.at(""), ".person-card") == [own]
    assert worn(tab.at("table").tap(LOSE_HP, who="Ada"), ".card") == [own]
    assert worn(tab, ".log")[0] == own
    assert not [text for text in tab.store.texts.values() if own[0] in text]


def test_a_choice_is_one_move_that_survives_a_reload_and_can_be_undone():
    tab = Tab().create()
    before = worn(tab, ".top")
    tab.tap("Emblem and colour").type(RAVEN)
    assert worn(tab, ".nameplate") == [("raven", "slate")]
    tab = tab.tap("Save").reloaded()
    assert worn(tab, ".top") == [("raven", "slate")]
    assert tab.log[0] == "New emblem and colour"
    assert worn(tab.tap("Undo"), ".top") == before


def test_a_choice_travels_in_a_link_and_in_a_backup():
    tab = chosen()
    assert worn(Tab(tab.link().partition("#")[2]), ".top") == [("raven", "slate")]
    assert worn(Tab().restore(tab.backup()).at(""), ".person-card") == [("raven", "slate")]


def test_a_choice_on_a_phone_or_at_the_table_reaches_the_other_by_hand_over():
    tablet = table_of(phone := chosen())
    assert worn(tablet.at("table"), ".card") == [("raven", "slate")]
    tablet.tap("Options for Ada", "Emblem and colour", "Save", typed={"emblem": "oak"})
    exchange(tablet, phone)
    assert worn(phone, ".top") == [("oak", "slate")]


def test_an_emblem_that_this_version_lacks_is_kept_and_a_dealt_one_shown():
    ada = Character("Ada", {"meteor": {}}, emblem='"><b>', colour="mauve")
    tab = seated("character=Ada", {"Ada": ada}).tap(LOSE_HP).reloaded()
    assert worn(tab, ".top") == [badge_for("Ada", "meteor")[:2]]
    assert (tab.record.value.emblem, tab.record.value.colour) == ('"><b>', "mauve")


def test_copies_of_an_opponent_look_alike_until_one_is_given_its_own():
    wolf = Character("Grey Wolf", {"kodranni": {"opponent": {}}})
    tab = Tab("table").tap(do(add_opponents, (wolf,), 2))
    assert worn(tab, ".foe") == [("wolf-head", "red")] * 2
    assert [each.attributes["data-number"] for each in tab.root.css(".foe .hostile")] == ["1", "2"]
    tab.tap("Options for Grey Wolf 2", "Emblem and colour", "Save", typed=RAVEN)
    assert worn(tab, ".foe") == [("wolf-head", "red"), ("raven", "slate")]
    assert worn(tab.tap("Roll", who="foe-1"), ".log") == [("wolf-head", "red"), ("raven", "slate")]


def test_the_diagram_shows_a_members_emblem():
    tab = seated("table&page=community", {"Bo": Character("Bo", {"kodranni": {}}, **RAVEN)})
    assert worn(tab, ".drawing") == [("raven", "slate")]


def test_the_dead_keep_their_place_until_the_table_is_next_opened():
    tab = with_characters("table", Ada=("kodranni", {}), Bo=("kodranni", {}))
    tab.tap(do(kodranni.edit, {"dead": True}), who="Ada")
    assert order(tab) == [("Ada", False), ("Bo", False)]
    assert order(tab.at("table")) == [("Bo", False), ("Ada", True)]
    assert "Dead" in tab.root.css_first(".collapsed").text()
    assert order(tab.tap("Undo")) == [("Ada", False), ("Bo", False)]


@pytest.mark.builds
def test_every_emblem_on_offer_is_drawn_and_a_misspelt_one_stops_the_build():
    styles = emblem_styles(emblem_names()).decode()
    assert [name for name in all_emblems() if f"[data-emblem={name}]" not in styles] == []
    with pytest.raises(BuildError, match="lacks: ravn"):
        emblem_styles(["raven", "ravn"])
