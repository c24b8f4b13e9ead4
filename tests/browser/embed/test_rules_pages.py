"""Dice in a page's sentences, its tables, compact widgets, and the page's own look."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from wherewithal.embed.widget.options import mechanics
from wherewithal.site import SiteHandler

PATIENCE = 60_000
SPILLING = "all => all.filter(b => b.scrollWidth > b.clientWidth + 1).map(b => b.textContent)"
TABLE = """<table><tr><th>d4<th>Weather<tr><td>1–2<sup>7</sup><td>Hail for d6 hours
<tr><td rowspan=2>2+<td>Fog<tr><td>and drizzle</table>"""


@pytest.fixture
def wiki(page, site, serve, tmp_path):
    """wiki(body) opens a page of another origin, which loads embed.js."""
    address = serve(tmp_path).url

    def show(body, query="", site=site):
        head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        script = f'<script src="{site}embed.js{query}"></script>'
        (tmp_path / "index.html").write_text(f"{head}{script}<body>{body}", "utf-8")
        page.goto(address)

    return show


def roll(page, dice):
    return page.get_by_role("button", name=f"Roll {dice}", exact=True)


def total(page):
    return page.locator(".bubble .total > b")


def test_dice_are_found_only_where_asked_and_cost_no_python(wiki, page, site, built_site):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    found = ["2d6+1", "d20 with advantage", "1D10 × 10", "4d6kh3", "d%", "5d8>=5", "d6", "d8", "d4"]
    text = "Take 2d6+1. Or d20 with advantage, 1D10 × 10 gp, (4d6kh3), d%; 5d8>=5, d6/d8. A d4!"
    alone = """<h2>d6</h2> <code>d6</code> <a href="#">d6</a> <textarea>d6</textarea>
        <button>d6</button> <p contenteditable>d6</p> <p class="wherewithal-off">d6</p>
        3D, id6, d6a, d20.example, R2-D2, d6×1.5"""
    text, found = f"d4×1,000 cr. {text}", ["d4×1,000", *found]
    hundred = "<p>A blow for 1d6–2." * 100
    wiki(f"<p>d12</p><main>{text} {alone} {hundred} {TABLE}</main>", "?dice=main")
    live = page.locator(".wherewithal-live")
    expect(live).to_have_text([*found, *["1d6–2"] * 100, "d6"])
    page.mouse.wheel(0, 500)
    page.evaluate("document.body.innerHTML = '<span class=wherewithal-roll>d3</span>'")
    expect(live).to_have_text(["d3"])
    names = [url.removeprefix(site).partition("?")[0] for url in fetched if url.startswith(site)]
    assert not [name for name in names if "python" in name]
    assert sum(len(gzip.compress((built_site / name).read_bytes())) for name in names) < 100_000


def test_a_tap_waits_in_place_rolls_by_keyboard_too_and_moves_no_word(wiki, page):
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))  # noqa: PLW0108
    sentence = "It deals <wherewithal-roll>3d1+1</wherewithal-roll> or 2d1 <i>damage</i>"
    wiki(f"<p class=wherewithal-dice>{sentence}<wherewithal-roll>2d</wherewithal-roll>{TABLE}")
    page.evaluate("heard = []; addEventListener('wherewithal:result', e => heard.push(e.detail))")
    before = page.locator("i").bounding_box()
    with page.expect_request("**/*.wasm"):
        roll(page, "3d1+1").tap()
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    page.touchscreen.tap(900, 600)
    held[0].continue_()
    expect(total(page)).to_have_text("4", timeout=PATIENCE)
    page.keyboard.press("Escape")
    expect(total(page)).to_be_hidden()
    roll(page, "2d1").press("Space")
    expect(total(page)).to_have_text("2")
    expect(page.get_by_role("status")).to_have_text("2d1: 2.")
    assert page.locator("i").bounding_box() == before
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<a href=#hidden>x</a>')")
    page.locator("a").evaluate("link => link.style.cssText = 'position: fixed; inset: 0'")
    box = total(page).bounding_box()
    page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    expect(total(page)).to_be_hidden()
    assert "#hidden" not in page.url
    page.locator("a").evaluate("link => link.remove()")
    roll(page, "2d").dblclick()
    expect(page.locator(".bubble .problem")).to_be_visible()
    assert [each["status"] for each in page.evaluate("heard")] == ["done", "done", "refused"]

    page.evaluate("document.querySelector('table').dataset.dice = 'd1+2'")
    page.evaluate("document.body.classList.add('wherewithal-table'); document.body.append(' ')")
    roll(page, "d1+2").tap()
    expect(page.locator("tr[aria-current]")).to_have_text(["2+Fog", "and drizzle"])
    page.evaluate("document.querySelector('table').dataset.dice = 'd4'")
    roll(page, "d1+2").press("Enter")
    expect(page.locator(".bubble")).to_contain_text("d4")
    expect(page.locator(".bubble")).not_to_contain_text("More than one row")


def test_dice_and_tables_are_read_as_pages_write_them(wiki, page):
    folded = """<table><tr><th><th><th><th><tr><td><b>d4</b><td>Pest<td><b>d4</b><td>Pest
        <tr><td>1<td><p>ant<p>10<sup>3</sup><td>3<td>cat<tr><td>2<td>bee<td>4<td>dog</table>"""
    text = "Take <b>2</b>d4, <i>a (2d1 +\n 1) × 10</i> fine, 3d1x10gp or claws (d1+d1)."
    wiki(f"<main><p>{text}{folded}</main>", "?dice=main")
    found = ["2d4", "(2d1 + 1) × 10", "3d1x10", "d1+d1"]
    expect(page.locator("p .wherewithal-live")).to_have_text(found)
    expect(page.locator("main > p")).to_have_text(re.sub("<.*?>", "", text))
    roll(page, "d1+d1").tap()
    expect(total(page)).to_have_text("1", timeout=PATIENCE)
    page.get_by_role("button", name="Add the dice instead").tap()
    expect(total(page)).to_have_text("2")
    page.locator("table").evaluate("table => table.dataset.dice = 'd1'")
    page.locator(".wherewithal-table-roll button").press("Enter")
    expect(page.locator("td[aria-current]")).to_have_text(["1", "ant103"])
    assert page.locator(".bubble .quote").inner_text() == "ant\n10³"


def test_an_author_has_the_whole_page_checked_with_nothing_rolled(wiki, page):
    wiki(f"""<main class=wherewithal-dice>Take 2d6, or <wherewithal-roll>2d</wherewithal-roll>.
        {TABLE}</main><wherewithal-widget game=meteor sheet='{{"armor": 9}}'>""")
    widget = page.locator("wherewithal-widget")
    expect(widget).to_have_attribute("data-state", "ready")
    expect(roll(page, "d4")).to_be_visible()
    page.evaluate("location.hash = 'wherewithal-check'")
    for ask in (lambda: None, page.reload):
        ask()
        report = page.locator(".bubble")
        expect(report).to_contain_text("Checked 3 rolls and 1 table: 2 to mend.", timeout=PATIENCE)
        expect(report).to_contain_text("d4: More than one row covers 2.")
        expect(page.locator(".wherewithal-amiss")).to_have_text(["2d", "Roll d4"])
        expect(widget).to_contain_text("must be from 0 to 3, not 9", timeout=PATIENCE)
        expect(page.locator("tr[aria-current]")).to_have_count(0)


def test_a_resting_mouse_starts_the_fetch_and_a_later_page_downloads_nothing(
    wiki, page, serve, built_site
):
    sent = []

    class Handler(SiteHandler):
        def send_response(self, code, message=None):
            sent.append((code, self.path))
            super().send_response(code, message)

    site = serve(built_site, Handler).url
    for _ in range(2):
        sent.clear()
        wiki("<p><wherewithal-roll>2d1</wherewithal-roll>", site=site)
        page.mouse.move(500, 500)
        with page.expect_request("**/*.wasm"):
            roll(page, "2d1").hover()
        roll(page, "2d1").click()
        expect(total(page)).to_have_text("2", timeout=PATIENCE)
    assert [(code, path.rpartition("/")[2]) for code, path in sent] == [(304, "embed.js")]


def test_a_widget_takes_the_pages_font_and_colours_and_follows_its_switch(wiki, page):
    wiki("""<style>.night { color-scheme: dark } .dim { color: #eee } #own {
        --wherewithal-font: cursive; --wherewithal-background: rgb(1, 2, 3);
        --wherewithal-text: rgb(250, 240, 230); --wherewithal-accent: rgb(0, 200, 100) }</style>
        <wherewithal-widget widget=saves></wherewithal-widget>
        <wherewithal-widget widget=saves theme=page></wherewithal-widget>
        <wherewithal-widget widget=saves theme=page id=own></wherewithal-widget>""")
    save = page.locator("#own").get_by_role("button", name="Body Save")
    expect(save).to_have_css("font-family", "cursive")
    expect(save).to_have_css("background-color", "rgb(0, 200, 100)")
    expect(page.locator("#own .plate")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(page.locator("#own .value b").first).to_have_css("color", "rgb(250, 240, 230)")
    # The last has a dark background of its own, whatever the page does.
    looks = {"night": "dark dark dark", "dim": "light dark dark", "": "light light dark"}
    for look, schemes in looks.items():
        page.evaluate("look => document.documentElement.className = look", look)
        for frame, scheme in zip(page.locator(".widget").all(), schemes.split(), strict=True):
            expect(frame).to_have_css("color-scheme", scheme)


def test_the_theme_follows_a_wrapper_a_swapped_stylesheet_and_the_pages_own_colours(
    wiki, page, tmp_path
):
    (tmp_path / "day.css").write_text("body { color: #111 }")
    (tmp_path / "night.css").write_text("body { color: #eee }")
    page.emulate_media(color_scheme="dark")
    wiki("""<link rel=stylesheet href=day.css id=look><style>.dim { color: #eee }</style>
        <main><wherewithal-widget widget=saves theme=page></wherewithal-widget></main>
        <wherewithal-widget widget=saves style="--wherewithal-background: white">
        </wherewithal-widget>""")
    following, white = page.locator("main .widget"), page.locator("body > [widget] .widget")
    expect(white).to_have_css("color-scheme", "light")
    for change, scheme in (
        ("document.querySelector('main').className = 'dim'", "dark"),
        ("document.querySelector('main').className = ''", "light"),
        ("look.href = 'night.css'", "dark"),
    ):
        page.evaluate(change)
        expect(following).to_have_css("color-scheme", scheme)


def test_what_authors_write_by_hand_works_or_is_reported(wiki, page):
    step = {"do": "save", "ability": "body", "dice": [21]}
    script = json.dumps({"game": "meteor", "sheet": {}, "steps": [step]})
    wiki(
        f"""<wherewithal-widget widget=stat-block id=block>
          Hull Crab: 7 HP, 11 Body, 6 Resolve, 8 Training,<br>claws (d8)
        </wherewithal-widget>
        <wherewithal-widget script='{script}' id=example></wherewithal-widget>
        <dialog id=content style="padding: 9em">It takes 2d6 damage.</dialog>""",
        "?dice=#content",
    )
    page.evaluate("content.showModal()")
    roll(page, "2d6").click()
    expect(total(page)).to_be_visible(timeout=PATIENCE)
    expect(page.locator("dialog > wherewithal-bubble")).to_be_attached()
    page.evaluate("content.close(); location.hash = 'wherewithal-check'")
    expect(page.locator("#block h2").first).to_contain_text("Hull Crab")
    expect(page.locator("#example")).to_contain_text("steps[0].dice: A d20 has no 21.")


def test_every_compact_form_is_at_most_320_px_high_with_a_result_on_a_phone(wiki, page):
    page.set_viewport_size({"width": 360, "height": 740})
    names = [*mechanics(), "dice"]
    wiki(
        "".join(f"<wherewithal-widget widget={n} size=compact></wherewithal-widget>" for n in names)
    )
    for name, widget in zip(names, page.locator("wherewithal-widget").all(), strict=True):
        expect(widget).to_have_attribute("data-state", "ready")
        if name == "stat-block":
            widget.get_by_role("button", name="Show it").press("Enter")
        widget.evaluate("widget => widget.scrollIntoView()")
        playing = """button[data-do^='{"play']:not([aria-disabled]), .usual button"""
        widget.locator(playing).first.press("Enter", timeout=PATIENCE)
        expect(widget.locator(".result")).to_be_in_viewport(timeout=PATIENCE)
        assert widget.bounding_box()["height"] <= 320, name
        assert widget.locator(".sheet button").evaluate_all(SPILLING) == [], name
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_sample_pages_stat_block_rolls_and_goes_into_a_campaign(page, context):
    page.goto("wiki/meteor.html")
    block = page.locator("[widget=stat-block]")
    with context.expect_page() as opened:
        block.get_by_role("link", name="Add to my campaign").tap()
    app = opened.value
    app.get_by_role("button", name="Add to a new campaign").tap(timeout=PATIENCE)
    expect(app.get_by_role("button", name="Bring in Void Leech")).to_be_visible()
    block.get_by_role("button", name="Roll lashes").tap()
    expect(block.locator(".result .die")).to_have_count(2, timeout=PATIENCE)
