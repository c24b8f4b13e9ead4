"""The site on small servers that do to it what real hosts are reported to, and in old browsers."""

import re
import shutil
import subprocess
import sys
import zipfile
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from browser.steps import button, open_app, wait_until_ready
from paths import ROOT
from tools.fetch import NODE_MODULES, node
from wherewithal.site import TYPES, SiteHandler

PATIENCE = 60_000
WIDGET = '<wherewithal-widget game="meteor"></wherewithal-widget>'


class Host(SiteHandler):
    """Sends what `answer` gives, or hangs up once the server is `down`."""

    def do_GET(self):  # noqa: N802
        if getattr(self.server, "down", False):
            self.close_connection = True
            return
        try:
            status, headers, body = self.answer(urlsplit(self.path).path)
        except OSError:
            status, headers, body = 404, {}, b""
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def answer(self, path):
        file = self.server.file_at(path)
        kind = TYPES.get(file.suffix, "application/octet-stream")
        return 200, {"Content-Type": kind}, file.read_bytes()


class Itch(Host):
    def answer(self, path):
        if path.endswith("/"):
            return 403, {}, b"Forbidden"
        status, headers, body = super().answer(path)
        if body.startswith(b"\x1f\x8b"):
            headers["Content-Encoding"] = "gzip"
        if path.endswith(".html"):
            body += f'<script defer src="{self.server.prefix}htmlgame.js"></script>'.encode()
        return status, headers, body


class Netlify(Host):
    """With Pretty URLs: a page lives at its address without `.html`, and links are rewritten."""

    def answer(self, path):
        if path != _pretty(path):
            return 301, {"Location": _pretty(path)}, b""
        is_page = "." not in path.rpartition("/")[2]
        status, headers, body = super().answer(path + ".html" * (is_page and path[-1] != "/"))
        if is_page:
            link = r'<a href="([^"#][^"]*)"'
            text = re.sub(
                link, lambda a: f"<a href='{_pretty(urljoin(path, a[1]))}'", body.decode()
            )
            body = text.encode()
        return status, headers, body


def _pretty(path):
    return re.sub(r"(index)?\.html$", "", path)


@pytest.fixture(scope="module")
def unzipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("itch")
    command = [sys.executable, ROOT / "build.py", "zip", "--out", folder / "site.zip"]
    subprocess.run(command, check=True)
    with zipfile.ZipFile(folder / "site.zip") as archive:
        archive.extractall(folder / "site")
    (folder / "site" / "htmlgame.js").write_text("")
    return folder / "site"


def expect_hp(scope, text):
    expect(scope.get_by_role("group", name="HP", exact=True)).to_have_text(text, timeout=PATIENCE)


def expect_html(scope, name, value):
    expect(scope.locator("html")).to_have_attribute(f"data-{name}", value, timeout=PATIENCE)


def play_and_share(scope):
    expect_html(scope, "state", "ready")
    scope.get_by_role("link", name="Try Meteor").tap()
    button(scope, "Lower HP").tap()
    button(scope, "Menu").tap()
    button(scope, "Share").press("Enter")
    return scope.get_by_label("Share link").input_value()


def expect_to_open(link, device):
    page = device.new_page()
    page.goto(link)
    wait_until_ready(page)
    expect(button(page, "Keep this character")).to_be_visible()
    expect_hp(page, "3/4")


def go_offline(page, host):
    host.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_on_itch_the_zip_starts_in_a_frame_shares_and_works_offline(
    serve, unzipped, new_context, tmp_path
):
    host = serve(unzipped, Itch)
    frame = f'<iframe src="{host.url}index.html?v=1" width="1100" height="780"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    page = new_context(service_workers="allow").new_page()
    page.goto(serve(tmp_path).url)
    app = page.frame_locator("iframe")
    link = play_and_share(app)
    assert link.startswith(f"{host.url}index.html#share=")
    expect_to_open(link, new_context())

    expect_html(app, "offline", "ready")
    go_offline(page, host)
    page.goto(page.url)
    expect_html(app, "state", "ready")
    app.get_by_role("link", name="Try Meteor").tap()
    button(app, "Lower HP").tap()
    expect_hp(app, "2/4")


def test_on_itch_no_link_leads_to_a_folder(serve, unzipped, new_context):
    host = serve(unzipped, Itch)
    page = new_context().new_page()
    page.goto(f"{host.url}wiki/meteor.html")
    page.get_by_role("link", name="Make a widget").tap()
    wait_until_ready(page)
    assert f'src="{host.url}embed.js"' in page.get_by_label("In the page").input_value()
    start = page.request.get(f"{host.url}manifest.webmanifest").json()["start_url"]
    assert page.request.get(urljoin(host.url, start)).ok

    link = (ROOT / "tests/samples/format-1/played/links.txt").read_text().split()[0]
    page.goto(f"{host.url}embed.html#{link.partition('#')[2]}")
    button(page, "Show it").tap()
    opener = page.get_by_role("link", name="Open in the app")
    assert opener.get_attribute("href", timeout=PATIENCE).startswith(f"{host.url}index.html#")


def test_on_netlify_the_app_starts_shares_and_works_offline_with_its_wiki(
    serve, built_site, new_context
):
    host = serve(built_site, Netlify)
    page = open_app(new_context(base_url=host.url, service_workers="allow").new_page())
    expect_to_open(play_and_share(page), new_context())

    expect_html(page, "offline", "ready")
    go_offline(page, host)
    expect_hp(open_app(page, "demo=meteor"), "3/4")
    page.goto("wiki/kodranni.html")
    page.get_by_role("navigation").get_by_role("link", name="Meteor").tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Meteor")
    assert page.url == f"{host.url}wiki/meteor"


@pytest.fixture
def spoilt(serve, built_site, tmp_path):
    """spoilt(pattern) serves a site with bad files that may be cached for good, and a cure."""

    def spoil(pattern):
        folder = shutil.copytree(built_site, tmp_path / "site")
        for path in folder.glob(f"assets/{pattern}"):
            path.write_text("<h1>Sign in to the Wi-Fi</h1>")
        return serve(folder).url, lambda: shutil.copytree(built_site, folder, dirs_exist_ok=True)

    return spoil


@pytest.mark.parametrize(
    "pattern", ["*.wasm.xz", "*.pack.xz", "py*.js", "unpack-*.js", "pyscript-*/core.js"]
)
def test_trying_again_does_not_reuse_a_bad_cached_file(page, spoilt, pattern):
    site, cure = spoilt(pattern)
    page.goto(site)
    expect_html(page, "state", "failed")
    cure()
    with page.expect_navigation(timeout=PATIENCE):
        button(page, "Try again").tap()
    wait_until_ready(page)


@pytest.mark.parametrize(
    "pattern", ["*.wasm", "*.pack", "pyodide-*.js", "python-*.js", "launcher-*.js"]
)
def test_a_widget_that_tries_again_does_not_reuse_a_bad_cached_file(page, spoilt, pattern):
    site, cure = spoilt(pattern)
    page.goto(f"{site}embed.html#game=meteor")
    button(page, "Lower HP").tap()
    expect_html(page, "state", "failed")
    cure()
    button(page, "Try again").tap()
    expect_hp(page, "3/4")


def test_a_wiki_page_left_open_across_an_update_says_to_reload(page, serve, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "site")
    script = f'<script src="{serve(folder).url}embed.js"></script>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{script}{WIDGET}')
    page.goto(serve(tmp_path).url)
    expect_hp(page, "4/4")
    [loader] = folder.glob("assets/python-*.js")
    loader.rename(loader.with_name("python-next.js"))
    embed = folder / "embed.js"
    embed.write_bytes(embed.read_bytes().replace(loader.name.encode(), b"python-next.js"))

    button(page, "Lower HP").tap()
    expect(page.get_by_text("has been updated since this page was opened")).to_be_visible()
    expect(button(page, "Try again")).to_be_hidden()
    page.reload()
    button(page, "Lower HP").tap()
    expect_hp(page, "3/4")


@pytest.mark.parametrize(
    "ageing",
    [
        "delete window.DecompressionStream",
        "delete Document.prototype.adoptedStyleSheets; CSSStyleSheet = undefined",
        "CSS.supports = () => false",
    ],
)
@pytest.mark.parametrize("address", ["./", "embed.html#game=meteor", "wiki/meteor.html"])
def test_an_old_browser_is_told_which_ones_will_do(page, ageing, address):
    page.add_init_script(ageing)
    page.goto(address)
    told = page.locator("[data-state=failed]").first
    expect(told).to_contain_text("too old")
    expect(page.get_by_text("too old").first).to_be_visible()
    oldest = re.findall(r"(?:Safari|Chrome|Firefox) [\d.]*\d", told.inner_text())
    docs = (ROOT / "docs" / "reference" / "publishing.md").read_text("utf-8")
    assert [each in docs for each in oldest] == [True] * 3


def test_the_scripts_that_say_so_use_no_syntax_after_2017(built_site):
    def rewritten(script, *options):
        command = [node(), NODE_MODULES / "esbuild/bin/esbuild", *options]
        return subprocess.run(command, input=script, capture_output=True, check=True).stdout

    start = re.search(rb"(?s)<script>(.*)</script>", (built_site / "index.html").read_bytes())[1]
    for script in (start, (built_site / "embed.js").read_bytes()):
        lowered = rewritten(script, "--target=es2017", "--supported:dynamic-import=true")
        assert lowered == rewritten(script)
