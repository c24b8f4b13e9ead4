"""Starting: progress, the reason when it fails, and the loader on other sites' pages."""

import re
from time import monotonic
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from browser.steps import final_state, loader_url, open_app, wait_until_ready
from wherewithal.site import TYPES

RECORD_PROGRESS = """
window.progress = [];
new MutationObserver(([{ target }]) => target.matches("#loader *") && progress.push(target.value))
  .observe(document, { subtree: true, attributeFilter: ["value"] });
"""


def failure(page):
    page.goto("./")
    assert final_state(page) == "failed"
    return page.locator("#loader-text").inner_text()


def test_pyscript_runs_the_app_and_asks_for_nothing_twice_or_in_vain(page):
    responses = []
    page.on("response", responses.append)
    page.add_init_script("addEventListener('py:done', () => { window.pyscriptRan = true })")
    open_app(page)
    page.wait_for_function("() => window.pyscriptRan")
    urls = [response.url for response in responses]
    assert {response.status for response in responses} == {200}
    assert len(urls) == len(set(urls))
    assert not [url for url in urls if any(n in url for n in ("icepool", "markdown", "segno"))]


def test_pyscripts_own_package_is_not_compiled_at_each_start(page, built_site, site):
    open_app(page)
    origin = page.evaluate(
        "async (url) => (await (await import(url)).startPython()).pyimport('pyscript').__file__",
        loader_url(built_site, site),
    )
    assert origin.endswith(".pyc")


def test_progress_rises_with_the_bytes_until_it_is_full(page):
    page.add_init_script(RECORD_PROGRESS)
    open_app(page)
    progress = page.evaluate("progress")
    assert len(set(progress)) >= 4
    assert progress == sorted(progress)
    assert progress[-1] == 1


@pytest.mark.parametrize(
    "pattern",
    [
        "pyodide-*.wasm.xz",
        "unpack-*.js",
        "pyodide-*.js",
        "stdlib-*.pack.xz",
        "app-*.pack.xz",
        "python-*.js",
        "launcher-*.js",
        "early-*.js",
        "pyscript-*/core.js",
        "pyscript-*/core-*.js",
        "pyscript-*/error-*.js",
    ],
)
def test_a_missing_file_is_named_and_trying_again_works(page, built_site, pattern):
    [missing] = (built_site / "assets").glob(pattern)
    page.route(f"**/{missing.name}", lambda route: route.fulfill(status=404))
    assert f"answered 404 for {missing.name}" in failure(page)
    page.unroute_all()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").tap()
    wait_until_ready(page)


@pytest.mark.parametrize(("online", "words"), [("true", "connection failed"), ("false", "offline")])
def test_a_lost_connection_is_told_from_being_offline(page, online, words):
    page.add_init_script(f"Object.defineProperty(navigator, 'onLine', {{ value: {online} }})")
    page.route("**/*.wasm.xz", lambda route: route.abort())
    assert words in failure(page)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [("*.wasm.xz", "could not start Python"), ("libs-*.pack.xz", "damaged libs-")],
)
def test_a_damaged_file_fails_instead_of_hanging(page, pattern, words):
    page.route(f"**/{pattern}", lambda route: route.fulfill(body="<h1>Sign in to the Wi-Fi</h1>"))
    assert words in failure(page)


def test_a_stalled_download_fails_instead_of_hanging(page):
    page.clock.install()
    held = []
    page.route("**/*.wasm.xz", held.append)
    with page.expect_request("**/*.wasm.xz"):
        page.goto("./")
    page.wait_for_function("() => document.querySelector('#loader progress').value > 0")
    # Other files may still be arriving, and each of their chunks restarts the wait.
    deadline = monotonic() + 30
    while page.locator("html[data-state=loading]").count() and monotonic() < deadline:
        page.clock.fast_forward(31_000)
    assert final_state(page) == "failed"
    expect(page.locator("#loader-text")).to_contain_text("has stalled")


def test_a_browser_without_webassembly_is_told_so(page):
    page.add_init_script("delete window.WebAssembly")
    assert "WebAssembly is missing" in failure(page)


def test_a_python_error_at_start_is_shown(page, site):
    def break_main(route):
        text = re.sub(r"^start\(\)$", "1 / 0", route.fetch().text(), flags=re.MULTILINE)
        route.fulfill(body=text, content_type="text/html")

    page.route(site, break_main)
    assert "ZeroDivisionError: division by zero" in failure(page)


def test_the_app_starts_where_indexeddb_is_denied(page):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('Denied') }")
    page.goto("./")
    assert final_state(page) == "ready"


def test_the_app_starts_on_a_host_that_does_not_know_the_wasm_type(page, monkeypatch):
    monkeypatch.delitem(TYPES, ".wasm")
    # With no service worker to store it unpacked, the plain file is the one to fetch.
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    with page.expect_response("**/*.wasm") as wasm:
        open_app(page)
    assert wasm.value.headers["content-type"] == "application/octet-stream"


def test_the_policy_blocks_other_origins_and_injected_scripts(page, problems, serve, tmp_path):
    (tmp_path / "index.html").write_text("Another origin")
    open_app(page)
    fetched = "(url) => fetch(url).then(() => true, () => false)"
    assert not page.evaluate(fetched, serve(tmp_path).url)
    with page.expect_event("pageerror", lambda error: "script-src" in error.message):
        page.evaluate("document.body.innerHTML += '<img src=data:, onerror=window.ran=1>'")
    assert page.evaluate("window.ran") is None
    assert any("connect-src" in problem for problem in problems)
    problems.clear()


def test_the_policy_allows_style_attributes_and_saving_a_file(page):
    open_app(page)
    page.evaluate("""() => {
        const link = `<a id=t download=a.json style="position: fixed; top: 7px; z-index: 99">x</a>`;
        document.body.insertAdjacentHTML("beforeend", link);
        document.querySelector("#t").href = URL.createObjectURL(new Blob(["{}"]));
    }""")
    expect(page.locator("#t")).to_have_css("top", "7px")
    with page.expect_download() as download:
        page.locator("#t").dispatch_event("click")
    assert download.value.path().read_text() == "{}"


def test_the_loader_works_in_a_sandboxed_frame_on_another_site(
    new_context, serve, built_site, site, tmp_path
):
    (tmp_path / "index.html").write_text('<iframe sandbox="allow-scripts" src="f.html"></iframe>')
    (tmp_path / "f.html").write_text("<p>A wiki page</p>")
    wiki = serve(tmp_path).url
    assert urlsplit(wiki).netloc != urlsplit(site).netloc
    # Playwright's way of blocking service workers throws in a sandbox.
    page = new_context(service_workers="allow").new_page()
    page.goto(wiki)
    result = page.frames[1].evaluate(
        """async (url) => {
            const before = [fetch, WebAssembly.instantiateStreaming];
            const { startPython } = await import(url);
            const [python, again] = await Promise.all([startPython(), startPython()]);
            return {
                shared: python === again,
                untouched: before[0] === fetch && before[1] === WebAssembly.instantiateStreaming,
                html: python.runPython("import wherewithal, htpy; str(htpy.b['<'])"),
            };
        }""",
        loader_url(built_site, site),
    )
    assert result == {"shared": True, "untouched": True, "html": "<b>&lt;</b>"}


@pytest.mark.parametrize("pattern", ["*.wasm", "pyodide-*.js", "icepool-*.pack"])
def test_the_loader_can_be_asked_again_after_a_failure(page, built_site, site, pattern):
    attempt = """async (url) => {
        const python = await (await import(url)).startPython();
        await python.pyimport("wherewithal_host").load("icepool");
        return python.runPython("import icepool; icepool.d6.denominator()");
    }"""
    caught = f"(url) => ({attempt})(url).catch((error) => error.message)"
    page.goto("licences.txt")
    page.route(f"**/{pattern}", lambda route: route.fulfill(status=503))
    assert "answered 503" in page.evaluate(caught, loader_url(built_site, site))
    page.unroute_all()
    assert page.evaluate(caught, loader_url(built_site, site)) == 6
