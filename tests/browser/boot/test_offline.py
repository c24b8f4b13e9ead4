"""One visit is enough, and updates arrive whole or not at all."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser.steps import (
    expect_value,
    go,
    loader_url,
    open_app,
    sees,
    stored,
    tap,
    wait_until_ready,
)
from paths import ROOT
from wherewithal.site import SiteHandler, read_site, write_site

USE_LIBRARIES = """async (url) => {
    const python = await (await import(url)).startPython();
    const names = ["icepool", "markdown", "segno"];
    await Promise.all(names.map(python.pyimport("wherewithal_host").load));
    return python.runPython("import icepool, markdown_it, segno; icepool.d6.denominator()");
}"""
READ_EMBED = "fetch('embed.js').then((response) => response.text())"
# The next version changes the app and, to strand older tabs if it can, a library loaded on demand.
BUILD_NEXT = """
import sys
from pathlib import Path
from tools import commands, runtime
packs = runtime.python_packs()
for name in ("app", "segno"):
    packs[name]["changed.txt"] = b""
runtime.python_packs = lambda: packs
commands.build(Path(sys.argv[1]))
"""


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("next")
    subprocess.run([sys.executable, "-c", BUILD_NEXT, folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture
def host(serve, built_site, tmp_path):
    """A server with its own copy of the site. `.sent` lists the files that it sent in full."""

    class Handler(SiteHandler):
        def do_GET(self):  # noqa: N802
            if self.server.down:
                self.close_connection = True
            else:
                super().do_GET()

        def log_request(self, code):
            if code == 200:
                self.server.sent.append(self.path.removeprefix(self.server.prefix))

    server = serve(shutil.copytree(built_site, tmp_path / "site"), Handler)
    server.sent, server.down = [], False
    return server


@pytest.fixture
def context(new_context, host):
    return new_context(base_url=host.url, service_workers="allow")


def expect_flag(page, name, value):
    expect(page.locator("html")).to_have_attribute(f"data-{name}", value, timeout=30_000)


def visit(page):
    open_app(page)
    expect_flag(page, "offline", "ready")
    return build_of(page)


def build_of(page):
    return page.locator("html").get_attribute("data-build")


def go_offline(context, host):
    host.down = True
    context.set_offline(True)
    context.new_cdp_session(context.pages[0]).send("Network.clearBrowserCache")


def look_for_update(page):
    """The state in which the new worker ends up."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        // The browser also looks by itself after a load, and may have found it already.
        const { installing, waiting } = await registration.update();
        if (!installing) return waiting.state;
        await new Promise((changed) => (installing.onstatechange = changed));
        return installing.state;
    }""")


def apply_update(page):
    expect_flag(page, "update", "waiting")
    with page.expect_navigation():
        tap(page, "Update")
    wait_until_ready(page)
    expect_flag(page, "offline", "ready")


def travelling(site):
    """The files that the app fetches: of a large one, only its xz copy."""
    files = read_site(site)
    return {name: content for name, content in files.items() if f"{name}.xz" not in files}


def cached(page):
    return page.evaluate("""async () => {
        const cache = await caches.open(`wherewithal:${location.pathname}`);
        return (await cache.keys()).map(({ url }) => url);
    }""")


def test_after_one_visit_games_and_dialogs_never_opened_before_work_offline(page, context, host):
    visit(page)
    sees(page, "Ready to use offline")
    go_offline(context, host)
    for game, button in [
        ("meteor", "Body Save"),
        ("kodranni", "Raise Exertion"),
        ("meat-space", "Take cover"),
    ]:
        tap(open_app(page, f"#demo={game}"), button)
        expect(page.locator(".log li")).to_have_count(1)
    expect_flag(page, "offline", "ready")
    tap(page, "Dice tray")
    page.get_by_label("Dice notation").fill("3d6")
    sees(page, "Average 10.5")
    tap(page, "Close", "Menu", "Share")
    expect(page.locator(".qr svg")).to_be_visible()


def test_a_new_version_arrives_with_data_intact_and_newer_saves_are_left_unharmed(
    page, host, next_site
):
    old = visit(page)
    go(page, "demo=meteor")
    write_site(read_site(next_site), host.directory)
    look_for_update(page)
    sees(page, "A new version is ready")
    tap(page, "Lower HP")
    newer = {f"wherewithal:{kind}:z": '{"format":99,"new":1}' for kind in ("record", "history")}
    page.evaluate("(texts) => void Object.assign(localStorage, texts)", newer)
    go(page, "")
    sees(page, "A newer version saved a record here")
    go(page, "demo=meteor")
    tap(page, "Edit Notes")
    page.locator("dialog textarea").fill("Half a thought")
    page.keyboard.press("Escape")
    assert build_of(page) == old

    apply_update(page)
    assert build_of(page) != old
    expect_value(page, "HP", "3/4")
    tap(page, "Edit Notes")
    expect(page.locator("dialog textarea")).to_have_value("Half a thought")
    # The notes saved themselves, so they are a step to undo too.
    tap(page, "Close", "Undo", "Undo")
    expect_value(page, "HP", "4/4")
    assert newer.items() <= stored(page).items()


def test_a_first_visit_downloads_each_file_once(page, host, built_site):
    visit(page)
    assert sorted(name or "index.html" for name in host.sent) == sorted(travelling(built_site))


def test_each_change_of_state_is_announced(page):
    page.add_init_script("""
        window.states = [];
        addEventListener("wherewithal:offline", () =>
            states.push(document.documentElement.dataset.offline));
    """)
    visit(page)
    assert page.evaluate("states") == ["preparing", "ready"]


def test_the_manifest_is_valid_and_its_icons_load(page, context):
    visit(page)
    manifest = context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = page.request.get(manifest["url"]).json()["icons"]
    measure = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return `${image.width}x${image.height}`;
    }"""
    sizes = [page.evaluate(measure, icon["src"]) for icon in icons]
    assert sizes == [icon["sizes"] for icon in icons] == ["192x192", "512x512", "512x512"]


def test_an_update_fetches_only_changes_and_waits_for_a_tap(page, host, built_site, next_site):
    old = visit(page)
    page.evaluate("localStorage.setItem('kept', 'yes')")
    before, after = travelling(built_site), travelling(next_site)
    write_site(read_site(next_site), host.directory)
    host.sent.clear()

    assert visit(page) == old
    expect_flag(page, "update", "waiting")
    page.reload()
    wait_until_ready(page)
    assert build_of(page) == old
    apply_update(page)

    assert build_of(page) != old
    assert page.locator("html").get_attribute("data-update") is None
    assert page.evaluate("localStorage.getItem('kept')") == "yes"
    changed = {name for name in after if after[name] != before.get(name)}
    assert set(host.sent) == changed - {"embed.js"}
    assert not [name for name in host.sent if name.startswith(("wiki/", "embed"))]
    assert page.evaluate(READ_EMBED) == after["embed.js"].decode() != before["embed.js"].decode()
    assert not [name for name in host.sent if ".wasm" in name or "icepool" in name]
    assert len(cached(page)) == len(after) - 1  # All but sw.js, and nothing of the old version.


def test_an_embed_script_that_differs_by_more_than_names_is_fetched(page, context, host, next_site):
    visit(page)
    page.evaluate("""async () => {
        const cache = await caches.open(`wherewithal:${location.pathname}`);
        const [key] = await cache.keys("embed.js", { ignoreSearch: true });
        await cache.put(key, new Response(`older();${await (await cache.match(key)).text()}`));
    }""")
    write_site(read_site(next_site), host.directory)
    look_for_update(page)
    apply_update(page)
    go_offline(context, host)
    assert page.evaluate(READ_EMBED) == (next_site / "embed.js").read_text("utf-8")


def test_an_update_is_applied_though_the_page_is_fetching_at_that_moment(page, host, next_site):
    old = visit(page)
    write_site(read_site(next_site), host.directory)
    look_for_update(page)
    page.evaluate("""() => addEventListener("wherewithal:update", async () => {
        for (let count = 0; count < 40; count++) {
            fetch("manifest.webmanifest").catch(() => {});
            await new Promise((resolve) => setTimeout(resolve, 4));
        }
    })""")
    apply_update(page)
    assert build_of(page) != old


def test_an_older_tab_keeps_working_after_another_updates(
    page, context, host, built_site, next_site
):
    old = visit(page)
    older_tab = context.new_page()
    visit(older_tab)
    write_site(read_site(next_site), host.directory)
    look_for_update(page)
    apply_update(page)
    go_offline(context, host)

    assert build_of(older_tab) == old
    assert older_tab.evaluate(USE_LIBRARIES, loader_url(built_site, host.url)) == 6
    apply_update(older_tab)
    assert build_of(older_tab) == build_of(page) != old


@pytest.mark.parametrize("fault", ["missing file", "cut file", "old page"])
def test_a_broken_update_leaves_the_old_version_and_a_mended_one_arrives(
    page, context, host, built_site, next_site, fault
):
    old = visit(page)
    broken = read_site(next_site)
    [app] = [name for name in broken if name.startswith("assets/app-") and name.endswith(".xz")]
    if fault == "missing file":
        del broken[app]
    elif fault == "cut file":
        broken[app] = broken[app][:100]
    else:
        broken["index.html"] = (built_site / "index.html").read_bytes()
    write_site(broken, host.directory)

    assert look_for_update(page) == "redundant"
    host.down = True
    assert visit(page) == old
    assert page.locator("html").get_attribute("data-update") is None

    shutil.copytree(next_site, host.directory, dirs_exist_ok=True)
    host.down = False
    assert visit(page) == old
    apply_update(page)
    assert build_of(page) != old


def test_files_that_the_browser_evicted_are_fetched_again(page):
    visit(page)
    whole = set(cached(page))
    page.evaluate("async () => { for (const key of await caches.keys()) await caches.delete(key) }")
    visit(page)
    assert set(cached(page)) == whole


def test_other_projects_caches_on_the_same_origin_are_left_alone(page):
    page.goto("licences.txt")
    page.evaluate("caches.open('wherewithal:/other/').then((c) => c.put('/a', new Response('b')))")
    visit(page)
    assert page.evaluate("caches.match('/a').then((response) => response.text())") == "b"
    expect_flag(page, "snapshot", "made")
    ours = ["wherewithal:/games/table/", "wherewithal-snapshot:/games/table/"]
    assert page.evaluate("caches.keys()") == ["wherewithal:/other/", *ours]


def test_an_incomplete_first_copy_is_not_called_ready(page, host):
    next(host.directory.glob("assets/segno-*.pack.xz")).unlink()
    open_app(page)
    expect_flag(page, "offline", "unavailable")


def test_on_plain_http_the_app_plays_saves_shares_and_says_that_offline_needs_https(
    new_context, site, allowed_urls
):
    on_the_lan = site.replace("127.0.0.1", "table.test")
    allowed_urls.append(on_the_lan)
    page = open_app(new_context(base_url=on_the_lan, service_workers="allow").new_page())
    sees(page, "Offline use needs https")
    tap(page, "Try Meteor", "Lower HP")
    expect_value(open_app(page, "#demo=meteor"), "HP", "3/4")
    # There is no clipboard here, so the link is handed over to copy by hand.
    tap(page, "Menu", "Share", "Copy link")
    link = page.locator("dialog textarea").input_value()
    assert link.startswith(f"{on_the_lan}#share=")
    go(page, link.partition("#")[2])
    sees(page, "You have this character")
