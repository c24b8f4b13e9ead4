"""What a widget shows before Python starts, and what becomes of taps on it."""

import gzip
import html
import json
import re
import zlib
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from browser.steps import button
from paths import TESTS
from wherewithal.site import SiteHandler

SAMPLE = TESTS / "samples" / "format-1" / "played" / "snippets.json"
RELEASED = json.loads(SAMPLE.read_bytes())
PATIENCE = 60_000


def track(scope, name):
    return scope.get_by_role("group", name=name, exact=True).first


@pytest.fixture
def wiki(page, serve, tmp_path):
    """wiki(body) opens a page of another origin."""
    address = serve(tmp_path).url

    def show(body):
        head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        (tmp_path / "index.html").write_text(head + body, "utf-8")
        page.goto(address)
        return page

    return show


@pytest.fixture
def start_python(page):
    """Python waits until this is called, so every tap before that falls on the preview."""
    held = []

    def hold(route):
        held.append(route)

    page.route("**/python-*.js", hold)

    def start(scope=page):
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
        widget = scope.locator("wherewithal-widget")
        expect(widget).to_have_attribute("data-state", "ready", timeout=PATIENCE)

    return start


def released(name, site, platform="Plain HTML"):
    return RELEASED["snippets"][name][platform].replace(RELEASED["site"], site)


def with_preview(site, drawn):
    options = {"game": "meteor", "name": "Forged"}
    packed = zlib.compress(json.dumps({"of": options, "html": drawn}).encode()) + b"\0"
    options["preview"] = f"1.{urlsafe_b64encode(packed).decode().rstrip('=')}"
    attributes = " ".join(f'{key}="{value}"' for key, value in options.items())
    return f'<script src="{site}embed.js"></script><wherewithal-widget {attributes}>'


def test_five_released_snippets_show_their_values_for_under_100_kb(wiki, page, site, built_site):
    fetched = set()
    page.on("request", lambda request: fetched.add(request.url))
    wiki("".join(released(name, site) for name in RELEASED["snippets"]))
    meteor, kodranni, example, character, dice = page.locator("wherewithal-widget").all()
    expect(track(meteor, "Body")).to_have_text("10/12")
    expect(kodranni.get_by_role("img", name="Exertion 3 of 6")).to_be_visible()
    expect(button(example, "Next step")).to_be_visible()
    expect(character.get_by_role("heading", name="Zoë Ångström")).to_be_visible()
    expect(dice.get_by_label("Dice notation")).to_have_value("4d6kh3+2")
    files = [built_site / url.removeprefix(site) for url in fetched if url.startswith(site)]
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < 100_000


@pytest.mark.parametrize("platform", ["Plain HTML", "iframe", "MediaWiki"])
def test_fast_taps_on_a_released_previews_minus_all_count(wiki, site, start_python, platform):
    snippet = released("meteor-sheet", site, platform)
    if platform == "MediaWiki":
        link = html.escape(snippet[1:].split()[0])
        snippet = f'<script src="{site}embed.js?links"></script><p><a href="{link}">Live</a></p>'
    page = wiki(snippet)
    scope = page.frame_locator("iframe") if platform == "iframe" else page
    button(scope, "Lower Body").click(click_count=3)
    start_python(scope)
    expect(track(scope, "Body")).to_have_text("7/12")


def test_a_tap_finds_the_right_one_of_two_namesakes(wiki, site, start_python):
    page = wiki(released("meteor-sheet", site))
    button(page, "Flare").last.tap()
    start_python()
    expect(button(page, "Flare").last).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Flare").first).to_have_attribute("aria-pressed", "false")


def test_a_released_kodranni_preview_picks_and_rolls(wiki, site, start_python):
    page = wiki(released("kodranni-sheet", site))
    page.get_by_role("button", name=re.compile("^Archery")).tap()
    button(page, "Roll with Exertion").tap()
    start_python()
    expect(page.locator(".result")).to_contain_text("Archery 1")
    expect(page.get_by_role("img", name="Exertion 2 of 6")).to_be_visible()


def test_a_double_tap_on_a_released_example_is_one_step(wiki, site, start_python):
    page = wiki(released("example", site))
    button(page, "Next step").dblclick()
    start_python()
    expect(page.get_by_text("The first Move is free — déjà vu.", exact=True)).to_be_visible()


def test_a_double_tap_counts_once_when_python_arrives_between_its_halves(wiki, site):
    page = wiki(released("example", site))
    # Both are stamped now, however long Python takes.
    page.evaluate("""taps = [1, 2].map((detail) =>
        new MouseEvent("click", { detail, bubbles: true, cancelable: true }))""")
    for _ in range(2):
        button(page, "Next step").evaluate("(button) => button.dispatchEvent(taps.shift())")
        widget = page.locator("wherewithal-widget")
        expect(widget).to_have_attribute("data-state", "ready", timeout=PATIENCE)
    expect(page.get_by_text("The first Move is free — déjà vu.", exact=True)).to_be_visible()


def test_a_released_character_plays(wiki, site, start_python):
    page = wiki(released("character", site))
    button(page, "Body Save").tap()
    start_python()
    expect(page.locator(".result")).to_contain_text("Body Save")
    link = page.get_by_role("link", name="Open in the app")
    assert link.get_attribute("href").startswith(f"{site}#share=")


def test_text_typed_into_a_released_preview_is_rolled_by_enter(wiki, site, start_python):
    page = wiki(released("dice", site))
    page.get_by_label("Dice notation").fill("")
    page.keyboard.type("2d4+100\n")
    start_python()
    expect(page.locator(".result")).to_contain_text(re.compile(r"10[2-8]\s*2d4\+100"))


def test_what_a_previews_button_carries_never_reaches_python(wiki, page, site, start_python):
    wiki(f'<script src="{site}embed.js"></script><wherewithal-widget game="meteor">')
    lower_body = html.escape(button(page, "Lower Body").get_attribute("data-do"))
    buttons = [("Lower HP", lower_body), ("Nothing", lower_body), ("Lower Resolve", "{")]
    wiki(with_preview(site, "".join(f'<button data-do="{do}">{n}</button>' for n, do in buttons)))
    for name, _ in buttons:
        button(page, name).tap()
    start_python()
    for name, value in [("HP", "3/4"), ("Body", "12/12"), ("Resolve", "6/9")]:
        expect(track(page, name)).to_have_text(value)


def test_a_preview_keeps_only_links_to_our_shared_characters(wiki, site):
    links = [f"{site}#share=1.A", f"{site}index.html#share=1.A", f"{site}x#share=", "//a.example"]
    drawn = "".join(f'<a href="{link}">Open</a>' for link in links)
    page = wiki(with_preview(site, f'{drawn}<form action="x"><input type="password"></form>'))
    expect(page.get_by_text("Open")).to_have_count(4)
    assert [each.get_attribute("href") for each in page.locator("a[href]").all()] == links[:2]
    expect(page.locator("[action], [type=password]")).to_have_count(0)


def test_a_hosts_own_page_in_place_of_a_preview_is_neither_shown_nor_run(wiki, serve, built_site):
    class Handler(SiteHandler):
        def do_GET(self):  # noqa: N802
            if "/preview-" not in self.path:
                return super().do_GET()
            body = b"<h1>Lost?</h1><script>hit = 1</script><img src=data:, onerror='hit = 1'>"
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write(body)

    site = serve(built_site, Handler).url
    page = wiki(f'<script src="{site}embed.js"></script><wherewithal-widget game="meteor">')
    expect(button(page, "Show it")).to_be_visible()
    expect(page.get_by_text("Lost?")).to_have_count(0)
    button(page, "Show it").tap()
    expect(track(page, "HP")).to_have_text("4/4", timeout=PATIENCE)
    assert page.evaluate("window.hit") is None


@pytest.mark.parametrize(
    "script",
    ['<script type="module" src="{}"></script>', '<script type="module">import "{}"</script>'],
)
def test_the_script_works_as_a_module(wiki, site, script):
    link = f'<p><a href="{site}embed.html#game=meteor">Live</a></p>'
    page = wiki(script.format(f"{site}embed.js?links") + link)
    button(page, "Lower HP").tap()
    expect(track(page, "HP")).to_have_text("3/4", timeout=PATIENCE)
