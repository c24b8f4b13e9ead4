"""Nothing that must be read is broken, cut short or covered."""

from playwright.sync_api import expect

from browser.audits import BROKEN_WORDS, TEXT_SIZE
from browser.steps import LANDSCAPE, PHONE, control, go, open_app, out_of_reach, store, tap
from ui.button_walk import stored
from wherewithal.embed.widget.options import mechanics
from wherewithal.store.transfer.links import pack

SHARED = {
    "name": "Ada",
    "sheets": {"meteor": {"background": "Salvage diver"}},
    "rolls": ["2d6+1 Hack"],
}


def is_above(upper, lower):
    first, second = upper.bounding_box(), lower.bounding_box()
    return first["y"] + first["height"] <= second["y"] + 1


def test_a_shared_and_a_printed_sheet_show_their_numbers_and_kept_rolls(page):
    page.set_viewport_size(PHONE)
    open_app(page, f"share={pack({'id': 'a', 'value': SHARED})}")
    tile, roll = page.locator(".tile").first, page.get_by_text("Hack")
    assert is_above(tile.locator("h3"), tile.locator(".stepper"))
    expect(roll).to_be_visible()
    tap(page, "Keep this character")
    page.set_viewport_size(LANDSCAPE)
    assert page.evaluate(BROKEN_WORDS) == []
    page.emulate_media(media="print")
    expect(roll).to_be_visible()


def test_no_word_is_broken_and_prompts_stay_in_view_on_a_phone(page):
    store(page, stored())
    open_app(page, "table")
    for size in (LANDSCAPE, PHONE):
        page.set_viewport_size(size)
        for text_size in ("150%", ""):
            page.evaluate(TEXT_SIZE, text_size)
            for fragment in ("table", "make", "table&page=community"):
                go(page, fragment)
                assert page.evaluate(BROKEN_WORDS) == [], (size, text_size, fragment)
    page.locator(".tier-row .person").first.click()
    assert out_of_reach(page.locator(".diagram [role=status] b")) == []

    go(page, "make")
    page.locator("[data-do*=':learn']").first.click()
    page.locator("dialog .found button").last.scroll_into_view_if_needed()
    assert out_of_reach(page.locator("dialog > header > *")) == []


def test_widgets_break_no_word_and_cover_neither_their_text_nor_the_tapped_button(page):
    def show(html):
        page.evaluate("(html) => void (document.querySelector('main').innerHTML = html)", html)
        expect(page.locator("wherewithal-widget:not([data-state=ready])")).to_have_count(0)

    page.set_viewport_size({"width": 320, "height": 640})
    page.goto("wiki/meteor.html")
    tag = "<wherewithal-widget widget={} size=compact></wherewithal-widget>"
    show("".join(map(tag.format, ["dice", *mechanics()])))
    assert page.evaluate(BROKEN_WORDS) == []
    page.get_by_label("Dice notation").fill("10d6")
    control(page, "Roll", page.locator("[widget=dice]")).click()
    expect(page.locator(".thrown .result")).to_be_visible(timeout=60_000)
    assert out_of_reach(page.locator(".reading")) == []

    show("<p style='height: 600px'></p><wherewithal-widget game=meteor></wherewithal-widget>")
    die = control(page, "Stress Save d6", page.locator("wherewithal-widget"))
    die.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    die.click()
    expect(page.locator(".below .result")).to_be_in_viewport()
    assert out_of_reach(die) == []
