"""What every character's page does, whatever the game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.seats import open_with
from browser.steps import (
    LANDSCAPE,
    PHONE,
    PORTRAIT,
    control,
    expect_result,
    expect_track,
    fill,
    go,
    open_app,
    out_of_reach,
    reload,
    tap,
)

# For each game, a roll, and the controls that are used every minute.
USUAL = {
    "meteor": ("Body Save", ".tile button, .stress-dice button, .slot, .slots > .row button"),
    "kodranni": ("Roll", ".foundation, .skill, .option button, .exertion .stepper"),
    "meat-space": ("Take cover", ".ability > button, .gauge, .exhaustion .row button"),
}


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_newcomer_rolls_in_two_taps_and_finds_the_sample_saved(page):
    open_app(page)
    tap(page, "Try Meteor", "Body Save")
    expect_result(page, "Body Save", "Body 12")
    tap(page, "All characters")
    expect(page.locator(".saved")).to_contain_text("Ines Okoro")
    assert page.request.get(control(page, "Licences").evaluate("(link) => link.href")).ok


def test_a_character_is_made_renamed_duplicated_deleted_and_restored(page):
    open_app(page)
    tap(page, "New character: Meteor")
    fill(page, Name="Kit", Body=14)
    tap(page, "Use these values", "Menu", "Rename")
    fill(page, Name="Kit Varga")
    tap(page, "Save", "Menu", "More…", "Duplicate")
    expect(heading(page)).to_have_text("Kit Varga (copy)")
    expect_track(page, "Body", "14/14")
    tap(page, "Menu", "Delete")
    expect(page.locator(".saved li")).to_have_count(1)
    expect_result(page, "is deleted")
    reload(page)
    tap(page, "Restore Kit Varga (copy)")
    expect(page.locator(".saved li")).to_have_count(2)


def test_a_second_games_sheet_shares_the_log_and_undo_and_is_found_as_it_was_left(page):
    open_app(page, "demo=meteor")
    tap(page, "Lower HP", "Menu", "More…", "Add a Meat Space sheet", "Lower Strain")
    reload(page)
    expect_track(page, "Strain", "9/10")
    tap(page, "Meteor", "Undo")
    expect_track(page, "HP", "3/4")
    tap(page, "Meat Space")
    expect_track(page, "Strain", "10/10")
    tap(page, "Redo")
    expect_track(page, "Strain", "9/10")


def test_the_usual_controls_fit_a_tablet_and_the_result_shows_at_every_size(page):
    open_app(page)
    for game, (roll, usual) in USUAL.items():
        go(page, f"demo={game}")
        for size in (LANDSCAPE, PORTRAIT, PHONE, {"width": 590, "height": 410}):
            page.set_viewport_size(size)
            page.evaluate("scrollTo(0, 0)")
            tap(page, roll)
            expect(page.locator(".dock h2")).to_be_in_viewport(ratio=1)
            if size in (LANDSCAPE, PORTRAIT):
                assert not out_of_reach(page.locator(usual))
            tap(page, "Undo")


def test_a_banner_moves_no_control_on_the_sheet(page):
    open_with(page, "character=Ada", {"Ada": ("meteor", {"resolve": 1})})
    for size in (LANDSCAPE, PORTRAIT, PHONE):
        page.set_viewport_size(size)
        where = control(page, "Stress Save d6").bounding_box()
        tap(page, "Lower Resolve")
        expect(page.locator(".banner.grave")).to_be_in_viewport(ratio=1)
        assert control(page, "Stress Save d6").bounding_box() == where
        tap(page, "Undo")


@pytest.mark.parametrize(("gap", "hp"), [(0.1, "3/3"), (0.5, "2/3")])
def test_a_double_tap_does_not_press_what_its_first_half_uncovered(page, gap, hp):
    open_with(page, "character=Ada", {"Ada": ("meteor", {})})
    # Both taps claim the same spot, and carry their own times.
    page.evaluate(
        """(gap) => ["Take damage", "1"].forEach((text, index) => {
          const buttons = [...document.querySelectorAll("button")];
          const click = new MouseEvent("click", { bubbles: true, detail: 1 });
          const value = performance.now() + index * gap * 1000;
          Object.defineProperty(click, "timeStamp", { value });
          buttons.find((button) => button.textContent === text).dispatchEvent(click);
        })""",
        gap,
    )
    expect(page.locator('[aria-label="HP"] .value')).to_have_text(hp)


def test_a_double_tap_does_not_press_a_button_that_took_long_to_appear(page):
    tap(open_with(page, "table", {"Ada": ("meat-space", {})}), "Start a fight")
    # The first tap is a second old when its result is drawn, and the other follows at once.
    page.evaluate(
        """() => [["End fight", -1000], ["Start a fight", 120]].forEach(([text, offset]) => {
          const buttons = [...document.querySelectorAll("button")];
          const click = new MouseEvent("click", { bubbles: true, detail: 1 });
          Object.defineProperty(click, "timeStamp", { value: performance.now() + offset });
          buttons.find((button) => button.textContent === text).dispatchEvent(click);
        })"""
    )
    expect(control(page, "Start a fight")).to_be_visible()


def test_a_dialog_wears_its_games_skin(page):
    open_app(page, "demo=meteor")
    accent = "(element) => getComputedStyle(element).getPropertyValue('--fill')"
    tap(page, "Physical dice")
    for opener in ("Take damage", "Body Save"):
        tap(page, opener)
        assert page.locator("dialog").evaluate(accent) == page.locator(".page").evaluate(accent)
        tap(page, "Close")


def test_an_unexpected_error_shows_a_message_and_leaves_the_character_intact(page):
    open_app(page, "demo=meteor")
    tap(page, "Lower HP")
    control(page, "Body Save").evaluate(
        """(button) => button.dataset.do = '{"call":"ui.kit.taps:unheard_of"}'"""
    )
    tap(page, "Body Save")
    expect_result(page, "Something went wrong", "Your character is safe")
    tap(page, "Lower HP")
    reload(page)
    expect_track(page, "HP", "2/4")


def test_the_tray_reads_notation_as_it_is_typed_and_draws_every_die(page):
    open_app(page)
    tap(page, "Dice tray")
    box = page.get_by_label("Dice notation")
    box.press_sequentially("4d6kh3")
    expect(page.locator(".reading")).to_contain_text("highest")
    expect(page.locator("dialog .chart")).to_be_visible()
    box.press("Enter")
    expect(page.locator(".thrown .die")).to_have_count(4)
    box.fill("99d100kh50")
    expect(page.locator("dialog")).to_contain_text("would take too long")
    box.press("Enter")
    expect(page.locator(".thrown .die")).to_have_count(99)
    tap(page, "4d6kh3")
    expect(page.locator(".thrown .die")).to_have_count(4)
    box.fill("d0")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("side")


def test_a_result_copies_for_chat_and_the_log_downloads_as_markdown(new_context):
    page = open_app(new_context(permissions=["clipboard-read", "clipboard-write"]).new_page())
    tap(page, "Try Meteor", "Physical dice", "Body Save", 7, "Copy for chat")
    line = "Ines Okoro: Body Save passed. 7 is at or under Body 12. (d20: 7)"
    with page.expect_download() as download:
        tap(page, "Whole log", "Export as Markdown")
    assert "**Body Save passed.** 7 is" in Path(download.value.path()).read_text(encoding="utf-8")
    assert page.evaluate("navigator.clipboard.readText()") == line


def test_back_closes_a_dialog_and_then_leaves_the_page(page):
    open_app(page)
    tap(page, "Try Meteor", "Take damage")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(heading(page)).to_have_text("Ines Okoro")
    tap(page, "Take damage", "Take 2", "Menu", "Close")
    page.go_back()
    expect(heading(page)).to_have_text("Wherewithal")
    page.go_forward()
    expect_track(page, "HP", "3/4")
