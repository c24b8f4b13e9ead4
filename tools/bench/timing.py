"""Measures starts and taps. The things that are compared are interleaved in one run."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp
from typing import TypeVar

from playwright.sync_api import CDPSession, Page

from tools.bench import players
from tools.bench.rig import (
    Options,
    Rig,
    Rows,
    Times,
    devtools_command,
    load,
    load_in_new_tab,
    store,
    wait_for_offline,
)
from wherewithal.games import TITLES

T = TypeVar("T")
FRAME_MS = 1000 / 60
TAPS_A_ROUND = 15
# A player's pace. It is also longer than a double tap, whose second half would not count.
_PAUSE_MS = 350
# How long a quick finger rests. Chromium plays gestures on a timer, which ticks just after this.
_TOUCH_MS = 66
# A player stays for longer than a browser needs to store the WebAssembly that it has compiled.
_STAY_MS = 6000
_IPAD = "Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604"

FIND = """name => {
    const label = each => each.getAttribute("aria-label") ?? (each.firstChild ?? each).textContent;
    const buttons = [...document.querySelectorAll("#app button")];
    const found = buttons.find(each => label(each).trim() === name);
    if (!found) throw new Error(`There is no button ${name}.`);
    return found;
}"""


def spread(times: Sequence[float]) -> str:
    low, middle, high = quantiles(times, n=4, method="inclusive")
    return f"{middle:.0f} ms ({low:.0f}–{high:.0f})"


def against(times: Sequence[float], baseline: Sequence[float]) -> str:
    return f"{median(times) / median(baseline):.2f}×: {spread(times)} against {spread(baseline)}"


def column(runs: Sequence[Times], moment: str) -> list[float]:
    return [each[moment] for each in runs]


def interleaved(measurers: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, list[T]]:
    """Runs each measurer once a round. A different one goes first in each round."""
    names = list(measurers)
    found: dict[str, list[T]] = {name: [] for name in names}
    for number in range(rounds):
        for name in islice(cycle(names), number, number + len(names)):
            found[name].append(measurers[name]())
    return found


@cache
def _devtools(page: Page) -> CDPSession:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})
    return session


def touch(page: Page, x: float, y: float) -> None:
    """Taps with one gesture, since Chromium delays a separately sent touch end by a frame."""
    # Mouse events are emulated as touches, because Chromium's synthetic touch fires no click.
    gesture = {"x": x, "y": y, "duration": _TOUCH_MS, "gestureSourceType": "mouse"}
    _devtools(page).send("Input.synthesizeTapGesture", gesture)


def tap(page: Page, name: str, slowdown: int = 1) -> Times:
    """A real touch. Milliseconds from the lift of the finger to `handled` and to `painted`."""
    point = page.evaluate(
        f"""name => {{
            const button = ({FIND})(name);
            button.scrollIntoView({{ block: "nearest" }});
            const {{ x, y, width, height }} = button.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }}""",
        name,
    )
    # A slowed page keeps a core spinning, so only the one being tapped is slowed.
    _devtools(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.wait_for_timeout(_PAUSE_MS / 2)
    touch(page, *point)
    # If we asked at once, the page would answer before it had painted, and that would be timed too.
    page.wait_for_timeout(_PAUSE_MS / 2)
    times: Times = page.evaluate("probes.lastTap()")
    _devtools(page).send("Emulation.setCPUThrottlingRate", {"rate": 1})
    if page.locator("dialog").count():
        raise RuntimeError(f"“{name}” opened a dialog, so the next taps would miss.")
    return times


def time_taps(
    pages: Mapping[str, Page], names: Sequence[str], options: Options
) -> dict[str, list[Times]]:
    """Times the same taps on each page, interleaved."""

    def measurer(page: Page) -> Callable[[], Times]:
        # A button that is off does no work, and would flatter the figure.
        is_on = f"name => !({FIND})(name).hasAttribute('aria-disabled')"
        next_names = (name for name in cycle(names) if page.evaluate(is_on, name))
        return lambda: tap(page, next(next_names), options.slowdown)

    measurers = {key: measurer(page) for key, page in pages.items()}
    return interleaved(measurers, options.rounds * TAPS_A_ROUND)


def _play_sample(page: Page, site: str, game: str) -> None:
    """Plays through the page itself, so that any release stores the sample in its own format."""
    load(page, f"{site}#demo={game}")
    wait_for_offline(page)
    tap(page, players.TAPS[game][0])
    if not page.locator(".log li").count():
        tap(page, players.TAPS[game][1])
    page.wait_for_timeout(_STAY_MS)


def warm_code_cache(measurers: Mapping[str, Callable[..., Times]]) -> None:
    """A browser keeps compiled code only for what it has run twice."""
    interleaved(
        {name: partial(measurer, stay_ms=_STAY_MS) for name, measurer in measurers.items()}, 2
    )


def _returns(rig: Rig, game: str, rounds: int, visit: Callable[..., Times], figure: str) -> Rows:
    urls = {name: f"{site}#demo={game}" for name, site in rig.sites.items()}
    measurers = {
        name: partial(visit, url) for name, url in {"stock": rig.stock.url, **urls}.items()
    }
    warm_code_cache(measurers)
    runs = interleaved(measurers, rounds)
    for moment, words in (("ready", "ready"), ("sheet", "sheet on screen")):
        title, stock = f"{figure}, {words}: {TITLES[game]}", column(runs["stock"], "ready")
        yield title, against(ours := column(runs["ours"], moment), stock)
        if "other" in runs:
            yield "The same, on the other site", against(column(runs["other"], moment), stock)
            yield "Ours against the other", against(ours, column(runs["other"], moment))


def starts_without_snapshot(rig: Rig, options: Options) -> Rows:
    """An iPad never gets the snapshot, and it is the main device."""
    return _starts(rig, options, _IPAD, "Return in a new tab with no snapshot")


def starts(rig: Rig, options: Options) -> Rows:
    return _starts(rig, options, None, "Return in a new tab")


def _starts(rig: Rig, options: Options, user_agent: str | None, figure: str) -> Rows:
    with rig.device(user_agent=user_agent) as page:
        for game in options.games:
            for site in rig.sites.values():
                _play_sample(page, site, game)
            page.goto("about:blank")
            visit = partial(load_in_new_tab, page, slowdown=options.slowdown)
            yield from _returns(rig, game, options.rounds, visit, figure)


def cold_starts(rig: Rig, options: Options) -> Rows:
    profile = Path(mkdtemp(dir=rig.scratch))

    def visit(url: str, stay_ms: int = 0) -> Times:
        with rig.device(profile=profile) as page:
            return load_in_new_tab(page, url, options.slowdown, stay_ms)

    for game in options.games:
        with rig.device(profile=profile) as page:
            for site in rig.sites.values():
                _play_sample(page, site, game)
        yield from _returns(rig, game, options.rounds, visit, "Return after closing the browser")


def _frames(times: Sequence[Times]) -> str:
    painted, handled = column(times, "painted"), median(column(times, "handled"))
    worst = quantiles(painted, n=20, method="inclusive")[-1]
    detail = f"{worst:.0f} ms; median {spread(painted)}, of which handling {handled:.0f} ms"
    return f"{worst / FRAME_MS:.1f} frames: {detail}"


def taps(rig: Rig, options: Options) -> Rows:
    with ExitStack() as stack:
        pages = {name: stack.enter_context(rig.device()) for name in rig.sites}
        for name, page in pages.items():
            load(page, rig.sites[name])
            wait_for_offline(page)
            page.wait_for_timeout(_STAY_MS)
        for game in options.games:
            for name, page in pages.items():
                load(page, f"{rig.sites[name]}#demo={game}")
            times = time_taps(pages, players.TAPS[game], options)
            yield f"Tap to paint, 95th percentile: {TITLES[game]}", _frames(times["ours"])
            if "other" in times:
                ours, other = (column(times[name], "painted") for name in ("ours", "other"))
                yield "The same, on the other site", _frames(times["other"])
                yield "Ours against the other, medians", against(ours, other)


def strikes(rig: Rig, options: Options) -> Rows:
    with rig.device() as page:
        store(page, rig.ours, players.fight(characters=6, opponents=8))
        load(page, rig.ours.url)
        wait_for_offline(page)
        load(page, f"{rig.ours.url}#table")
        runs = [
            {name: tap(page, name, options.slowdown) for name in players.STRIKE}
            for _ in range(3 * options.rounds)
        ]
    for name, what in zip(players.STRIKE, ("who", "whom", "the roll"), strict=False):
        figure = f"A strike at a table of six and eight, 95th percentile: {what}"
        yield figure, _frames([each[name] for each in runs])


def wiki_taps(rig: Rig, options: Options) -> Rows:
    """From the finger's lift to the result, on a page whose Python has not started."""
    folder = Path(mkdtemp(dir=rig.scratch))
    script = f'<link rel="icon" href="data:,"><script src="{rig.ours.url}embed.js"></script>'
    (folder / "index.html").write_text(f'{script}<wherewithal-widget game="meteor">')
    wiki = rig.serve(folder).url.replace("127.0.0.1", "localhost")

    def read(beside: Page, stay_ms: int = 0) -> Times:
        with beside.context.new_page() as page:
            devtools_command(page, "Emulation.setCPUThrottlingRate", rate=options.slowdown)
            page.goto(wiki)
            box = page.get_by_role("button", name="Body Save").bounding_box()
            assert box
            page.wait_for_timeout(900)
            touch(page, box["x"] + 9, box["y"] + 9)
            times: Times = page.evaluate("probes.untilResult()")
            page.wait_for_timeout(900 + stay_ms)
            return times

    with rig.device() as page:
        stock = partial(load_in_new_tab, page, rig.stock.url, options.slowdown)
        measurers = {"stock": stock, "ours": partial(read, page)}
        warm_code_cache(measurers)
        runs = interleaved(measurers, options.rounds)
    figure = "A wiki reader's first tap, on a later page"
    yield figure, against(column(runs["ours"], "ready"), column(runs["stock"], "ready"))
