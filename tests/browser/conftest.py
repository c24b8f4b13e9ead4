"""Chromium on the built site.

Every test fails on a request to another origin, an uncaught error or a breach of the
Content-Security-Policy. A test that causes one on purpose asserts on `problems` and clears it.
"""

from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from browser.chromium import launch
from serving import running
from wherewithal.site import SiteHandler, SiteServer

SUB_PATH = "/games/table/"
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`CSP: ${event.effectiveDirective} blocked ${event.blockedURI}`)));
"""


@pytest.fixture(scope="session")
def site(built_site):
    """The site's address, ending in a slash."""
    with running(SiteServer(built_site, prefix=SUB_PATH)) as server:
        yield server.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # To the browser, table.test is a plain-http host like a laptop on the LAN.
        yield launch(playwright.chromium, "--host-resolver-rules=MAP table.test 127.0.0.1")


@pytest.fixture
def problems():
    found = []
    yield found
    assert not found


@pytest.fixture
def allowed_urls(site):
    """Requests must start with one of these."""
    return [site, "blob:", "data:"]


@pytest.fixture
def serve(allowed_urls):
    """serve(folder) starts a server on an origin of its own. Its address is `.url`."""
    with ExitStack() as stack:

        def start(folder, handler=SiteHandler):
            server = SiteServer(folder, prefix=SUB_PATH, handler=handler)
            allowed_urls.append(server.url)
            return stack.enter_context(running(server))

        yield start


@pytest.fixture
def new_context(browser, site, allowed_urls, problems):
    """new_context(**options) is a new device. Pass service_workers="allow" to work offline."""

    def check(request):
        if not request.url.startswith(tuple(allowed_urls)):
            problems.append(f"Request outside the site: {request.url}")

    with ExitStack() as stack:

        def create(**options):
            defaults = {**TABLET, "base_url": site, "service_workers": "block"}
            context = stack.enter_context(browser.new_context(**defaults | options))
            context.set_default_timeout(15_000)
            context.add_init_script(REPORT_VIOLATIONS)
            context.on("request", check)
            context.on("weberror", lambda event: problems.append(f"Uncaught: {event.error}"))
            return context

        yield create


@pytest.fixture
def context(new_context):
    return new_context()


@pytest.fixture
def page(context):
    return context.new_page()
