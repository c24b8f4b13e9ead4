"""An evening of Meteor on a tablet, and faults that players have met in similar tools."""

from playwright.sync_api import expect

from browser.seats import open_with
from browser.steps import control, expect_result, expect_track, fill, open_app, reload, tap


def add(page, name, *options):
    tap(page, "Add item")
    fill(page, Name=name)
    tap(page, *options, "Add")


def meteor(page, **sheet):
    return open_with(page, "character=Ada", {"Ada": ("meteor", sheet)})


def zone(page, name):
    return page.locator(".zones").get_by_role("group", name=name)


def test_a_whole_evening_with_physical_dice(page):
    open_app(page, "demo=meteor")
    tap(page, "Physical dice", "All characters", "New character: Meteor")
    fill(page, Name="Kit")
    tap(page, "Roll the numbers only", 4, 4, 4, 2, 2, 2, 3, 3, 3, 5)
    expect_result(page, "Body 12", "Resolve 6", "Training 9", "HP 5")

    add(page, "Rifle", "Hands", "Bulky:")
    add(page, "Rations")
    add(page, "Rope")
    tap(page, "More gear", "Install Augmentation")
    fill(page, Name="Lattice")
    tap(page, "Chargeable:", "Install", "Lattice", "Charge")
    expect_result(page, "Charged Lattice")
    expect(page.locator(".slot.fatigue")).to_have_count(1)

    tap(page, "Stress Save d4", 15, 3, "Stress Save d6", 20, 5, 4, 2)
    expect_result(page, "Resolve 3 → 0", "Panic: Flight")
    expect(page.locator(".banner.grave")).to_contain_text("for 2 more rounds")
    expect(page.locator(".banner.grave")).to_be_in_viewport(ratio=1)
    tap(page, "End round", "End round")
    expect_result(page, "The Panic is over")

    tap(page, *["Act despite Panic"] * 4)
    expect_track(page, "HP", "0/5")
    tap(page, "Deprived", "Pass a day", "Rations", "Night's rest", "Pass a day", "Rope")
    expect_result(page, "Dropped Rope")
    expect(page.locator(".slot.fatigue")).to_have_count(7)

    tap(page, "Take damage", "Take 4", 17)
    expect_result(page, "Body 12 → 8", "Critical Damage")
    tap(page, "Deprived", "Treat Body", "Treat 2", "Night's rest", 5)
    expect_result(page, "7 Fatigue cleared", "Resolve 0 → 5", "Body 10 → 11")
    expect(page.locator(".banner")).to_have_count(0)

    tap(page, "More actions", "Advance", "An Undefined Skill", 20, 1, 10, "Name a Skill")
    fill(page, Name="Hacking")
    tap(page, "Name it")
    reload(page)
    expect_track(page, "Body", "12/13")
    expect_track(page, "Training", "10/10")
    expect(page.locator(".skills")).to_contain_text("Hacking")


def test_a_character_rolled_by_the_app_is_pushed_into_panic_and_recovers(page):
    open_app(page)
    tap(page, "New character: Meteor", "Roll")
    expect(page.locator(".dock .die")).to_have_count(10)
    tap(page, "More actions", "Ability damage", "Resolve")
    fill(page, Another_amount=18)
    control(page, "Lose", page.locator("dialog .inline")).tap()
    expect_result(page, "Panic:")
    tap(page, "Stress Save d8")
    expect_result(page, "Stress Save failed", "no new Panic")
    tap(page, "Night's rest")
    expect(page.locator(".banner")).to_have_count(0)


def test_five_bulky_items_make_hp_0_with_the_reason_and_dropping_one_brings_it_back(page):
    meteor(page, hp=4, items=[{"name": f"Crate {n}", "bulky": True} for n in range(4)])
    add(page, "Engine", "Bulky:")
    expect_track(page, "HP", "0/4")
    expect(page.locator(".tile", has_text="HP")).to_contain_text("all ten slots are full")
    tap(page, "Engine", "Drop")
    expect_track(page, "HP", "4/4")


def test_of_two_items_named_flare_only_the_chosen_one_changes(page):
    meteor(page, items=[{"name": "Flare", "zone": "hands"}, {"name": "Flare"}])
    tap(page, "Flare", within=zone(page, "Backpack"))
    tap(page, "Edit Flare")
    fill(page, Name="Red flare", Uses=2, Notes="Damp")
    page.get_by_label("Damage die").select_option(label="d4")
    tap(page, "Save")
    tap(page, "Flare", "Drop")
    expect(page.locator(".slot.item")).to_have_text(["d4Red flare Damp2 uses"])
    expect(zone(page, "Backpack")).to_contain_text("Red flare")


def test_an_item_named_fatigue_survives_the_night_that_clears_real_fatigue(page):
    meteor(page)
    add(page, "Fatigue")
    tap(page, "More gear", "Add Fatigue", "Night's rest")
    expect(page.locator(".slot.fatigue")).to_have_count(0)
    expect(page.locator(".slot.item")).to_have_text(["Fatigue"])


def test_a_bulky_item_at_nine_of_ten_slots_is_refused_with_the_reason(page):
    meteor(page, items=[{"name": f"Tool {n}"} for n in range(9)])
    add(page, "Engine", "Bulky:")
    expect(page.get_by_role("alert")).to_contain_text("slot")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Engine")
    expect(page.locator(".slots .aside")).to_have_text("9 of 10")


def test_one_undo_takes_back_a_stress_save_and_the_panic_that_it_caused(page):
    meteor(page, resolve=2)
    tap(page, "Physical dice", "Stress Save d6", 20, 6, 1, 3)
    expect(page.locator(".banner.grave")).to_contain_text("Panic: Fight")
    tap(page, "Undo")
    expect_track(page, "Resolve", "2/2")
    expect(page.locator(".banner")).to_have_count(0)
    expect(page.locator(".log s")).to_contain_text("Stress Save failed")


def test_real_dice_are_asked_for_in_turn_with_only_the_faces_that_they_have(page):
    meteor(page, resolve=2)
    tap(page, "Physical dice", "Stress Save d4")
    for sides, face in [(20, 19), (4, 4), (6, 6), (3, 1)]:
        expect(page.get_by_role("dialog", name=f"Roll a d{sides}")).to_be_visible()
        expect(page.locator(".faces button")).to_have_text([str(n + 1) for n in range(sides)])
        assert control(page, face).bounding_box()["height"] >= 60
        tap(page, face)
    expect_result(page, "Panic: Freeze")
    expect(page.locator(".banner.grave")).to_contain_text("for 1 more round")
