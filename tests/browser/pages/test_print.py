"""Sheets on paper."""

import re
from copy import deepcopy
from io import BytesIO
from unicodedata import normalize

from playwright.sync_api import expect
from pypdf import PdfReader

from browser.seats import LOADED, NOTES, open_with
from browser.steps import go, open_app, tap
from wherewithal.games.kodranni.lists import FOUNDATIONS, TRACKS

ON_PAPER = {
    "meteor": [
        *("Body 10/10", "Resolve 0/9", "Training 10/10", "HP 0/3"),
        "Fight, then Flight, then Freeze",
        *("Portable oxygen recycler", "Plasma cutter", "3 uses", "Jams in the cold.", "Fatigue"),
        *("Reflex lattice", "Panic: Flight", "Critical Damage", "Deprived", "Undefined"),
        *LOADED["meteor"]["skills"],
    ],
    "kodranni": [
        *("Strength 2", "Constitution 2", "Perception 3", "Exertion 4 of 6", "Dying", "Bleeding"),
        *("Archery 1 Practice 7/24", "Keep oath number 3", "Days of food 3", "Days of water 2"),
        *(each for key in ("skills", "items", "traits") for each in LOADED["kodranni"][key]),
    ],
    "meat-space": [
        *("Strain 4/20", "Action Points 3/3", "Quick Action Points 2/2", "Flight", "Trauma"),
        *(ability["name"] for ability in LOADED["meat-space"]["abilities"]),
    ],
}
BLANK = {
    "Meteor": [
        *("Background", "Body", "Resolve", "Training", "HP", "Armor", "Fight", "Flight", "Freeze"),
        *("Deprived", "Critical Damage", "Hands", "Backpack", "Money", "Skills", "Undefined"),
    ],
    "Kodranni": [
        *FOUNDATIONS,
        *TRACKS,
        *("Rating", "Practice", "Exertion", "Echoes", "Days of water", "Items", "Traits", "Dying"),
    ],
    "Meat Space": ["Strain", "Quick Action Points", "Downed", "Trauma", "d4", "d12", "Abilities"],
}
ONLY_ON_SCREEN = ["Move here", "Whole log", "Physical dice", "Body Save", "Start my Turn"]


def test_each_fully_loaded_sheet_prints_on_one_page_of_a4_and_of_letter(page):
    open_with(page, "", {game: (game, sheet) for game, sheet in LOADED.items()}, notes=NOTES)
    page.emulate_media(media="print")
    for game in LOADED:
        go(page, f"character={game}")
        expect(page.locator(".banner.grave").first).to_be_visible()
        expect(page.locator(".notes")).to_be_visible()
        expect(page.locator(".dock")).to_be_hidden()
        for paper in ("A4", "Letter"):
            pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))
            assert len(pages) == 1, (game, paper)


def printed(page):
    """The PDF's text, without case, spacing or ligatures, which differ from font to font."""
    return squeezed(" ".join(each.extract_text() for each in PdfReader(BytesIO(page.pdf())).pages))


def squeezed(text):
    return "".join(normalize("NFKC", text).casefold().split())


def test_each_printed_sheet_reads_back_with_every_value_and_nothing_to_tap(page):
    meteor = deepcopy(LOADED["meteor"])
    meteor["items"][4]["name"] = "Portable oxygen recycler"
    sheets = {game: (game, sheet) for game, sheet in (LOADED | {"meteor": meteor}).items()}
    open_with(page, "", sheets, dict.fromkeys(sheets, "Zoë Marrow"), notes=NOTES)
    for game in sheets:
        go(page, f"character={game}")
        if game == "meteor":
            tap(page, "Plasma cutter")  # Picked up, so that other slots offer to take it.
        text = printed(page)
        wanted = ["Zoë Marrow", NOTES, *ON_PAPER[game]]
        assert [each for each in wanted if squeezed(each) not in text] == [], game
        assert [each for each in ONLY_ON_SCREEN if squeezed(each) in text] == [], game


def test_each_games_blank_sheet_is_one_page_with_every_heading_and_room_to_write(page):
    page.emulate_media(color_scheme="dark")
    tap(open_app(page), "Menu", "Blank sheets to print")
    for title, headings in BLANK.items():
        tap(page, title)
        expect(page.locator(".paper h2")).to_have_text(title)
        for paper in ("A4", "Letter"):
            [sheet] = PdfReader(BytesIO(page.pdf(format=paper))).pages
            text = squeezed(sheet.extract_text())
            wanted = [title, "Name", "Notes", *headings]
            assert [each for each in wanted if squeezed(each) not in text] == [], (title, paper)
            assert "print" not in text
            assert "letter" not in text
            assert text.count("uses") == 10 * (title == "Meteor")  # One for each slot.
        heights = page.locator(".paper :is(.line, .columns i, .box > div)").evaluate_all(
            "(all) => all.map((each) => each.offsetHeight)"
        )
        assert len(heights) > 25
        assert min(heights) >= 7 * 96 / 25.4  # 7 mm, as on ruled paper.
