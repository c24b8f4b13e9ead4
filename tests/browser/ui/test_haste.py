"""A hurried player: text half typed, double taps, and two tabs in the same millisecond."""

import json
from operator import eq
from threading import Barrier

import pytest
from playwright.sync_api import expect

from browser.steps import control, expect_value, go, open_app, store, stored, tap
from wherewithal.site import SiteHandler
from wherewithal.store.storage import RECORD

TEXT = "Half a thought"
ADD_STYLE = """(css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}"""


def keep(page, **characters):
    """Store a character under each name, given as a game and a sheet."""
    values = {name: {"name": name, "sheets": dict([each])} for name, each in characters.items()}
    record = {"format": 2, "changed": 1}
    store(page, {RECORD + n: json.dumps({**record, "value": each}) for n, each in values.items()})


def sheet(page, name):
    record = json.loads(page.evaluate("(key) => localStorage[key]", RECORD + name))
    return next(iter(record["value"]["sheets"].values()))


def test_typed_text_survives_escape_back_a_reload_and_a_closed_tab(page, context):
    def still_there(tab):
        expect(tab.locator("dialog")).to_have_count(0)
        tap(tab, "Edit Notes")
        expect(tab.locator("dialog textarea")).to_have_value(TEXT)

    keep(page, Ada=("meteor", {}))
    tap(open_app(page, "character=Ada"), "Edit Notes")
    page.locator("dialog textarea").press_sequentially(TEXT)
    page.keyboard.press("Escape")
    still_there(page)
    page.go_back()
    still_there(page)
    still_there(open_app(page, "character=Ada"))
    page.close()
    still_there(page := open_app(context.new_page(), "character=Ada"))
    tap(page, "Done")
    expect(page.locator(".notes .prose")).to_have_text(TEXT)
    tap(page, "Undo")
    expect(page.locator(".notes .prose")).to_have_count(0)


def test_an_input_methods_own_enter_does_not_submit(page, context):
    tap(open_app(page, "demo=meteor"), "Add item")
    name, keys = page.locator("dialog").get_by_label("Name"), context.new_cdp_session(page)
    name.focus()
    keys.send("Input.imeSetComposition", {"text": "なわ", "selectionStart": 2, "selectionEnd": 2})
    keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "keyCode": 229})
    keys.send("Input.insertText", {"text": "縄"})
    expect(name).to_have_value("縄")
    page.keyboard.press("Enter")
    expect(page.locator(".result")).to_contain_text("Picked up 縄")


def taps_apart(page, name, seconds, times=2):
    """Touches on one spot, stamped as the screen would stamp them, however busy the page is."""
    target = control(page, name)
    # A notice may cover the foot of the screen.
    target.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    box, screen = target.bounding_box(), page.context.new_cdp_session(page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    # Ahead of any earlier touch, so that the first of these is a tap of its own.
    taps_apart.clock = max(taps_apart.clock + 1, page.evaluate("Date.now()") / 1000 + 1)
    for _ in range(times):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": taps_apart.clock}
            screen.send("Input.dispatchTouchEvent", event)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        taps_apart.clock += seconds


taps_apart.clock = 0


def test_a_double_tap_counts_once_and_a_repeat_or_a_stepper_every_time(page):
    keep(page, Ada=("meat-space", {"strain": 90}))
    open_app(page, "character=Ada")
    taps_apart(page, "Move", 0.12)
    expect(page.locator(".log li")).to_have_count(1)
    assert sheet(page, "Ada")["performed"] == ["Move"]
    taps_apart(page, "Lower Strain", 0.08, times=5)
    expect_value(page, "Strain", "85/90")
    taps_apart(page, "Strain −3", 0.12)
    expect_value(page, "Strain", "79/90")
    taps_apart(page, "Move", 0.5)
    expect(page.locator(".log li", has_text="Move")).to_have_count(3)

    tap(page, "Physical dice", "Move")
    taps_apart(page, 3, 0.12)
    expect(page.locator(".log li")).to_have_count(7)
    expect(page.locator("dialog")).to_have_count(0)


def test_a_double_tap_erases_one_character_only(page):
    keep(page, **dict.fromkeys(("Ada", "Bo"), ("meteor", {})))
    open_app(page)
    for name in ("Ada", "Bo"):
        go(page, f"character={name}")
        tap(page, "Menu", "Delete")
    taps_apart(page, "Erase for good:", 0.12)
    expect(page.get_by_role("button", name="Erase for good:")).to_have_count(1)
    assert sum(key.startswith(RECORD) for key in stored(page)) == 1


def test_number_keys_press_the_pad_for_physical_dice(page):
    tap(open_app(page, "demo=meteor"), "Physical dice", "Body Save")
    page.keyboard.type("17")
    expect(page.locator(".result")).to_contain_text("17 is over")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".log li")).to_have_count(1)


def test_typed_damage_beyond_the_pad_is_taken_whole(page):
    keep(page, Ada=("meteor", {"hp": 60, "hp_max": 60}))
    open_app(page, "character=Ada")
    for keys, left in (("14\n", 46), ("20\n", 26), ("3\n", 23), ("12", 11)):
        tap(page, "Take damage")
        page.keyboard.type(keys)
        expect_value(page, "HP", f"{left}/60")


def test_quick_equal_faces_both_count_and_a_closing_dialog_takes_the_second_tap(page):
    keep(page, Ada=("meteor", {"hp": 9, "hp_max": 9}))
    tap(open_app(page, "character=Ada"), "Take damage")
    # As if a button that opens a dialog lay beneath the pad.
    cover = "button[aria-label=Menu] { position: fixed; inset: 0; width: 100%; height: 100% }"
    page.evaluate(ADD_STYLE, cover)
    taps_apart(page, "Take 1", 0.12)
    expect_value(page, "HP", "8/9")
    expect(page.locator("dialog")).to_have_count(0)

    page.evaluate("void document.adoptedStyleSheets.pop()")
    tap(page, "Physical dice", "Dice tray")
    page.get_by_label("Dice notation").fill("2d6")
    page.keyboard.press("Enter")
    taps_apart(page, 4, 0.25)
    expect(page.locator(".thrown .total b")).to_have_text("8")


def test_typing_replaces_a_name_and_adds_to_notes(page):
    keep(page, Ada=("meteor", {}))
    tap(open_app(page, "character=Ada"), "Menu", "Rename")
    page.keyboard.type("Ione Varga\n")
    expect(page.locator("h1")).to_have_text("Ione Varga")
    for word in ("One", " two"):
        tap(page, "Edit Notes")
        page.keyboard.type(word)
        page.keyboard.press("Control+Enter")
        expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".notes .prose")).to_have_text("One two")


TRIES = 200
# The request blocks each tab until both have made it. So neither can hear of the other's write
# before it makes its own, however busy the machine is.
RACE = """([key, tries]) => void (window.raced = (async () => {
  const seen = [];
  while (seen.length < tries) {
    await new Promise((later) => setTimeout(later, 20));
    const meeting = new XMLHttpRequest();
    meeting.open("GET", `meeting?${Math.random()}`, false);
    meeting.send();
    seen.push(JSON.parse(localStorage[key]).value.sheets["meat-space"].strain);
    document.querySelector("[aria-label='Lower Strain']").click();
  }
  return seen;
})())"""


@pytest.mark.parametrize("locks", ["with Web Locks", "without"])
def test_two_tabs_that_write_at_once_lose_nothing(new_context, serve, built_site, locks):
    meeting = Barrier(2, timeout=30)

    class Meeting(SiteHandler):
        def do_GET(self):  # noqa: N802
            if "/meeting?" in self.path:
                meeting.wait()
                self.path = self.path.replace("/meeting?", "/index.html?")
            super().do_GET()

    context = new_context(base_url=serve(built_site, Meeting).url)
    if locks == "without":
        context.add_init_script("delete Navigator.prototype.locks")
    keep(page := context.new_page(), Ada=("meat-space", {"strain": 1_000}))
    tabs = [open_app(each, "character=Ada") for each in (page, context.new_page())]
    for each in tabs:
        each.evaluate(RACE, [RECORD + "Ada", TRIES])
    first, second = (each.evaluate("raced") for each in tabs)
    print("built on the same state:", sum(map(eq, first, second)))
    assert any(map(eq, first, second))
    for each in tabs:
        expect_value(each, "Strain", f"{1_000 - 2 * TRIES}/1000")
    assert sheet(page, "Ada")["strain"] == 1_000 - 2 * TRIES


def test_a_touch_counts_when_the_finger_lifts_and_never_if_it_scrolls(page, context):
    def finger(kind, *heights):
        points = [{"x": box["x"] + 9, "y": box["y"] + 9 + each} for each in heights]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press():
        page.evaluate("void addEventListener('pointerdown', () => (window.isDown = true))")
        finger("touchStart", 0)
        page.wait_for_function("() => window.isDown && delete window.isDown")

    keep(page, Ada=("meteor", {"hp": 4, "hp_max": 4}))
    box = control(open_app(page, "character=Ada"), "Lower HP").bounding_box()
    screen, before = context.new_cdp_session(page), sheet(page, "Ada")
    press()
    expect_value(page, "HP", "4/4")
    assert sheet(page, "Ada") == before
    finger("touchMove", 60)
    finger("touchEnd")
    tap(page, "Body Save")
    expect_value(page, "HP", "4/4")
    expect(page.locator(".log li")).to_have_count(1)
    tap(page, "Lower HP")
    assert sheet(page, "Ada")["hp"] == 3
