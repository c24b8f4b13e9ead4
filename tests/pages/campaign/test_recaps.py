"""A recap is what a GM would post: what mattered, in order, and where everyone ended."""

from itertools import count

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from driver import Tab, with_characters
from sync.tables import exchange, table_of
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.table_commands import book_play, campaigns, conditions, roster, seats
from wherewithal.engine.table_commands.characters import note
from wherewithal.games import kodranni, meat_space, meteor
from wherewithal.games.kodranni import party as community
from wherewithal.games.meat_space import party as turns
from wherewithal.games.meteor import party
from wherewithal.games.meteor.gear.slots import Item
from wherewithal.pages.campaign import recaps
from wherewithal.ui.kit.game import for_everyone
from wherewithal.ui.kit.taps import do

DRONE = Character("Drone", {"meteor": {"opponent": True, "hp": 87, "items": [{"name": "Cell"}]}})
STORM = Clock("The storm", 4)


def opened(table, number=0):
    table.tap("Menu", "Recap an evening")
    table.tap(table.front.css(".menu button")[number].text())
    return table


def lines(table, **typed):
    """The recap as it is saved, without its title."""
    text = opened(table).tap("Save the recap", typed=typed).host.files[-1]
    table.tap("Close")
    return [line for line in text.splitlines()[1:] if line]


def noted(text):
    return do(note, text)


def test_a_meteor_evening():
    ada = ("meteor", {"hp": 4, "body": 10})
    table = with_characters("table", Ada=ada, Bo=ada, Cy=ada)
    table.tap(do(campaigns.rename_campaign, "Harvest"), do(campaigns.set_absent, "Cy"))
    table.tap(do(book_play.show_passage, f"Frost covers it. {'Cold ' * 40}", "2. Cargo bay"))
    table.tap(do(book_play.show_passage, "A crate moves.", "2. Cargo bay"))
    table.tap(do(roster.add_opponents, (DRONE,), 2), do(party.start_fight, ()))
    one, two = table.table.campaign.opponents
    table.tap("Lower HP", "Lower HP", who="Ada").tap(do(party.next_round))
    table.tap(do(party.damage, one, 999), do(party.damage, "Bo", 99), do(party.damage, two, 999))
    table.tap(do(party.end_fight), do(party.hand_out, (Item("Rope"),), 30, to="Ada"))
    table.tap(do(book_play.show_clock, "k", STORM), do(book_play.tick_clock, "k", STORM, 3))
    table.tap(do(book_play.tick_clock, "k", STORM, 4), noted("A mistake"), "Undo")
    table.attempt(do(meteor.advance, "hp").by("Ada"), (20, 1, 1))
    table.tap(do(meteor.adjust, "resolve", -3), who="Ada")
    table.tap(do(conditions.mark_condition, "Ada", "Poisoned"), noted("The mate lied"))
    assert lines(table) == [
        "- “Frost covers it.”",
        "- “A crate moves.”",
        "- **A fight with Drone ×2.**",
        "  - Drone ×2 and Bo: Dead.",
        "- **Loot:** Cell ×2 to the stash; Rope and 30 in money to Ada.",
        "- Clock full: The storm.",
        "- Ada: Advanced, with +1 Body and +1 HP.",
        "- The mate lied.",
        "## Where everyone ended",
        "- **Ada:** HP 3 of 5, Resolve 7 of 10, Poisoned.",
        "- **Bo:** Dead.",
        "- **The stash:** Cell ×2.",
    ]
    [evening] = recaps.evenings(table.page.log(), "gm")
    own = table.tap(recaps.export(evening[0].entry.at, "gm")).host.files[-1]
    assert "- **2. Cargo bay.** “Frost covers it.”\n- **A fight" in own


def test_a_meat_space_evening_on_phones_has_no_bookkeeping_and_no_numbers_but_the_last():
    phone = Tab().create(game="meat-space", strain=5).write("SECRET")
    clerk = Character("Clerk", {"meat-space": {"opponent": True, "strain": 2}})
    table = table_of(phone).tap(do(seats.set_opponent, "foe", clerk), do(turns.start_fight))
    table.tap(do(turns.end_fight), do(turns.start_fight), do(turns.next_turn))
    exchange(table, phone.tap("Move", do(meat_space.add_condition, "flight")))
    table.tap("Lower Strain", "Lower Strain", who="foe").tap("Lower Strain", who=phone.record.id)
    exchange(table, phone.tap(do(meat_space.adjust_strain, -5)))
    assert lines(table.tap(do(turns.end_fight))) == [
        "- **A fight with Clerk.**",
        "  - Clerk: Downed.",
        "  - Ada: Flight, then Downed.",
        "## Where everyone ended",
        "- **Ada:** Strain 0 of 5, Downed, Flight.",
    ]


def test_a_kodranni_evening():
    table = with_characters("table", Orm=("kodranni", {}), Tove=("kodranni", {}))
    tide = {"weight_a": 2, "weight_b": 2, "name_a": "The party", "name_b": "Reavers"}
    table.tap(do(community.set_tide, tide), do(community.push_tide, -9), do(community.end_tide))
    table.tap(do(kodranni.add_echo, "The weir"), who="Orm").tap(do(community.crown, "Tove"))
    table.attempt(for_everyone("A leap", do(kodranni.time_leap, "short")), (1, 1))
    assert lines(table)[:6] == [
        "- **A Tide: The party against Reavers.**",
        "  - Rout: The party.",
        "- Orm: New Echo: The weir.",
        "- Tove: Ruler.",
        "- Orm and Tove: A time leap costs no Skill.",
        "## Where everyone ended",
    ]
    assert "- **Ruler:** Tove." in lines(table)
    every_entry = opened(table).tap("Save every entry").host.files[-1]
    assert every_entry.count("Rout: The party") == 1


def test_what_a_player_does_or_is_given_on_their_phone_is_in_it():
    phone = Tab().create()
    table = table_of(phone)
    table.tap(do(party.hand_out, (Item("Map"),), to=phone.record.id))
    exchange(table, phone.tap(do(meteor.add_item, "Rope", notes="SECRET")))
    assert lines(table)[0] == "- **Loot:** Map and Rope to Ada."


def test_the_gms_secrets_are_only_in_the_gms_own():
    table = with_characters("table", Ada=("meteor", {})).tap(noted("We begin"))
    table.tap(do(seats.set_opponent, "foe", DRONE), do(book_play.tick_clock, "k", STORM, 4))
    table.tap(do(party.hand_out, (Item("Key"),), to="foe"), do(book_play.tick_clock, "j", STORM, 1))
    table.tap(do(meteor.add_item, "Bomb"), who="foe")
    ending = ["## Where everyone ended", "- **Ada:** HP 3 of 3."]
    assert lines(table) == ["- We begin.", *ending]
    assert lines(table, secrets=True) == ["- We begin.", "- Clock full: The storm.", *ending]


def test_only_the_latest_evening_says_where_everyone_ended():
    store = with_characters("table", Ada=("meteor", {})).store
    for days, text in enumerate(["First", "Second"]):
        clock = count(1_800_000_000_000 + days * 86_400_000)
        table = Tab("table", store, clock.__next__).tap(noted(text))
    assert "Where everyone ended" in opened(table).shown
    earlier = opened(table.tap("Close"), 1).shown
    assert ("First." in earlier, "Second" in earlier, "ended" in earlier) == (True, False, False)


def test_typed_text_stays_text_on_the_page_in_chat_and_in_the_file():
    typed = ["@everyone <b>*run*</b>", "1. Go", "- [x](y)"]
    table = opened(Tab("table").tap(*map(noted, typed)))
    assert [each.text() for each in table.front.css(".recap li")] == [f"{t}." for t in typed]
    chat = table.tap("Copy for chat").host.copied[-1]
    assert chat.splitlines()[1] == "- @\u200beveryone \\<b\\>\\*run\\*\\</b\\>."
    page = MarkdownIt().render(table.tap("Save the recap").host.files[-1])
    items = LexborHTMLParser(page).css("li")
    assert [each.text() for each in items] == [f"{t}." for t in typed]
