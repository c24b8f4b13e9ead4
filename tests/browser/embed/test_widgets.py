"""Widgets on a page of another origin, by script and by iframe."""

import gzip

import pytest
from playwright.sync_api import expect

from browser.steps import button, open_app, touch
from paths import ROOT, TESTS
from wherewithal.embed.builder.snippets import embed_link
from wherewithal.engine.model.character import Character
from wherewithal.store.record import Record
from wherewithal.store.transfer.links import pack, share_code

SCRIPT = (TESTS / "scripts" / "meteor-panic.json").read_text()
AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text()
FIVE = [
    {"game": "meteor"},
    {"game": "kodranni"},
    {"game": "meat-space"},
    {"widget": "slots"},
    {"widget": "dice"},
]
PATIENCE = 30_000


def element(**options):
    attributes = " ".join(f"{key}='{value}'" for key, value in options.items())
    return f"<wherewithal-widget {attributes}></wherewithal-widget>"


@pytest.fixture
def host(page, site, serve, tmp_path):
    """host(html) opens a page of another origin, which also loads embed.js."""
    address = serve(tmp_path).url

    def show(body, *, script=True):
        head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>A wiki</title>'
        head += '<link rel="icon" href="data:,">'
        head += f'<script src="{site}embed.js"></script>' * script
        (tmp_path / "index.html").write_text(f"{head}<body>{body}", "utf-8")
        page.goto(address)
        return page.locator("wherewithal-widget")

    return show


@pytest.fixture
def fetched(context):
    urls = []
    context.on("request", lambda request: urls.append(request.url))
    return urls


def downloaded(urls, site, built_site):
    names = [url.removeprefix(site).partition("#")[0] for url in urls if url.startswith(site)]
    return sum(len(gzip.compress((built_site / name).read_bytes())) for name in names)


def test_five_untouched_widgets_cost_under_100_kb(host, fetched, site, built_site):
    widgets = host("".join(element(**each) for each in FIVE))
    for widget in widgets.all():
        expect(widget.locator(".plate")).to_be_visible()
    expect(button(widgets.first, "Body Save")).to_be_visible()
    assert 0 < downloaded(fetched, site, built_site) < 100_000


def test_five_untouched_iframes_cost_under_100_kb_even_with_no_cache(
    host, page, fetched, site, built_site
):
    frames = (f'<iframe src="{embed_link(site, each)}"></iframe>' for each in FIVE)
    host("".join(frames), script=False)
    for frame in page.frames[1:]:
        expect(frame.locator(".plate")).to_be_visible()
    assert len(page.frames) == 6
    assert downloaded(fetched, site, built_site) < 100_000


def test_five_widgets_share_one_python_and_keep_apart(host, fetched):
    widgets = host("".join(element(game="meteor") for _ in range(5)))
    for taps, widget in enumerate(widgets.all()):
        for _ in range(taps):
            button(widget, "Lower Body").tap()
    for taps, widget in enumerate(widgets.all()):
        body = widget.get_by_role("group", name="Body", exact=True).first
        expect(body).to_have_text(f"{12 - taps}/12", timeout=PATIENCE)
    assert sum(url.endswith(".wasm") for url in fetched) == 1


def test_the_first_touch_shows_progress_and_is_played_once(host, page):
    held = []

    def hold(route):
        held.append(route)

    page.route("**/*.wasm", hold)
    widget = host(element(game="meteor"))
    with page.expect_request("**/*.wasm"):
        button(widget, "Lower HP").tap()
    expect(widget).to_have_attribute("data-state", "loading")
    expect(widget.get_by_role("progressbar")).to_be_in_viewport()
    held[0].continue_()
    expect(widget).to_have_attribute("data-state", "ready", timeout=PATIENCE)
    expect(widget.get_by_role("group", name="HP")).to_have_text("3/4")


def test_a_failed_load_says_why_and_can_be_retried_without_losing_the_tap(host, page):
    page.route("**/*.wasm", lambda route: route.fulfill(status=503))
    widget = host(element(game="meteor"))
    button(widget, "Lower HP").tap()
    expect(widget).to_contain_text("503", timeout=PATIENCE)
    page.unroute("**/*.wasm")
    button(widget, "Try again").tap()
    expect(widget.get_by_role("group", name="HP")).to_have_text("3/4", timeout=PATIENCE)


def test_the_preview_is_exactly_what_python_draws(host):
    widgets = host("".join(element(**each) for each in FIVE[:4]))
    for widget in widgets.all():
        expect(widget.locator(".sheet")).to_be_visible()
        before = widget.locator(".drawn").inner_html()
        touch(button(widget, "Reset"))
        expect(widget.locator(".waiting")).to_have_count(0, timeout=PATIENCE)
        assert widget.locator(".drawn").inner_html().replace(' class=""', "") == before


def test_own_values_without_a_preview_show_no_values_until_touched(host):
    widget = host(element(game="meteor", sheet='{"body": 7}'))
    expect(button(widget, "Show it")).to_be_visible()
    assert not any(each.isdigit() for each in widget.locator(".drawn").inner_text())
    button(widget, "Show it").tap()
    expect(widget.get_by_role("group", name="Body").first).to_have_text("7/7", timeout=PATIENCE)


def test_a_preview_is_dropped_when_the_values_were_edited_after_it(host):
    drawn = {"game": "meteor", "sheet": '{"body": 7}'}
    preview = pack({"of": drawn, "html": "<p>Body 7</p>"})
    edited = {**drawn, "sheet": '{"body": 9}'}
    widgets = host(element(**drawn, preview=preview) + element(**edited, preview=preview))
    expect(widgets.first).to_contain_text("Body 7")
    expect(button(widgets.last, "Show it")).to_be_visible()


def test_a_forged_preview_runs_nothing_and_links_nowhere(host, page):
    drawn = {"game": "meteor", "name": "Forged"}
    html = (
        '<p onclick="window.hit=1" style="position:fixed">Forged</p><script>window.hit=1</script>'
        '<img src="x" onerror="window.hit=1"><a href="javascript:window.hit=1">link</a>'
        "<style>*{color:red}</style><svg><animate onbegin='window.hit=1'/></svg>"
    )
    widget = host(element(**drawn, preview=pack({"of": drawn, "html": html})))
    widget.get_by_text("Forged").tap()
    assert widget.locator(".drawn").inner_html() == "<p>Forged</p><a>link</a><svg></svg>"
    assert page.evaluate("window.hit") is None


def test_the_host_page_sends_commands_and_hears_results(host, page):
    widget = host(element(game="meat-space", sheet='{"strain": 11}'))
    page.evaluate("heard = []; addEventListener('wherewithal:result', e => heard.push(e.detail))")

    def send(**step):
        return widget.evaluate("(widget, step) => widget.send(step)", step)

    assert send(do="perform", ability="Move")["status"] == "done"
    assert send(do="perform", ability="Move", dice=[])["result"] == {"sides": 4}
    assert send(do="perform", ability="Move", dice=[3])["sheet"]["strain"] == 8
    with pytest.raises(Exception, match="do: must be one of"):
        send(do="fly")
    button(widget, "Lower Strain").tap()
    button(widget, "Help: Strain").tap()
    heard = page.evaluate("heard")
    assert [(each["status"], each["sheet"]["strain"]) for each in heard] == [
        ("done", 11), ("needs_dice", 11), ("done", 8), ("done", 7),
    ]  # fmt: skip
    widget.evaluate("widget => widget.reset()")
    assert send(do="end_turn")["sheet"]["strain"] == 11


def test_styles_neither_come_in_nor_leak_out(host, page):
    look = """element => {
        const { color, fontSize, fontFamily, letterSpacing, textTransform, minHeight } =
            getComputedStyle(element);
        return [color, fontSize, fontFamily, letterSpacing, textTransform, minHeight].join()
    }"""
    own = "<button id='own'>Own</button>"
    host(own, script=False)
    hosts_button = page.locator("#own").evaluate(look)
    plain = button(host(own + element(game="meteor")), "Body Save").evaluate(look)
    assert page.locator("#own").evaluate(look) == hosts_button
    loud = """<style>html { font-size: 8px } * { color: lime !important; font: 40px cursive;
        letter-spacing: 9px; text-transform: lowercase; --accent: pink; --ink: pink }</style>"""
    assert button(host(loud + element(game="meteor")), "Body Save").evaluate(look) == plain


def test_an_example_is_stepped_through_taken_over_and_reset(host):
    widget = host(element(script=SCRIPT.replace("'", "&#39;")))
    button(widget, "Show it").tap()
    for _ in range(5):
        touch(button(widget, "Next step"))
    expect(widget.locator(".guide")).to_contain_text("Panic: Fight")
    expect(widget.locator(".banner.grave")).to_contain_text("for 2 more rounds")
    expect(widget.locator(".guide").get_by_role("img")).to_have_count(4)
    button(widget, "End Panic").tap()
    expect(widget.locator(".guide")).to_contain_text("You have taken over")
    touch(button(widget, "Reset"))
    expect(widget.get_by_role("group", name="Resolve")).to_have_text("4/9")


def test_a_shared_character_opens_in_the_app(host, context):
    code = share_code(Record("abc", Character("Zoë <b>", {"meat-space": {"strain": 7}})))
    widget = host(element(share=code))
    button(widget, "Show it").tap()
    with context.expect_page() as opened:
        widget.get_by_role("link", name="Open in the app").tap()
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("Zoë <b>", timeout=PATIENCE)
    expect(button(opened.value, "Keep this character")).to_be_visible()


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("", "game is missing"),
        ("game=meteors", "game must be one of meteor, kodranni, meat-space"),
        ("game=meteor&onclick=x", "no option “onclick”"),
        ("game=meteor&widget=exertion", "is for kodranni"),
        ("game=meteor&sheet={body}", "sheet must be JSON"),
        ("widget=example", "needs the option script"),
    ],
)
def test_a_bad_option_is_explained_without_python(page, fetched, fragment, message):
    page.goto(f"embed.html#{fragment}")
    expect(page.locator("html")).to_have_attribute("data-state", "failed")
    expect(page.get_by_text(message)).to_be_visible()
    assert len(fetched) == 2


def test_a_bad_value_is_explained_by_the_rules(page):
    page.goto('embed.html#game=meteor&sheet={"armor":9}')
    button(page, "Show it").tap()
    expect(page.get_by_text("sheet.armor: must be from 0 to 3")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("html")).to_have_attribute("data-state", "failed")


def test_a_sandboxed_frame_plays_takes_forms_and_is_sized_by_its_height(host, page, site):
    address = f"{site}embed.html#game=kodranni"
    host(f'<iframe sandbox="allow-scripts" src="{address}" style="width:360px;border:0"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-state", "ready")
    button(frame, "Rest").tap()
    frame.get_by_label("Exertion awarded", exact=True).fill("2", timeout=PATIENCE)
    frame.get_by_label("Exertion awarded", exact=True).press("Enter")
    expect(frame.locator(".result")).to_contain_text("Exertion 4 → 6")
    expect(frame.locator(".result")).to_be_in_viewport()
    fits = "() => innerHeight > 900 && innerHeight === document.querySelector('main').offsetHeight"
    page.frames[1].wait_for_function(fits)


def test_the_embed_page_may_ask_no_other_origin(page, serve, tmp_path, problems):
    (tmp_path / "index.html").write_text("Another origin")
    other = serve(tmp_path).url
    page.goto("embed.html#game=meteor")
    expect(button(page, "Body Save")).to_be_visible()
    with page.context.expect_event("weberror"):
        assert not page.evaluate("url => fetch(url).then(() => true, () => false)", other)
    assert "connect-src" in problems.pop()


def test_a_widget_never_touches_the_players_storage(page):
    open_app(page, "#demo=meteor")
    button(page, "Lower HP").tap()
    page.add_init_script(
        """used = [];
        Object.defineProperty(window, "localStorage", { get() { used.push("localStorage") } });"""
    )
    page.goto("embed.html#game=meteor")
    button(page, "Body Save").tap()
    expect(page.locator(".result")).to_contain_text("Body Save", timeout=PATIENCE)
    expect(page.get_by_role("group", name="HP")).to_have_text("4/4")
    assert page.evaluate("used") == []


def test_the_theme_follows_the_reader_unless_the_author_sets_it(host, page):
    widgets = host(element(game="meteor") + element(game="meteor", theme="light"))

    def grounds():
        plates = [each.locator(".plate") for each in widgets.all()]
        return [each.evaluate("e => getComputedStyle(e).backgroundColor") for each in plates]

    light = grounds()
    page.emulate_media(color_scheme="dark")
    assert light[0] == light[1] == grounds()[1] != grounds()[0]


@pytest.mark.parametrize("game", ["meteor", "kodranni", "meat-space"])
def test_a_sample_wiki_page_is_accessible_at_320_px_and_its_example_plays(new_context, game):
    page = new_context(viewport={"width": 320, "height": 640}).new_page()
    page.goto(f"wiki/{game}.html")
    widgets = page.locator("wherewithal-widget")
    expect(page.locator(".plate")).to_have_count(widgets.count())
    expect(button(page, "Show it")).to_have_count(0)
    while "whole example" not in page.locator(".guide").inner_text():
        touch(button(page, "Next step"))
        expect(page.locator(".waiting")).to_have_count(0, timeout=PATIENCE)
        expect(page.locator(".guide")).not_to_contain_text("Refused")
        expect(page.locator(".guide")).not_to_contain_text("Not finished")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.evaluate(AXE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = page.evaluate("axe.run()")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


@pytest.mark.parametrize("platform", ["Plain HTML", "iframe"])
def test_the_builders_snippet_shows_its_own_values_before_it_is_touched(
    host, page, fetched, platform
):
    open_app(page, "#builder")
    page.get_by_label("Widget", exact=True).select_option(label="Meteor: Slots")
    page.get_by_label("Title").fill("Zoë's <pack> 100%")
    button(page, "Add item").tap()
    page.locator("dialog").get_by_label("Name").fill("""Rope & "hook" {{x}}""")
    button(page, "Add").tap()
    page.get_by_label(platform, exact=True).check()
    page.get_by_label("Include a preview").check()
    snippet = page.get_by_label("In the page").input_value()
    fetched.clear()
    host(snippet, script=False)
    scope = page.frame_locator("iframe") if platform == "iframe" else page
    expect(scope.get_by_role("heading", name="Zoë's <pack> 100%")).to_be_visible()
    expect(scope.get_by_text("""Rope & "hook" {{x}}""")).to_be_visible()
    assert not [url for url in fetched if url.endswith(".wasm")]
    before = scope.locator(".drawn").inner_html()
    button(scope, "Reset").tap()
    expect(scope.locator(".waiting")).to_have_count(0, timeout=PATIENCE)
    assert scope.locator(".drawn").inner_html() == before
