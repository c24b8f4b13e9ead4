"""Chromium turns its heap profiler on for a random share of launches. Python must start there."""

import html

import pytest
from playwright.sync_api import expect

from browser.steps import open_app
from paths import TESTS
from tools.chromium import chromium

ALWAYS_PROFILE = (
    "--enable-features=HeapProfilerReporting:stable-probability/1.0/nonstable-probability/1.0"
    "/renderer-prob-pct/100/renderer-sampling-rate-bytes/1000"
)
EXAMPLES = sorted((TESTS / "scripts").glob("kodranni-*.json"))[:3]
GLOBALS = "Object.getOwnPropertyNames(WebAssembly)"


@pytest.fixture(scope="module")
def browser(browser):
    arguments = [ALWAYS_PROFILE, "--no-proxy-server"]
    profiled = browser.browser_type.launch(executable_path=chromium(), args=arguments)
    yield profiled
    profiled.close()


def test_the_app_starts_and_plays(page):
    open_app(page, "#demo=meteor")
    page.get_by_role("button", name="Lower HP", exact=True).tap()
    expect(page.get_by_role("group", name="HP", exact=True)).to_contain_text("3/4")


def test_widgets_start_and_leave_the_pages_webassembly_alone(page, site, serve, tmp_path):
    # The crash needs a sample to fall while a widget opens, so several open with work to do.
    options = ['game="kodranni"', 'game="meteor"', 'widget="dice"']
    options += [f'script="{html.escape(path.read_text("utf-8"))}"' for path in EXAMPLES]
    head = f'<meta charset="utf-8"><link rel="icon" href="data:,"><script src="{site}embed.js">'
    body = "".join(f"<wherewithal-widget {each}></wherewithal-widget>" for each in options)
    (tmp_path / "index.html").write_text(f"{head}</script>{body}", "utf-8")
    page.goto(serve(tmp_path).url)
    before = page.evaluate(GLOBALS)
    names = ["Reset", "Reset", "Roll d6", *["Show it"] * len(EXAMPLES)]
    for widget, name in zip(page.locator("wherewithal-widget").all(), names, strict=True):
        widget.get_by_role("button", name=name, exact=True).click()
        expect(widget).to_have_attribute("data-state", "ready", timeout=60_000)
    expect(page.get_by_role("button", name="Next step")).to_have_count(len(EXAMPLES))
    assert "Suspending" in before
    assert page.evaluate(GLOBALS) == before


def test_python_cannot_switch_stacks(page, site, built_site):
    """The cause itself, since whether a sample falls on a side stack is partly chance."""
    [loader] = built_site.glob("assets/python-*.js")
    page.goto("licences.txt")
    ask = """async (url) => (await (await import(url)).startPython())
        .runPythonAsync("from pyodide.ffi import can_run_sync; can_run_sync()")"""
    assert page.evaluate(ask, f"{site}assets/{loader.name}") is False
