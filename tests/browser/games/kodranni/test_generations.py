"""A Kodranni table from its Weighing, through a death and a time leap, to an heir."""

from playwright.sync_api import expect

from browser.audits import axe_faults, load_axe
from browser.seats import card
from browser.steps import control, expect_result, fill, open_app, reload, tap


def begin(page, *names):
    page.get_by_label("Their names").fill("\n".join(names))
    tap(page, "Begin the Weighing")


def weigh_in_private(page, name, skill):
    tap(page, f"Open {name}", "Add a Skill", skill, "Close", f"Raise {skill}")
    tap(page, "Roll the Birth Omen", 1, "Roll the Guiding Hand", 1, "The GM's table")


def finish(page, echo, axis):
    tap(page, "Declare an Echo")
    fill(page, Title=echo)
    tap(page, "Declare", "Choose a place,", axis, "Save", "Finish", "The GM's table")


def test_from_the_weighing_through_a_death_and_a_time_leap_to_an_heir(page):
    load_axe(open_app(page, "table"))
    tap(page, "Physical dice", "Begin a Kodranni Weighing")
    begin(page, "Ase", "Bo")
    weigh_in_private(page, "Ase", "Healing")
    weigh_in_private(page, "Bo", "Archery")

    tap(page, "Accept a claim about Bo", "Starting Harm")
    page.get_by_label("Track").select_option(label="Fever")
    fill(page, Points=2)
    tap(page, "Accept")
    expect_result(page, "Ase’s claim about Bo is accepted", "2 Harm on Fever", "Words: 0 → 1")
    assert not axe_faults(page)

    reload(page)
    load_axe(page)
    tap(page, "Open Ase", "Next: the Wanting")
    expect(control(page, "Spend a Word")).to_be_focused()
    tap(page, "Spend a Word")
    page.get_by_label("Foundation", exact=True).select_option(label="Resolve")
    tap(page, "Spend the Word")
    finish(page, "Tend the sick", "Faith")
    tap(page, "Open Bo")
    finish(page, "Hold the ford", "Arms")

    tap(page, "Table")
    tap(page, "Harm", within=card(page, "Bo"))
    tap(page, "Raise Fever", "Close", "Tend", "Roll to stabilise", 1, 2, 3, 4, 9)
    expect_result(page, "Ase cannot stabilise Bo", "Resolve 2 + Healing 2 = 4d8", "Still Dying")
    tap(page, "Lower Exertion", "Lower Exertion", within=card(page, "Bo"))
    expect(card(page, "Bo").locator("[data-warning]")).to_have_attribute("title", "Kills")
    tap(page, "Lower Exertion", within=card(page, "Bo"))
    expect_result(page, "this is death")

    tap(page, "Lower Exertion", within=card(page, "Ase"))
    tap(page, "More for everyone", "Party rest", "Long")
    assert not axe_faults(page)
    page.keyboard.press("Enter")
    expect_result(page, "The party takes a long rest", "Ase: Long rest: +1 Exertion")
    tap(page, "More for everyone", "Time leap")
    expect(page.locator(".at-risk")).to_have_text(["AseHealing 2 Practice 2/72"])
    tap(page, "Roll the leap", 12)
    expect_result(page, "Time wears down Healing", "Healing 2 → 1")

    tap(page, "Weighing", "Make new characters")
    begin(page, "Bodil")
    tap(page, "Open Bodil", "Roll the Birth Omen", 9, "Roll the Guiding Hand", 9)
    finish(page, "Be more than his daughter", "Blood")
    tap(page, "Community", "Claim a Legacy of Bo")
    page.locator("dialog select").first.select_option(label="Bodil")
    tap(page, "Claim")
    expect(page.locator(".drawing")).to_contain_text("Bodil")
    tap(page, "Table", "Bodil")
    expect(page.locator(".echoes")).to_contain_text("Hold the ford")
    tap(page, "Read in private")
    assert "Began as an Outcast on Blood." in page.locator("dialog textarea").input_value()
