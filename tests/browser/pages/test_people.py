"""Emblems arrive late and move nothing, and a full table of all three games fits the tablet."""

from playwright.sync_api import expect

from browser.seats import SAMPLES
from browser.steps import expect_result, go, open_app, out_of_reach, tap
from driver import seated
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands.roster import add_opponents
from wherewithal.ui.kit.taps import do

BOXES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
IS_DRAWN = """() => getComputedStyle(document.querySelector(".top .emblem"))
  .backgroundImage.includes("image/svg+xml")"""
FOES = {
    "Raider": ("meteor", {"opponent": True, "hp": 4, "hp_max": 4}),
    "Wolf": ("kodranni", {"opponent": {}}),
    "Guard": ("meat-space", {**SAMPLES["meat-space"][1], "opponent": True}),
}


def test_a_sheet_starts_without_the_drawings_and_nothing_moves_when_they_come(page):
    held = []

    def hold(route):
        held.append(route)

    page.route("**/emblems-*.css", hold)
    with page.expect_request("**/emblems-*.css"):
        page.goto("./#demo=meat-space", wait_until="commit")
    expect(page.locator("html")).to_have_attribute("data-state", "ready", timeout=60_000)
    page.evaluate("document.fonts.ready")
    before = page.locator(".top *").evaluate_all(BOXES)
    assert not page.evaluate(IS_DRAWN)
    held[0].continue_()
    page.wait_for_function(IS_DRAWN)
    assert page.locator(".top *").evaluate_all(BOXES) == before

    tap(page, "Emblem and colour", "Raven", "Violet", "Save")
    expect(page.locator(".top .emblem")).to_have_attribute("data-emblem", "raven")
    expect(page.locator(".top .emblem")).to_have_attribute("data-colour", "violet")


def test_six_characters_and_eight_opponents_of_three_games_fit_with_the_result(page):
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
    sheets = zip(names, [*SAMPLES.values()] * 2, strict=True)
    table = seated("table", {name: Character(name, dict([sheet])) for name, sheet in sheets})
    foes = [Character(name, dict([sheet])) for name, sheet in FOES.items()]
    table.tap(do(add_opponents, tuple(foes * 3)[:8]))
    open_app(page, "nowhere")
    page.evaluate("(texts) => void Object.assign(localStorage, texts)", table.store.texts)
    go(page, "table")
    tap(page, "Short rest")
    expect_result(page, "Short rest")
    expect(page.locator(".card")).to_have_count(14)
    assert not out_of_reach(page.locator(".card, .everyone .row button"))
