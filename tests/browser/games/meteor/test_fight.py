"""A Meteor fight from the pasted page to the loot, and the sheet on paper."""

from playwright.sync_api import expect

from browser.audits import axe_faults, load_axe
from browser.seats import SAMPLES, card, open_with
from browser.steps import control, expect_result, expect_track, out_of_reach, tap

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
DRONE = "## Drone\n2 HP, 1 Armor, 6 STR, 12 DEX, 8 WIL, cutters (d6+d6) or flamer (d8, _blast_)\n"


def with_drones(page, characters, drones):
    open_with(page, "table", dict.fromkeys(NAMES[:characters], SAMPLES["meteor"]))
    tap(page, "Add someone", "Paste stat blocks")
    page.get_by_role("textbox", name="Stat blocks").fill(DRONE * drones)
    expect(page.locator(".read li")).to_have_count(drones)
    tap(page, "Add to the table", "Physical dice")
    page.evaluate("scrollTo(0, 0)")


def test_six_characters_fight_eight_opponents_on_one_screen(page):
    with_drones(page, 6, 8)
    tap(page, "Start a fight", "Start without Saves", "Strike with Ada", "Join with Bo")
    # Anywhere on the card will do, even its minus.
    box = control(page, "Lower HP", card(page, "Drone 3")).bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".strike-bar")).to_contain_text("Drone 3: 61% death")
    edge = page.locator(".strike-bar").bounding_box()["x"]
    assert page.locator(".table").evaluate("cards => cards.getBoundingClientRect().right") <= edge
    assert not out_of_reach(page.locator(".card, .strike-bar button"))
    load_axe(page)
    assert not axe_faults(page)
    tap(page, "Roll the strike", 5, 3, 15)
    expect_result(page, "Drone 3 takes 4 and is dead.", "must make a Resolve Save")
    assert not out_of_reach(page.locator(".card, .everyone button, .dock button:visible"))
    tap(page, "Undo")
    expect_track(card(page, "Drone 3"), "HP", "2/2")
    tap(page, "Redo", "Morale due", "They stand firm")
    tap(page, "End fight", "End the fight", "Take a short rest")
    expect(page.locator(".card.foe")).to_have_count(7)


def test_a_blast_and_a_gift_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    with_drones(page, 2, 2)
    tap(page, "Strike with Drone 2", "flamer", "Target Ada", "Target Bo")
    assert not out_of_reach(page.locator(".strike-bar button"))
    tap(page, "Roll the strike", 3, 1)
    expect_result(page, "Ada takes 2.", "Bo takes no damage.")
    tap(page, "Add someone", "Paste stat blocks")
    page.keyboard.type("Rat: 1 HP, 2 STR, 3 DEX, 4 WIL")
    expect(page.get_by_role("textbox")).to_have_value("Rat: 1 HP, 2 STR, 3 DEX, 4 WIL")
    tap(page, "Cancel", "Gear", "Flares", "The stash")
    expect(page.locator(".stash")).to_contain_text("Flares 3 uses")


def test_print_has_whole_names_money_and_blank_skills_and_no_controls(page):
    name = "Portable oxygen recycler with two spare scrubber cartridges"
    sheet = {"items": [{"name": name}], "money": 85, "undefined_skills": 2}
    open_with(page, "character=Ada", {"Ada": ("meteor", sheet)})
    tap(page, "Portable")
    expect(control(page, "Move here: hands")).to_be_visible()
    page.emulate_media(media="print")
    printed = page.locator(".sheet").inner_text()
    assert all(text in printed for text in (name, "Money 85", "2 Undefined Skills"))
    assert "When you Panic: Fight, then Flight, then Freeze" in printed
    assert "move" not in printed.lower()
    assert page.locator(".slot.item .pick b").evaluate("b => b.scrollHeight <= b.clientHeight + 1")
