"""Measures how cost grows with data, by comparing a large store with a small one."""

import json
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from time import monotonic
from typing import Any

from playwright.sync_api import Page

from tools.bench import players
from tools.bench.rig import Options, Rig, Rows, load, load_in_new_tab, store, wait_for_offline
from tools.bench.timing import against, column, interleaved, time_taps, warm_code_cache
from wherewithal.engine.model.campaign import MAX_SEATS
from wherewithal.script import MAX_STEPS

LONG_LOG = 2_000
CROWD, CROWD_LOG = 600, 100
MEMORY_CAP = 10**9
Texts = Mapping[str, str]
_SHEET = "#character=meteor"
# A small process starts the script, because a child's peak memory begins at its parent's.
_CAPPED = f"""
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_maxrss / 1000, used.ru_utime + used.ru_stime)
"""


@contextmanager
def _pair(rig: Rig, options: Options, much: Texts, little: Texts) -> Iterator[dict[str, Page]]:
    with ExitStack() as stack:
        pages = {}
        for name, texts in (("much", much), ("little", little)):
            page = pages[name] = stack.enter_context(rig.device())
            store(page, rig.ours, texts)
            load(page, rig.ours.url)
            wait_for_offline(page)
        yield pages


def _starts(rig: Rig, options: Options, pages: Mapping[str, Page], *fragments: str) -> str:
    measurers = {}
    for (name, page), fragment in zip(pages.items(), fragments, strict=True):
        page.goto("about:blank")
        measurers[name] = partial(load_in_new_tab, page, rig.ours.url + fragment, options.slowdown)
    warm_code_cache(measurers)
    return against(
        *(column(each, "ready") for each in interleaved(measurers, options.rounds).values())
    )


def _taps(
    rig: Rig, options: Options, pages: Mapping[str, Page], fragment: str, names: Sequence[str]
) -> str:
    for page in pages.values():
        load(page, rig.ours.url + fragment)
    times = time_taps(pages, names, options)
    return against(*(column(each, "painted") for each in times.values()))


def campaign(rig: Rig, options: Options) -> Rows:
    with _pair(rig, options, players.table(6, LONG_LOG), players.newcomer("meteor")) as pages:
        figure = f"A campaign of six with {LONG_LOG:,} entries each, against a sheet: start"
        yield figure, _starts(rig, options, pages, "#table", _SHEET)


def crowding(rig: Rig, options: Options) -> Rows:
    with _pair(rig, options, players.veteran(), players.newcomer("meteor")) as pages:
        figure = "100 characters against one"
        yield f"{figure}: start on the front page", _starts(rig, options, pages, "", "")
        yield f"{figure}: start on a sheet", _starts(rig, options, pages, _SHEET, _SHEET)
        yield f"{figure}: tap", _taps(rig, options, pages, _SHEET, players.TAPS["meteor"])


def long_log(rig: Rig, options: Options) -> Rows:
    with _pair(rig, options, players.table(1, LONG_LOG), players.table(1, 0)) as pages:
        times = _taps(rig, options, pages, _SHEET, players.TAPS["meteor"])
        yield f"A log of {LONG_LOG:,} entries against an empty one: tap", times


def full_table(rig: Rig, options: Options) -> Rows:
    with _pair(rig, options, players.table(MAX_SEATS, 20), players.table(4, 20)) as pages:
        times = _taps(rig, options, pages, "#table", players.CARD_TAPS)
        yield f"A table of {MAX_SEATS} against one of 4: tap", times


@contextmanager
def _blocking(page: Page) -> Iterator[list[str]]:
    """Afterwards the list holds how long it all took, and the longest that the page was busy."""
    session, summary, started = page.context.new_cdp_session(page), list[str](), monotonic()
    events: list[dict[str, Any]] = []
    ended: list[object] = []
    session.on("Tracing.dataCollected", lambda data: events.extend(data["value"]))
    session.on("Tracing.tracingComplete", lambda data: ended.append(data))  # noqa: PLW0108
    session.send("Tracing.start", {"categories": "disabled-by-default-devtools.timeline"})
    yield summary
    seconds = monotonic() - started
    # The app's idle tasks, which run a moment later, count too.
    page.wait_for_timeout(1_500)
    session.send("Tracing.end")
    while not ended:
        page.wait_for_timeout(100)
    names = (each for each in events if each["name"] == "thread_name")
    mains = {
        (each["pid"], each["tid"]) for each in names if each["args"]["name"] == "CrRendererMain"
    }
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in mains]
    wall, cpu = (max(each.get(key, 0) for each in tasks) / 1000 for key in ("dur", "tdur"))
    summary.append(f"longest block {wall:.0f} ms ({cpu:.0f} ms of CPU), in {seconds:.1f} s")


def _press(page: Page, name: str) -> None:
    page.wait_for_timeout(350)
    # Not by role: working out every control's name would itself block the page.
    scope = "dialog" if page.locator("dialog").count() else "main"
    page.locator(f'{scope} button:text-is("{name}")').tap()


def importing(rig: Rig, _options: Options) -> Rows:
    path = rig.scratch / "crowd.json"
    path.write_text(players.backup(CROWD, CROWD_LOG), "utf-8")
    with rig.device() as page:
        load(page, rig.ours.url)
        wait_for_offline(page)
        _press(page, "Import")
        with _blocking(page) as summary:
            page.locator("input[type=file]").set_input_files(path)
            page.wait_for_selector("dialog .import-list")
        size = f"{CROWD} characters of {CROWD_LOG} entries, {path.stat().st_size / 1e6:.1f} MB"
        yield f"Reading a backup: {size}", summary[0]
        with _blocking(page) as summary:
            _press(page, "Import")
            page.wait_for_selector("dialog progress")
            page.wait_for_selector("dialog progress", state="detached")
            if page.locator("dialog").count():
                _press(page, "Import with shorter logs")
            outcome = page.locator(".notice").inner_text().strip()
        yield "Importing it", f"{summary[0]}. “{outcome}”"
        with _blocking(page) as summary, page.expect_download():
            _press(page, "Back up everything")
        yield "Backing them up", summary[0]


def exporting(rig: Rig, _options: Options) -> Rows:
    with rig.device() as page:
        store(page, rig.ours, players.table(6, LONG_LOG))
        load(page, f"{rig.ours.url}#table")
        wait_for_offline(page)
        _press(page, "Whole log")
        with _blocking(page) as summary, page.expect_download():
            _press(page, "Export as Markdown")
        yield f"Exporting the log of six with {LONG_LOG:,} entries each", summary[0]
        load(page, rig.ours.url)
        with _blocking(page) as summary, page.expect_download():
            _press(page, "Back up everything")
        yield "Backing them up", summary[0]


def script(rig: Rig, _options: Options) -> Rows:
    def run(steps: int) -> tuple[float, float]:
        """Megabytes at the peak, and seconds of CPU."""
        path = rig.scratch / "script.json"
        path.write_text(json.dumps(players.script(steps)), "utf-8")
        command = [sys.executable, "-m", "wherewithal", "run", str(path)]
        printed = subprocess.check_output([sys.executable, "-c", _CAPPED, *command])
        megabytes, seconds = map(float, printed.split())
        return megabytes, seconds

    few = MAX_STEPS // 10
    (memory, cpu), (small_memory, small_cpu) = run(MAX_STEPS), run(few)
    figure = f"A script of {MAX_STEPS:,} steps against {few:,}, under a 1 GB cap"
    yield f"{figure}: CPU", f"{cpu / small_cpu:.1f}×: {cpu:.1f} s against {small_cpu:.1f} s"
    sizes = f"{memory:.0f} MB against {small_memory:.0f} MB"
    yield "The same: peak memory", f"{memory / small_memory:.2f}×: {sizes}"
