"""How long a start and a tap take. The things compared take turns, in one run."""

from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median, quantiles

from playwright.sync_api import Page

from tools.bench import players
from tools.bench.rig import Rig, load, store, wait_for_offline
from wherewithal.games import TITLES

FRAME_MS = 1000 / 60
Rows = Iterator[tuple[str, str]]

FIND = """name => {
    const label = each => each.getAttribute("aria-label") ?? (each.firstChild ?? each).textContent;
    const buttons = [...document.querySelectorAll("main button")];
    return buttons.find(each => label(each).trim() === name);
}"""


def spread(times: list[float]) -> str:
    low, middle, high = quantiles(times, n=4, method="inclusive")
    return f"{middle:.0f} ms ({low:.0f}–{high:.0f})"


def against(times: list[float], baseline: list[float]) -> str:
    return f"{median(times) / median(baseline):.2f}×: {spread(times)} against {spread(baseline)}"


def _settled(rig: Rig, page: Page, texts: dict[str, str]) -> None:
    store(page, rig.ours, texts)
    load(page, rig.ours.url)
    wait_for_offline(page)


def _open(rig: Rig, page: Page, game: str) -> dict[str, float]:
    return load(page, f"{rig.ours.url}#character={game}")


def tap(page: Page, name: str) -> dict[str, float]:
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
    # A player's pace: the last result has landed before the next tap.
    page.wait_for_timeout(300)
    page.touchscreen.tap(*point)
    times: dict[str, float] = page.evaluate("probes.lastTap()")
    return times


def starts(rig: Rig, rounds: int, slowdown: int) -> Rows:
    with rig.device(slowdown) as page:
        _settled(rig, page, players.newcomer(*TITLES))
        for _ in range(2):
            load(page, rig.stock.url)
        for game, title in TITLES.items():
            _open(rig, page, game)
            runs = [(load(page, rig.stock.url), _open(rig, page, game)) for _ in range(rounds)]
            stock = [theirs["ready"] for theirs, _ in runs]
            for moment, words in (("ready", "ready"), ("sheet", "sheet on screen")):
                yield (
                    f"Return visit, {words}: {title}",
                    against([o[moment] for _, o in runs], stock),
                )


def taps(rig: Rig, rounds: int, slowdown: int) -> Rows:
    with rig.device(slowdown) as page:
        _settled(rig, page, players.newcomer(*TITLES))
        for game, title in TITLES.items():
            _open(rig, page, game)
            times = [tap(page, name) for name in islice(cycle(players.TAPS[game]), rounds * 15)]
            painted = [each["painted"] for each in times]
            worst = quantiles(painted, n=20, method="inclusive")[-1]
            handled = median(each["handled"] for each in times)
            detail = f"{worst:.0f} ms; median {spread(painted)}, of which handling {handled:.0f} ms"
            yield (
                f"Tap to paint, 95th percentile: {title}",
                f"{worst / FRAME_MS:.1f} frames: {detail}",
            )


def crowding(rig: Rig, rounds: int, slowdown: int) -> Rows:
    with rig.device(slowdown) as few, rig.device(slowdown) as many:
        pages = (many, few)
        _settled(rig, few, players.newcomer("meteor"))
        _settled(rig, many, players.veteran())
        for where, fragment in (("the front page", ""), ("a sheet", "#character=meteor")):
            url = rig.ours.url + fragment
            runs = [[load(page, url)["ready"] for page in pages] for _ in range(rounds + 2)]
            yield (
                f"100 characters against one: start on {where}",
                against(*map(list, zip(*runs[2:], strict=True))),
            )
        names = islice(cycle(players.TAPS["meteor"]), rounds * 15)
        runs = [[tap(page, name)["painted"] for page in pages] for name in names]
        yield "100 characters against one: tap", against(*map(list, zip(*runs, strict=True)))
