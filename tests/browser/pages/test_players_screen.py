"""The players' screen in a second window, and the table's toolbar on a phone."""

from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe, phone_faults
from browser.steps import LANDSCAPE, PHONE, open_app, out_of_reach, store, tap, wait_until_ready
from driver import with_characters
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.clock import Clock
from wherewithal.engine.table_commands import book_play, conditions, roster, seats
from wherewithal.games import meteor, rules
from wherewithal.games.meteor import party
from wherewithal.ui.kit.taps import do

RAIDER = Character(
    "Raider",
    {"meteor": {"opponent": True, "hp": 4, "attacks": [{"name": "hook", "dice": [8]}]}},
    "Critical Damage: drags the target into the vents.",
)
TOPS = "(buttons) => buttons.map((each) => Math.round(each.getBoundingClientRect().top))"


def open_fight(page):
    sample = ("meteor", rules("meteor").sample)
    table = with_characters("table", **dict.fromkeys(["Ada", "Bo", "Cy", "Di"], sample))
    table.tap(
        do(roster.add_opponents, (RAIDER,), 4),
        do(seats.change_sides, "foe-4"),
        do(conditions.mark_condition, "Bo", "Poisoned"),
        do(book_play.show_clock, "air", Clock("The air runs out", 6)),
        do(book_play.show_passage, "The hatch groans open. Frost drifts out of the dark."),
        do(party.start_fight, ()),
    )
    store(page, table.tap(do(meteor.adjust, "hp", -1), who="foe-1").store.texts)
    return open_app(page, "table")


def test_a_second_window_follows_the_table_and_passes_the_audits(page):
    with open_fight(page).context.expect_page() as opened:
        tap(page, "More for everyone", "Players' screen in a new window")
    screen = opened.value
    wait_until_ready(screen)
    screen.set_viewport_size(LANDSCAPE)
    tap(page, "Close", "Physical dice", "Options for Ada", "Body Save", 17)
    expect(screen.locator(".result")).to_contain_text("Body Save failed")
    assert not out_of_reach(screen.locator(".person, .shown-clocks li"))
    load_axe(screen)
    assert not axe_faults(screen) + layout_faults(screen) + phone_faults(screen)


def test_the_toolbar_is_one_row_on_a_phone(page):
    open_fight(page).set_viewport_size(PHONE)
    buttons = page.locator(".everyone .row button")
    assert len(set(buttons.evaluate_all(TOPS))) == 1
    tap(page, "End fight", "End the fight")
    assert len(set(buttons.evaluate_all(TOPS))) == 1
