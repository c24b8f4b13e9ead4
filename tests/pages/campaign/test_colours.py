"""Everyone at one table has a colour of their own, while colours remain."""

from itertools import count, islice

from driver import Tab
from sync.tables import exchange, table_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.colours import DEFAULT_COLOURS, colour_of
from wherewithal.engine.table_commands.seats import seat, seat_several
from wherewithal.store.record import Record
from wherewithal.ui.kit.taps import do

# Each of these ids is dealt gold.
GOLD = list(islice((f"id{n}" for n in count() if colour_of(f"id{n}", "") == "gold"), 11))


def holding(tab, keys, **more):
    people = [Record(key, Character(key, {"meteor": {}}, **more), 1) for key in keys]
    tab.repo.save([tab.repo.hold(each) for each in people])
    return tab


def colours(tab):
    return [each.attributes["data-colour"] for each in tab.root.css(".card > header")]


def test_a_party_that_was_dealt_one_colour_gets_them_all_and_the_first_keeps_theirs():
    table = holding(Tab("table"), GOLD).tap(do(seat_several, tuple(GOLD[:10])))
    assert colours(table)[:2] == ["gold", "blue"]
    assert sorted(colours(table)) == sorted(DEFAULT_COLOURS)
    assert colours(table.tap(do(seat, GOLD[10])))[-1] == "gold"


def test_a_colour_that_was_chosen_is_kept():
    table = holding(Tab("table"), GOLD[:2], colour="teal")
    assert colours(table.tap(do(seat_several, tuple(GOLD[:2])))) == ["teal", "teal"]


def test_the_new_colour_reaches_the_players_phone():
    phones = [holding(Tab(), [key]).at(f"character={key}") for key in GOLD[:2]]
    table = table_of(*phones)
    exchange(table, *phones)
    assert colours(table) == ["gold", "blue"]
    assert [phone.badge(phone.record.id).colour for phone in phones] == ["gold", "blue"]


def test_the_copies_in_a_duplicated_campaign_keep_their_colours():
    table = holding(Tab("table"), GOLD[:4]).tap(do(seat_several, tuple(GOLD[:4])))
    before = colours(table)
    table.tap("Menu", "Duplicate").enter()
    assert not set(table.table.campaign.members) & set(GOLD)
    assert colours(table) == before
