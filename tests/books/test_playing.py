"""An open book: its pages, and what each tap in it does."""

import pytest

from driver import Tab, name_of, text_of, with_characters
from wherewithal.books import outline
from wherewithal.books.boxes import find_boxes
from wherewithal.books.mentions import count_in
from wherewithal.books.outline import Outline
from wherewithal.books.ui.addresses import address_of
from wherewithal.books.ui.view_section import SectionView
from wherewithal.engine.visibility import entry_for, view
from wherewithal.sync import public_state
from wherewithal.sync.sending import table_code

BOOK = """# Cold Orbit

A salvage job, for one evening. The owners pay 2d6 × 10 credits each, and ask no questions about
what was done to get the cargo out. Begin in the [cargo bay](#cargo-bay), where the lights failed.

## Cargo bay

> Frost covers every crate.
>
> Something ticks.

1d4 vent rats nest here. The seam bursts for d6 damage.

Reactor [x][ ][ ][ ]

- [ ] Find the manifest

Loot:

- Flare gun (d6, the flares are duds)
- Vac suit (1 Armor, bulky)
- 3d6 credits

## Rumours

| d4 | They say |
| --- | --- |
| 1–2 | The mate lies |
| 3 | 2d4 vent rats got out |
| 4 | Nobody left |

## Smells (d4)

1. Ozone
2. Rust
3. Soup
4. Nothing

## Shop

| Item | Price |
| --- | --- |
| Torch | 10 |
| Flak vest (1 Armor) | 400 |

## Vent rat

3 HP, 6 STR, 12 DEX, 4 WIL, nip (d4)

Flees from light.
"""


def at_table(text=BOOK, section=None):
    tab = with_characters("table", Ada=("meteor", {"money": 50}), Bo=("meteor", {}))
    tab.repo.library.add("Cold Orbit", text, tab.page.campaign)
    tab.tap("Book")
    return tab.tap("Contents", section) if section else tab


def alone(text=BOOK):
    tab = Tab()
    return tab.at(f"book={tab.repo.library.add('Cold Orbit', text).id}")


def with_faces(tab, name, *faces):
    tab.settings.physical_dice = True
    return tab.tap(name, *faces)


def lit(tab):
    return [text_of(each) for each in tab.root.css(".book .lit")]


def opponents(tab):
    return list(tab.table.campaign.opponents.values())


def public_log(tab):
    entries = (entry_for(line.entry, "everyone") for line in tab.page.log())
    return [entry.headline for entry in entries if entry]


def test_dice_in_a_sentence_are_logged_for_the_gm_and_can_be_undone():
    tab = with_faces(at_table(), "Roll 2d6 × 10", 3, 4)
    assert tab.log[0] == "2d6 × 10: 70"
    assert "The owners pay" in tab.part("dock")
    assert public_log(tab) == []
    assert next(tab.tap("Undo").page.log()).entry.undone


def test_a_table_lights_its_row_and_rolls_the_dice_in_it():
    tab = with_faces(at_table(section="Rumours"), "Roll d4: Rumours", 3, 1, 2)
    assert tab.log[0] == "Rumours: 3"
    assert "2d4 (3) vent rats got out" in tab.part("dock")
    assert lit(tab) == ["3", "2d4 vent rats got out"]
    assert lit(tab.tap("Undo")) == []


def test_a_roll_draws_only_its_table_again_and_changes_nothing_else(monkeypatch):
    rat, clock = "Rat: 3 HP, 6 STR, nip (d4)", "Alarm [ ][ ]"
    table = f"| d2 | Omen |\n|-|-|\n| 1 | {clock} |\n| 2 | Fog |"
    tab = at_table(f"# {clock}\n\n{rat}\n\n{clock}\n\n{table}\n\n{clock}\n\nB{rat}")

    def controls():
        return [each.attributes["data-do"] for each in tab.root.css(".book button")]

    before = controls()
    ticking = [each for each in before if "tick_clock" in each]
    assert len(set(ticking)) == 8
    with_faces(tab, "Roll d2", 1).render()
    drawn, draw = [], SectionView.draw
    monkeypatch.setattr(SectionView, "draw", lambda s, *part: drawn.append(part) or draw(s, *part))
    assert lit(with_faces(tab, "Roll d2", 2)) == ["2", "Fog"]
    assert (set(drawn), controls()) == ({(2, 3)}, before)


def test_the_creatures_in_a_rolled_row_come_in_the_number_that_was_rolled():
    tab = with_faces(at_table(section="Rumours"), "Roll d4: Rumours", 3, 1, 2)
    assert len(opponents(tab.tap("Bring in 3 Vent rat"))) == 3


def test_with_no_campaign_a_list_still_rolls_and_nothing_else_is_offered():
    tab = with_faces(alone(), "Roll d4: Smells (d4)", 3)
    assert lit(tab) == ["Soup"]
    assert "Soup" in tab.part("dock")
    names = [name_of(each) for each in tab.buttons()]
    assert not [name for name in names if name.startswith(("Bring", "Give", "Buy", "Show", "Pin"))]


def test_a_room_brings_in_the_creature_that_it_names_with_its_powers():
    tab = with_faces(at_table(section="Cargo bay"), "Bring in d4 Vent rat", 2)
    assert [each.name for each in opponents(tab)] == ["Vent rat 1", "Vent rat 2"]
    rat = opponents(tab)[0]
    assert (rat.notes, rat.sheets["meteor"].hp) == ("Flees from light.", 3)
    assert opponents(tab.tap("Undo")) == []


def test_a_room_offers_only_the_creatures_that_are_in_it():
    numbers = "3 HP, 6 STR, 12 DEX, 4 WIL"
    bestiary = "".join(f"- **{name}**: {numbers}\n" for name in ("Dire Wolf", "Wolf", "Bat"))
    room = "Three **Dire Wolves** sleep here. North is [C2. Bat Roost](#c2-bat-roost). " * 3
    tab = at_table(f"# C1. Hall\n\n{room}\n\n# Bestiary\n\n{bestiary}")
    assert [name_of(each) for each in tab.root.css(".book .primary")] == ["Bring in 3 Dire Wolf"]


@pytest.mark.parametrize(("typed", "count"), [("5", 5), ("d4-9", 0), ("99", 0), ("lots", 0)])
def test_any_count_can_be_typed(typed, count):
    tab = at_table(section="Vent rat").tap("How many…").type({"count": typed}).enter()
    assert len(opponents(tab)) == count


def test_a_card_takes_the_place_of_its_numbers_but_never_of_prose():
    assert "6 STR" not in at_table(section="Vent rat").part("book")
    tab = at_table("Guard: 4 HP, 12 STR, pike (d8), asleep on the job")
    assert "asleep on the job" in tab.part("book")
    assert tab.root.css(".creature")


def test_loot_goes_to_someone_with_its_notes_kept_from_them():
    tab = at_table(section="Cargo bay").tap("Give Flare gun", "Give to Ada")
    (gun,) = tab.sheet_of("Ada").items
    assert (gun.name, gun.damage, gun.notes) == ("Flare gun", 6, "the flares are duds")
    assert public_log(tab) == ["Ada gets Flare gun"]
    assert "duds" not in str([view(tab.sheet_of("Ada"), "player"), tab.page.last_result()])


def test_a_whole_list_goes_to_the_stash_and_its_money_is_rolled():
    tab = with_faces(at_table(section="Cargo bay").tap("Give all"), "Give to The stash", 1, 2, 4)
    shared = tab.table.campaign.state("meteor")
    assert ([item.name for item in shared.stash], shared.money) == (["Flare gun", "Vac suit"], 7)


def test_buying_pays_the_price_and_is_off_for_those_who_cannot():
    tab = at_table(section="Shop").tap("Buy Torch")
    assert not any(name_of(each).startswith("Buy for Bo") for each in tab.buttons())
    ada = tab.tap("Buy for Ada").sheet_of("Ada")
    assert (ada.money, [item.name for item in ada.items]) == (40, ["Torch"])
    ada = tab.tap("Undo").sheet_of("Ada")
    assert (ada.money, ada.items) == (50, ())


def test_ticks_belong_to_the_campaign_and_are_secret_until_shown():
    tab = at_table(section="Cargo bay").tap("Reactor: box 3 of 4", "Find the manifest")
    assert tab.log[:2] == ["Done: Find the manifest", "Reactor: 3 of 4"]
    assert [tab.repo.library.text(each.id) for each in tab.repo.library.all()] == [BOOK]
    tab = tab.tap("Pin Reactor").reloaded().tap("Table", "Reactor: box 3 of 4")
    assert tab.log[0] == "Reactor: 2 of 4"
    assert (public_log(tab), public_state.of_campaign(tab.table).clocks) == ([], ())
    assert "Reactor" not in str(view(tab.table.campaign, "player"))
    tab.tap("Show Reactor to the players", "Reactor: box 4 of 4")
    assert public_log(tab)[0] == "Reactor: 4 of 4, and full"
    assert [(c.label, c.filled) for c in public_state.of_campaign(tab.table).clocks] == [
        ("Reactor", 4)
    ]
    assert public_state.of_campaign(tab.tap("Unpin Reactor").table).clocks == ()


def test_two_clocks_with_one_name_are_ticked_apart():
    tab = at_table("# A\n\nAlarm [ ][ ]\n\nAlarm [ ][ ]\n\n## B\n\nAlarm [ ][ ]\n")
    boxes = tab.tap("Alarm: box 1 of 2").root.css("button.box")
    assert [each.attributes["aria-pressed"] for each in boxes] == ["true", *["false"] * 5]


def crypt(*sections):
    return "# Crypt\n\n" + "\n\n".join(f"## {each}" for each in sections)


GATE, RITE, WELL = "1. Gate\nAlarm [ ][ ]", "2. Rite\nChant [ ][ ][ ]", "3. Well\nAlarm [ ][ ]"


def ticks(tab):
    return [name_of(each) for each in tab.root.css('.book button.box[aria-pressed="true"]')]


def rewritten(tab, text):
    tab.repo.library.save(tab.repo.library.all()[0].id, text)
    return tab


@pytest.mark.parametrize(
    ("sections", "label"),
    [
        ((GATE, "2. Altar\nChant [ ][ ][ ]", WELL), "Chant"),
        ((GATE, "2. Rite\nHymn [ ][ ][ ]", WELL), "Hymn"),
        (("1. Door\nBell [ ][ ]", "2. Altar\nHymn [ ][ ][ ]", WELL), "Hymn"),
        ((GATE, "2. Stair\nChant [ ][ ][ ]", "3. Rite\nFog [ ]\nChant [ ][ ][ ]"), "Chant"),
        ((WELL, GATE, RITE), "Chant"),
        ((GATE, WELL), None),
        ((GATE, "2. Rite\nNobody is here.", WELL), None),
    ],
    ids=["heading", "clock", "both", "renumbered", "moved", "section gone", "clock gone"],
)
def test_ticks_follow_their_clock_through_an_edit(sections, label):
    tab = rewritten(at_table(crypt(GATE, RITE, WELL)).tap("Chant: box 1"), crypt(*sections))
    shown = ticks(tab.tap("Contents", "Crypt"))
    assert shown == ([f"{label}: box 1 of 3"] if label else [])


def test_a_renamed_clock_is_still_one_clock_and_its_old_name_is_free():
    tab = at_table(crypt(RITE)).tap("Chant: box 1", "Pin Chant")
    rewritten(tab, crypt("Altar\nHymn [ ][ ][ ]")).tap("Hymn: box 2")
    rewritten(tab, crypt("Altar\nHymn [ ][ ][ ]", RITE)).tap("Chant: box 3")
    clocks = [(each.label, each.filled, each.pinned) for each in tab.table.campaign.clocks.values()]
    assert clocks == [("Hymn", 2, True), ("Chant", 3, False)]


def test_deleting_a_done_task_ticks_no_other():
    tab = at_table("- [ ] Oil\n- [ ] Rope\n- [ ] Map\n- [ ] Mule").tap("Rope", "Mule")
    assert ticks(rewritten(tab, "- [ ] Oil\n- [ ] Map\n- [ ] Mule\n- [ ] Salt")) == ["Mule"]


def test_loot_in_a_sentence_is_handed_out():
    tab = at_table("The chest holds 3d6 x 10 gp and a silver dagger (d6).").tap("Give all")
    ada = with_faces(tab, "Give to Ada", 1, 2, 4).sheet_of("Ada")
    assert (ada.money, [(each.name, each.damage) for each in ada.items]) == (
        120, [("Silver dagger", 6)]
    )  # fmt: skip


def test_a_rolled_row_offers_the_money_that_was_rolled_and_a_row_of_items_its_item():
    tab = at_table("| d2 | Item |\n|-|-|\n| 1 | A purse with 2d6 gp |\n| 2 | Horn |")
    assert "Give" not in tab.part("book")
    with_faces(tab, "Roll d2", 1, 3, 4).tap("Give 7 in money", "Give to Ada")
    ada = with_faces(tab, "Roll d2", 2).tap("Give Horn", "Give to Ada").sheet_of("Ada")
    assert (ada.money, [each.name for each in ada.items]) == (57, ["Horn"])


def test_all_that_is_in_a_rolled_row_can_be_taken_one_thing_after_another():
    row = "A rat (3 HP, 6 STR, nip (d4)). It hides 9 gp and a knife (d6)."
    tab = at_table(f"# Roll d2:\n\n| d2 | Nest |\n|-|-|\n| 1 | {row} |\n| 2 | Fog |")
    assert with_faces(tab, "Roll d2", 1).log[0] == "Roll d2: 1"
    ada = tab.tap("Give Knife", "Give to Ada", "Give 9 in money", "Give to Ada").sheet_of("Ada")
    assert (ada.money, [each.name for each in ada.items]) == (59, ["Knife"])


def test_a_quotation_is_shown_to_the_players_until_it_is_hidden():
    tab = at_table(section="Cargo bay").tap("Show the players")
    passage = "Frost covers every crate.\n\nSomething ticks."
    assert public_state.of_campaign(tab.table).passage == passage
    assert public_state.of_campaign(tab.tap("Hide the passage").table).passage == ""
    assert tab.tap("Undo").table.campaign.passage == passage


def test_a_long_passage_does_not_push_an_update_past_one_message():
    words = " ".join(str(hash((n, n))) for n in range(400))
    tab = at_table(f"> {words}").tap("Show the players")
    assert len(table_code(tab.dispatcher, tab.page.campaign, [])) < 500


def test_a_stat_block_in_a_quotation_is_not_offered_to_the_players():
    tab = at_table("> **Guard**\n> 4 HP, 12 STR, pike (d8)")
    assert "Bring in" in tab.part("book")
    assert "Show the players" not in tab.part("book")


def test_the_place_is_remembered_and_a_link_has_a_way_back():
    tab = at_table().tap("cargo bay")
    assert text_of(tab.reloaded().root.css_first(".book-text h2")) == "Cargo bay"
    assert text_of(tab.tap("Back to Cold Orbit").root.css_first(".book-text h2")) == "Cold Orbit"


def test_an_address_opens_a_book_at_a_heading_or_a_line():
    tab = alone()
    for place in ("at=shop", f"line={BOOK.splitlines().index('| Torch | 10 |') + 1}"):
        tab.tap("Cold Orbit").at(f"book={tab.route['book']}&{place}")
        assert text_of(tab.root.css_first(".book-text h2")) == "Shop"


def test_an_address_opens_a_book_at_the_table_and_does_not_hold_it_there():
    tab = at_table("# Another")
    book = tab.repo.library.add("Cold Orbit", BOOK).id
    tab.at(address_of(book, tab.page.campaign, line=BOOK.splitlines().index("1. Ozone") + 1))
    assert text_of(tab.root.css_first(".book-text h2")) == "Smells (d4)"
    tab.tap("Contents", "Cargo bay").view_for_cache(tab.fragment)
    assert text_of(tab.root.css_first(".book-text h2")) == "Cargo bay"


def test_edit_opens_only_its_own_section():
    assert alone().tap("Edit Smells (d4)").field("text").split() == [
        *("##", "Smells", "(d4)", "1.", "Ozone", "2.", "Rust", "3.", "Soup", "4.", "Nothing")
    ]


HOSTILE = """# <img src=x onerror=alert(1)>

<script>alert(1)</script> <a href="javascript:alert(1)">raw</a>

[one](javascript:alert(1)) [two](JaVaScRiPt:alert(1)) [three](data:text/html,x) [four](//a.test)
![seven](data:image/png;base64,AA) ![eight](//a.test/x.png)
[five](#book=x) [six](../file.md) ![a map](https://a.test/map.png) [safe](https://a.test/?a="b)

| <iframe src=//a.test> | d4 |
| --- | --- |
| <style>*{}</style> | <b onclick=x>[ ][ ] |

> <svg onload=alert(1)>
"""


@pytest.mark.parametrize("opened", [alone, at_table, lambda t: alone(t).tap("Contents", "Print")])
def test_text_stays_text(opened):
    text = opened(HOSTILE).root.css_first(".book-text")
    assert not text.css("img, script, iframe, style, [onload], [onclick], [onerror], [src]")
    links = [[each.attributes[key] for key in ("href", "target", "rel")] for each in text.css("a")]
    assert links == [
        ["https://a.test/map.png", "_blank", "noopener noreferrer"],
        ["https://a.test/?a=%22b", "_blank", "noopener noreferrer"],
    ]
    for shown in ("<script>alert(1)</script>", "<svg onload", "a map", "four", "six"):
        assert shown in text_of(text)


def long_book(rooms):
    room = "## Room {0}\n\n" + "Dust lies thick on word{0}, and d6 rats hide. " * 12
    return "# Long\n\n" + "\n\n".join(room.format(n) for n in range(rooms))


def test_printing_has_the_whole_book_and_no_controls():
    text = alone(long_book(30)).tap("Contents", "Print").root.css_first(".book-text")
    assert len(text.css("h3")) == 30
    assert not text.css("button")


def test_a_long_book_parses_only_the_page_that_is_shown(monkeypatch):
    parsed, read = [], outline.read_book
    monkeypatch.setattr(outline, "read_book", lambda t, g: parsed.append(len(t)) or read(t, g))
    at_table(long_book(300)).tap("Roll d6", "Roll d6").render()
    assert len(parsed) == 1
    assert parsed[0] < outline.PAGE + 100


@pytest.mark.parametrize(
    "text",
    [
        long_book(30),
        "\n\n".join(f"word{n} " + "and so on " * 60 for n in range(30)),
        "---\ntitle: T\n---\nword0\n\n"
        + "".join(f"H{n}\n---\nword{n} {'x' * 400}\n\n" for n in range(1, 30)),
        "# A\r\n\r\n"
        + "".join(f"```\r\n# word{n}\r\n\r\n{'x' * 400}\r\n```\r\n\r\n" for n in range(30)),
    ],
    ids=["headings", "no headings", "underlined", "fences"],
)
def test_turning_the_pages_shows_everything_once(text):
    tab, pages = alone(text), []
    while True:
        sections = tab.root.css(".book-text section")
        pages.append({w.strip(",") for s in sections for w in s.text(separator=" ").split()})
        if "Next page" not in map(name_of, tab.buttons()):
            break
        tab.tap("Next page")
    assert len(pages) > 1
    assert [sum(f"word{n}" in page for page in pages) for n in range(30)] == [1] * 30


def test_anchors_are_those_of_a_wiki():
    parts = Outline("# **C1.** [Camp](x)site\n```\n# no\n```\n## Loot\n## Loot ##\n").parts
    assert [(each.anchor, each.parent) for each in parts] == [
        ("c1-campsite", None), ("loot", 0), ("loot-1", 0)
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1d10 wolves prowl", "d10"),
        ("A wolf, and then three hungry wolves", "3"),
        ("2d4 (5) Wolves", "5"),
        ("a half-dozen wolves", "6"),
        ("twenty-two wolves", ""),
        ("Wolf x2", "2"),
        ("10-14 wolves", "d5+9"),
        ("1 to 4 wolves", "d4"),
        ("one of the three wolves", "1"),
        ("a pack of six wolves", "6"),
        ("The bones of a dozen wolves", None),
        ("Two dead wolves, and a wolf's tooth", None),
        ("For 2 rounds wolves howl", ""),
        ("A werewolf", None),
    ],
)
def test_how_many_a_passage_names(text, count):
    assert count_in(text, "The Wolf") == count


@pytest.mark.parametrize(
    ("text", "clocks"),
    [
        ("It burns. Fuse: [x] [X] [ ]", [("Fuse", 3, 2)]),
        ("[x] Bar the door", [("Bar the door", 1, 1)]),
        ("☐☐", [("Crypt", 2, 0)]),
        ("Mark [x] on the map", []),
    ],
)
def test_boxes_are_named_by_the_words_beside_them(text, clocks):
    found = [each.clock for each in find_boxes(text, "Crypt")]
    assert [(each.label, each.size, each.filled) for each in found] == clocks
