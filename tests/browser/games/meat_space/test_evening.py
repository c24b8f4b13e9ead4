"""An evening of Meat Space for three, on a tablet with no network."""

from playwright.sync_api import expect

from browser.seats import card
from browser.steps import (
    expect_result,
    expect_track,
    fill,
    open_app,
    reload,
    tap,
)


def perform(page, name, ability, *faces):
    tap(page, "Perform…", within=card(page, name))
    tap(page, ability, *faces)


def test_three_rounds_for_a_party_of_three_offline(new_context):
    context = new_context(service_workers="allow")
    page = open_app(context.new_page())
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    context.set_offline(True)
    reload(page)
    for name, strain in [("Ash", 12), ("Bex", 10), ("Cob", 5)]:
        tap(page, "New character: Meat Space")
        fill(page, Name=name, Strain=strain)
        tap(page, "Create", "All characters")
    tap(page, "The GM's table", "Seat a character", "Ash", "Bex", "Cob", "Close", "Physical dice")

    tap(page, "Next Turn")
    expect(page.locator(".turn-order")).to_contain_text("Turn: Ash. Next: Bex › Cob")
    tap(page, "Ash", "Move", "Move", 2, "Move", 3)
    expect_result(page, "the upgraded d6 costs 3", "Strain 10 → 7")
    tap(page, "The GM's table", "Next Turn")
    perform(page, "Ash", "Combat")
    perform(page, "Ash", "Combat", 1)
    expect_result(page, "Ash: Exhaustion", "the upgraded d6 costs 1")
    tap(page, "Next Turn")
    perform(page, "Cob", "Move")

    tap(page, "Next Turn")
    expect(card(page, "Ash")).to_contain_text("Exhaustion d4")
    tap(page, "Next Turn", "Next Turn", "Undo")
    expect(page.locator(".turn-order")).to_contain_text("Turn: Bex.")
    perform(page, "Bex", "Combat")
    perform(page, "Bex", "Combat", 4)
    tap(page, "That caused Flight")
    expect_result(page, "Combat does not resolve", "The loss caused Flight")
    expect(card(page, "Bex").locator(".flags")).to_have_text("Flight")

    tap(page, *["Next Turn"] * 4, "Cob", "Combat", "Combat", 3)
    expect(page.locator(".ability.exhausts")).to_contain_text("83% Downed")
    tap(page, "Combat", 6)
    expect_result(page, "does not resolve", "Downed")
    expect(page.locator(".banner.grave")).to_contain_text("No Ability can be performed")
    tap(page, "The GM's table")
    reload(page)
    for name, strain in [("Ash", "6/12"), ("Bex", "6/10"), ("Cob", "0/5")]:
        expect_track(card(page, name), "Strain", strain)


def test_flight_can_be_added_after_a_roll_in_the_tray(page):
    open_app(page, "demo=meat-space")
    tap(page, "Take cover", "Dice tray", "Roll d20", "Close")
    expect_result(page, "Before that: Exhaustion")
    tap(page, "That caused Flight")
    expect_result(page, "The loss caused Flight")


def test_one_undo_after_exhaustion_restores_the_strain_and_the_size_of_the_die(page):
    open_app(page, "demo=meat-space")
    tap(page, "Physical dice", "Take cover", 1, "Take cover", 5, "That caused Trauma")
    expect(page.locator("[aria-current=step]")).to_contain_text("d8")
    tap(page, "Undo")
    expect(page.locator(".banner")).to_have_count(0)
    expect_track(page, "Strain", "5/11")
    tap(page, "Undo")
    expect(page.locator("[aria-current=step]")).to_contain_text("d6")
    expect_track(page, "Strain", "10/11")
    expect(page.locator(".banner")).to_have_count(0)
