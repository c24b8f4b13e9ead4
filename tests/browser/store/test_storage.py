"""Real localStorage: damaged, full, denied and shared between tabs."""

import json

from playwright.sync_api import expect

from browser.steps import (
    STORED,
    ZOE,
    add_item,
    cards,
    control,
    download,
    expect_value,
    go,
    open_app,
    reload,
    sees,
    store,
    stored,
    tap,
)

IPAD = (
    "Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1"
)
# The view goes in the same task, or the app could store it again before the rest is filled.
FILL = """() => {
    localStorage.removeItem("wherewithal:view");
    let text = localStorage.getItem("another project") ?? "";
    for (let size = 1 << 22; size; size >>= 1) {
        try {
            localStorage.setItem("another project", text + "x".repeat(size));
            text += "x".repeat(size);
        } catch {}
    }
}"""
DENY = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError"); },
});"""
COUNT_REQUESTS = """
window.asked = 0;
navigator.storage.persist = async () => Boolean(asked++);
"""
# Refuses until the page has been touched again, as Safari does.
FAKE_WAKE_LOCK = """
window.locks = [];
window.refusals = 1;
navigator.wakeLock.request = async () => {
    if (refusals && refusals--) throw new DOMException("No", "NotAllowedError");
    locks.push({ released: false, async release() { this.released = true; } });
    return locks.at(-1);
};
"""


def write_notes(page, text):
    tap(page, "Edit Notes")
    page.locator("dialog textarea").fill(text)
    tap(page, "Done")


def record_of(page):
    [text] = [text for key, text in stored(page).items() if ":record:" in key]
    return json.loads(text)["value"]


def test_one_record_cut_short_harms_no_other_and_its_text_can_be_downloaded(page):
    cut = STORED[f"wherewithal:record:{ZOE}"][:200]
    store(page, {**STORED, f"wherewithal:record:{ZOE}": cut})
    open_app(page)
    expect(cards(page)).to_have_count(3)
    sees(page, "is back at the last good state")
    assert download(page, "Download its text").decode() == cut
    tap(page, "Discard its text")
    expect(page.locator(".banner")).to_have_count(0)
    go(page, f"character={ZOE}")
    expect_value(page, "Body", "11/14")


def test_when_storage_is_full_the_last_save_is_intact_and_play_and_export_go_on(page):
    open_app(page, "#demo=meteor")
    tap(page, "Lower HP", "Body Save", "Body Save")
    write_notes(page, "n" * 1_000)
    page.evaluate(FILL)
    write_notes(page, "m" * 19_000)
    tap(page, "Lower HP")
    expect_value(page, "HP", "2/4")
    sees(page, "storage is full")
    assert (record_of(page)["notes"], record_of(page)["sheets"]["meteor"]["hp"]) == ("n" * 1_000, 3)
    [exported] = json.loads(download(page, "Download a backup"))["records"]
    assert exported["value"]["notes"] == "m" * 19_000

    page.evaluate("localStorage.removeItem('another project')")
    tap(page, "Lower HP")
    expect(page.get_by_text("Not saved")).to_have_count(0)
    assert (record_of(page)["notes"][0], record_of(page)["sheets"]["meteor"]["hp"]) == ("m", 1)


def test_when_storage_is_denied_the_app_says_so_plays_and_exports(page):
    page.add_init_script(DENY)
    open_app(page, "#demo=meteor")
    sees(page, "does not let the app store anything")
    tap(page, "Lower HP", "Lower Body", "Undo")
    [exported] = json.loads(download(page, "Download a backup"))["records"]
    assert exported["value"]["sheets"]["meteor"]["hp"] == 3


def test_undo_survives_a_reload_and_the_first_save_asks_for_persistent_storage(page):
    page.add_init_script(COUNT_REQUESTS)
    open_app(page, "#demo=meteor")
    assert page.evaluate("asked") == 0
    tap(page, "Lower HP", "Lower HP", "Lower HP", "Undo")
    assert page.evaluate("asked") == 1
    reload(page)
    tap(page, "Redo")
    expect_value(page, "HP", "1/4")
    tap(page, "Undo")
    expect_value(page, "HP", "4/4")


def test_a_stale_tab_adds_an_item_after_another_lost_hp_and_both_changes_survive(page, context):
    stale = context.new_page()
    # A tab that was frozen in the background hears no events.
    stale.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    for tab in (page, stale):
        open_app(tab, "#demo=meteor")
    tap(page, "Lower HP", "Lower HP")
    stale.wait_for_function("() => Object.values(localStorage).join().includes('HP 4 → 2')")
    expect_value(stale, "HP", "4/4")
    add_item(stale, "Rope")
    for tab in (page, stale):
        expect_value(tab, "HP", "2/4")
        sees(tab, "Rope")

    go(stale, "demo=meat-space")
    tap(stale, "Lower Strain")
    tap(page, "Lower HP")
    expect_value(stale, "Strain", "10/11")
    go(stale, "")
    expect(cards(stale)).to_have_text(["Ines Okoro", "Dez Marrow"])


def test_an_open_dialog_and_undo_both_respect_the_other_tabs_change(page, context):
    other = context.new_page()
    for tab in (page, other):
        open_app(tab, "#demo=meteor")
    tap(page, "Menu", "Edit the sheet")
    page.locator("dialog [name='values.armor']").fill("3")
    tap(other, "Lower HP")
    expect(page.locator("dialog [name='values.hp']")).to_have_value("3")
    tap(page, "Save")
    sees(other, "Armor 3")
    expect_value(other, "HP", "3/4")

    expect(other.locator(".log li")).to_have_count(2)
    tap(other, "Undo")
    sees(other, "made in another tab")
    assert record_of(other)["sheets"]["meteor"]["armor"] == 3
    tap(other, "Take it back anyway")
    sees(page, "Armor 1")
    expect_value(page, "HP", "3/4")

    tap(page, "Edit Notes")
    page.locator("dialog textarea").fill("Half a thought")
    expect(other.locator(".notes")).to_contain_text("Half a thought")
    write_notes(other, "Half a thought, and more")
    expect(page.locator("dialog textarea")).to_have_value("Half a thought, and more")


def test_an_ipad_is_told_to_install_and_back_up_until_the_player_has_got_it(new_context):
    page = open_app(new_context(user_agent=IPAD).new_page())
    sees(page, "Add Wherewithal to your Home Screen")
    tap(page, "Got it")
    open_app(page)
    expect(page.get_by_text("Add Wherewithal")).to_have_count(0)


def test_the_installed_app_is_not_told_to_install(new_context):
    page = new_context(user_agent=IPAD).new_page()
    page.add_init_script("navigator.standalone = true")
    expect(open_app(page).get_by_text("Add Wherewithal")).to_have_count(0)


def test_the_screen_is_kept_awake_despite_a_refusal_and_a_release_until_switched_off(page):
    def expect_released(*states):
        page.wait_for_function(
            "(states) => `${locks.map((lock) => lock.released)}` === `${states}`", arg=states
        )

    page.add_init_script(FAKE_WAKE_LOCK)
    tap(open_app(page), "Menu", "Keep the screen awake")
    page.wait_for_function("() => !refusals")
    tap(page, "Close", "Menu")
    expect_released(False)
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    expect_released(True, False)
    tap(page, "Keep the screen awake")
    expect_released(True, True)
    expect(control(page, "Keep the screen awake")).not_to_be_checked()
