"""Memory in use: JavaScript's heap, the DOM's and WebAssembly's, after collecting garbage."""

from playwright.sync_api import Page

from tools.bench import players
from tools.bench.rig import Options, Rig, Rows, devtools_command, load, store, wait_for_offline
from tools.bench.timing import FIND
from wherewithal.games import TITLES

PLAY = f"""async ([names, count]) => {{
    for (let tap = 0; tap < count; tap++) {{
        ({FIND})(names[tap % names.length]).click();
        if (tap % 10 === 0) await new Promise(requestAnimationFrame);
    }}
}}"""


def _megabytes(page: Page) -> float:
    page.wait_for_timeout(1000)
    for _ in range(3):
        devtools_command(page, "HeapProfiler.collectGarbage")
    heap = devtools_command(page, "Runtime.getHeapUsage")
    total: int = (
        heap["usedSize"] + heap["embedderHeapUsedSize"] + page.evaluate("probes.wasmBytes()")
    )
    return total / 1e6


def _ratio(now: float, before: float) -> str:
    return f"{now / before:.2f}×: {now:.1f} MB against {before:.1f} MB"


def growth(rig: Rig, options: Options) -> Rows:
    for game in options.games:
        title = TITLES[game]
        with rig.device() as page:
            store(page, rig.ours, players.newcomer(game))
            load(page, rig.ours.url)
            wait_for_offline(page)
            load(page, f"{rig.ours.url}#character={game}")
            page.evaluate(PLAY, [players.TAPS[game], 500])
            before = _megabytes(page)
            page.evaluate(PLAY, [players.TAPS[game], 4_500])
            yield f"Memory, 5,000 taps against 500: {title}", _ratio(_megabytes(page), before)


def widgets(rig: Rig, _options: Options) -> Rows:
    five = [
        ('game="meteor"', "Body Save"),
        ('game="kodranni"', "Roll with Exertion"),
        ('game="meat-space"', "Move"),
        ('widget="slots"', "Add Fatigue"),
        ('widget="dice"', "Roll d20"),
    ]
    folder = rig.scratch / "wiki"
    folder.mkdir()
    wiki, sizes = rig.serve(folder), []
    for shown in (five, five[:1]):
        tags = "".join(f"<wherewithal-widget {each}></wherewithal-widget>" for each, _ in shown)
        (folder / "index.html").write_text(f'<script src="{rig.ours.url}embed.js"></script>{tags}')
        with rig.device() as page:
            page.goto(wiki.url)
            for index, (_, name) in enumerate(shown):
                widget = page.locator("wherewithal-widget").nth(index)
                widget.get_by_role("button", name=name, exact=True).tap()
                widget.locator(".result").wait_for()
            sizes.append(_megabytes(page))
    yield "Memory, five touched widgets against one", _ratio(*sizes)
