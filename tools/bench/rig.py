"""The servers and browser profiles that every measurement uses."""

import json
import shutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple, cast

from playwright.sync_api import Page, Playwright, sync_playwright

from tools.chromium import chromium
from tools.fetch import NODE_MODULES
from wherewithal.site import SiteHandler, SiteServer

PROBES = (Path(__file__).parent / "probes.js").read_text("utf-8")
# Chromium's heap profiler crashes stock Pyodide, which is the baseline.
NEVER_PROFILE = (
    "--enable-features=HeapProfilerReporting:stable-probability/0.0/nonstable-probability/0.0"
)
STOCK_PAGE = """<!doctype html><html data-state="loading"><meta charset="utf-8"><title>Stock</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="assets/pyscript/core.css">
<script type="module" src="assets/pyscript/core.js"></script>
<body><script type="py" config='{"interpreter": "./assets/pyodide/pyodide.mjs"}'>
import js
js.document.documentElement.dataset.state = "ready"
</script>"""

# Milliseconds to each moment, by its name.
Times = dict[str, float]
# Each row is the name of a figure, and its measured value.
Rows = Iterator[tuple[str, str]]


class Options(NamedTuple):
    rounds: int
    slowdown: int
    games: Sequence[str]


class CountingServer(SiteServer):
    sent = 0


class CountingHandler(SiteHandler):
    def _send_head(self) -> bytes:
        body = super()._send_head()
        cast(CountingServer, self.server).sent += len(body)
        return body


class Rig:
    def __init__(
        self, stack: ExitStack, playwright: Playwright, site: Path, other: Path | None
    ) -> None:
        self._stack = stack
        self._playwright = playwright
        self.scratch = Path(stack.enter_context(TemporaryDirectory()))
        self.site = site
        self.ours = self.serve(site)
        self.servers = {"ours": self.ours} | ({"other": self.serve(other)} if other else {})
        self.sites = {name: server.url for name, server in self.servers.items()}
        stock = self.scratch / "stock"
        shutil.copytree(NODE_MODULES / "@pyscript/core/dist", stock / "assets/pyscript")
        shutil.copytree(NODE_MODULES / "pyodide", stock / "assets/pyodide")
        (stock / "index.html").write_text(STOCK_PAGE, "utf-8")
        self.stock = self.serve(stock)

    def serve(self, folder: Path) -> CountingServer:
        server = self._stack.enter_context(CountingServer(folder, handler=CountingHandler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self._stack.callback(server.shutdown)
        return server

    @contextmanager
    def device(self, profile: Path | None = None, user_agent: str | None = None) -> Iterator[Page]:
        """A tablet with a profile on disk, so that its caches work as a player's do."""
        with self._playwright.chromium.launch_persistent_context(
            profile or mkdtemp(dir=self.scratch),
            executable_path=chromium(),
            args=["--no-proxy-server", NEVER_PROFILE],
            viewport={"width": 1180, "height": 820},
            has_touch=True,
            user_agent=user_agent,
        ) as context:
            context.set_default_timeout(180_000)
            context.add_init_script(PROBES)
            yield context.pages[0]


@contextmanager
def rig(site: Path, other: Path | None = None) -> Iterator[Rig]:
    with ExitStack() as stack:
        yield Rig(stack, stack.enter_context(sync_playwright()), site, other)


def devtools_command(page: Page, name: str, **arguments: Any) -> Any:
    return page.context.new_cdp_session(page).send(name, arguments)


def load(page: Page, url: str) -> Times:
    """Milliseconds from navigation to `ready` and, for our page, to the `sheet` on screen."""
    if page.url != "about:blank":
        page.goto("about:blank")
    page.goto(url, wait_until="commit")
    times: Times = page.evaluate("probes.started")
    # The player looks at the sheet for a moment, and the browser stores its compiled code.
    page.wait_for_timeout(900)
    return times


def load_in_new_tab(beside: Page, url: str, slowdown: int = 1, stay_ms: int = 0) -> Times:
    """Loads a page as a returning player does: in a new tab, whose process has compiled nothing."""
    with beside.context.new_page() as page:
        devtools_command(page, "Emulation.setCPUThrottlingRate", rate=slowdown)
        times = load(page, url)
        page.wait_for_timeout(stay_ms)
        return times


def wait_for_offline(page: Page) -> None:
    page.wait_for_selector("html[data-offline=ready]", state="attached")
    page.wait_for_selector("html:not([data-snapshot=making])", state="attached")


def store(page: Page, server: CountingServer, texts: Mapping[str, str]) -> None:
    page.goto(f"{server.url}licences.txt")
    fill = "texts => Object.entries(JSON.parse(texts)).forEach(e => localStorage.setItem(...e))"
    page.evaluate(fill, json.dumps(texts))
