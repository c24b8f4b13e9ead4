"""An evening of Kodranni on a phone, and then a Tide on the tablet."""

import pytest
from playwright.sync_api import expect

from browser.seats import SAMPLES, card, open_with
from browser.steps import PHONE, control, expect_result, fill, open_app, out_of_reach, reload, tap


@pytest.fixture
def phone(new_context):
    return new_context(viewport=PHONE, is_mobile=True).new_page()


def make_ylva(page):
    tap(page, "New character: Kodranni")
    fill(page, Name="Ylva")
    tap(page, "Make one step by step", "Physical dice")
    tap(page, "Roll the Birth Omen", 3, "Roll the Guiding Hand", 2)
    expect(page.locator(".budgets")).to_have_text("6 Foundation points14 Skill points")
    tap(page, "Raise Perception", "Raise Perception", "Raise Resolve", "Add a Skill")
    page.get_by_role("searchbox").fill("scout")
    expect(page.locator(".found button")).to_have_text(["Scouting"])
    tap(page, "Scouting", "Close", "Spend a Word", "A positive Trait,")
    fill(page, Positive_Trait="Keen-eyed")
    tap(page, "Spend the Word", "Declare an Echo")
    fill(page, Title="Find my brother")
    tap(page, "2", "Declare")
    reload(page)
    expect(page.locator(".budgets")).to_have_text("2 Foundation points10 Skill points")
    tap(page, "Finish")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ylva")


def test_a_whole_evening_on_a_phone(phone):
    page = open_app(phone)
    make_ylva(page)
    tap(page, "Scouting", "Roll with Exertion", 8, 8, 8, 8, 1, 7)
    expect_result(page, "4 Marks", "Perception 3 + Scouting 1 + Exertion 1 = 5d8", "positive")

    tap(page, "Echo: Find my brother", "Roll with 2 Exertion", 1, 1, 1, 1, 1, 5, 2)
    tap(page, "Opponent's Marks", "12 Marks")
    expect_result(page, "1 Mark against 12: lost by 11", "invoking “Find my brother”")
    tap(page, "Roll with Exertion", 1, 1, 1, 1, 1, 2)
    expect_result(page, "The pool is empty")
    tap(page, "Opponent's Marks", "9 Marks")
    expect(control(page, "Scouting")).to_have_text("Scouting 2 Practice 2/36")
    expect(page.locator(".sum")).to_contain_text("empty pool 2 = 3d8")

    tap(page, "Take Harm…", "Bleeding +9")
    expect(page.locator(".banner.grave")).to_contain_text("Dying")
    expect(page.locator(".banner.grave")).to_be_in_viewport(ratio=1)
    expect(control(page, "Roll")).to_be_disabled()
    tap(page, "Stabilise", "Raise days of food", "Lower days of food", "Rest", "Long")
    expect(page.get_by_label("Exertion awarded", exact=True)).to_have_value("1")
    tap(page, "Rest")
    expect_result(page, "long rest 2 − no food or water 1", "Exertion 0 → 1")

    tap(page, "Rest")
    fill(page, Exertion_awarded=3)
    tap(page, "Rest")
    expect_result(page, "The Storyteller awards 3", "Exertion 1 → 4")


def test_on_a_phone_a_roll_is_picked_made_and_read_with_no_scrolling(phone):
    page = open_app(phone, "demo=kodranni")
    expect(page.locator(".chart")).to_have_count(2)
    where = control(page, "Roll with Exertion").bounding_box()
    for name in ("Strength", "Animal Handling", "d12", "Roll with Exertion"):
        # Where it stands: `tap` would scroll to it.
        box = control(page, name).bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect_result(page, "Strength 2 + Animal Handling 2 + Exertion 1 = 5d12")
    assert not out_of_reach(page.locator(".foundation, .skill, .pool .row button, .option button"))
    assert control(page, "Roll with Exertion").bounding_box() == where
    tap(page, "Echo: Keep the ford open", "Roll with 2 Exertion", "Opponent's Marks", "9 Marks")
    expect_result(page, "lost by")
    page.evaluate("scrollTo(0, 0)")
    assert not out_of_reach(page.locator(".foundation, .option button"))


def test_a_tide_for_four_runs_to_a_rout_on_the_tablet(page):
    open_with(page, "table", dict.fromkeys(["Ase", "Bo", "Cai", "Dag"], SAMPLES["kodranni"]))
    tap(page, "Physical dice", "Add someone", "Add an opponent")
    fill(page, Name="Raiders", Dice=2)
    tap(page, "Save", "Add a scene Omen")
    fill(page, Face=4, Meaning="The ice cracks")
    tap(page, "Save", "Start a Tide")
    fill(page, Weight_of_A=4, Weight_of_B=6)
    tap(page, "Start")

    for name, faces, said in [
        ("Ase", (8, 8, 4, 1, 1, 2), ["Ase wins by 2", "The ice cracks", "Tide 4 → 6"]),
        ("Bo", (1, 1, 1, 8, 1, 2), ["Raiders wins by 1", "Omen 1: 1 step", "Tide 6 → 4"]),
        ("Cai", (8, 8, 20, 1, 1, 2), ["Tide 4 → 7"]),
        ("Dag", (8, 8, 2, 1, 1, 2), ["Tide 7 → 9", "Rout: The enemy"]),
    ]:
        tap(page, "Opposed roll")
        page.get_by_label("Who").first.select_option(label=name)
        expect(page.locator("dialog .odds")).to_contain_text("wins 31%, ties 38%, loses 31%")
        tap(page, "Roll both", *faces)
        expect_result(page, *said)
        assert not out_of_reach(page.locator(".tide-bar, .card"))

    tap(page, "Bleeding +2 for Raiders")
    expect(card(page, "Raiders")).to_contain_text("Bleeding 2")
    reload(page)
    expect(page.locator(".tide")).to_contain_text("Rout: The enemy")
    tap(page, "Undo", "Undo")
    expect(page.locator(".tide .marker")).to_have_text("7")
