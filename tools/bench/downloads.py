"""Measures the gzipped bytes that a visit downloads, and a first visit on a slow connection."""

import shutil
import sys
from itertools import pairwise

from tools.bench.rig import Options, Rig, Rows, load, wait_for_offline
from tools.fetch import NODE_MODULES
from tools.workspace import CACHE, ROOT, run

SLOW_BITS_PER_SECOND = 1_600_000
SLOW_LATENCY_MS = 150


def _ratio(ours: int, theirs: int) -> str:
    return f"{ours / theirs:.4f}×: {ours / 1e6:.3f} MB against {theirs / 1e6:.3f} MB"


def first_visit(rig: Rig, _options: Options) -> Rows:
    """The bytes until a sheet is ready, and until the offline copy is whole."""
    until_ready, whole = {}, {}
    for name, server in rig.servers.items():
        with rig.device() as page:
            # The service worker would start on the offline copy while the sheet is counted.
            page.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
            server.sent = 0
            page.goto(f"{server.url}#demo=meteor", wait_until="commit")
            page.evaluate("probes.started")
            until_ready[name] = server.sent
        with rig.device() as page:
            server.sent = 0
            load(page, server.url)
            wait_for_offline(page)
            whole[name] = server.sent
    for figure, sent in (("until a sheet is ready", until_ready), ("the offline copy", whole)):
        if "other" in sent:
            yield f"First visit, {figure}, against the other", _ratio(sent["ours"], sent["other"])
        else:
            yield f"First visit, {figure}", f"{sent['ours'] / 1e6:.3f} MB"


def sizes(rig: Rig, _options: Options) -> Rows:
    published = rig.scratch / "published"
    shutil.copytree(rig.site, published)
    server = rig.serve(published)
    with rig.device() as page:
        rig.stock.sent = 0
        load(page, rig.stock.url)
        load(page, server.url)
        wait_for_offline(page)
        first = server.sent
        yield "First visit with the offline cache, download", _ratio(first, rig.stock.sent)

        copy = rig.scratch / "checkout"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "dist"))
        for shared in (NODE_MODULES, CACHE):
            (copy / shared.name).symlink_to(shared)
        package = copy / "pyapp" / "wherewithal"
        game = max(package.glob("games/*/"), key=lambda each: len(list(each.rglob("*.py"))))
        changes = {
            "the largest game's Python": game.rglob("*.py"),
            "all our Python": package.rglob("*.py"),
        }
        for number, (what, sources) in enumerate(changes.items()):
            for source in sources:
                source.write_bytes(source.read_bytes() + f"\n_CHANGED = {number}\n".encode())
            run(sys.executable, copy / "build.py", "--out", published, doing="build an update")
            server.sent = 0
            load(page, server.url)
            page.wait_for_selector("html[data-update=waiting]", state="attached")
            yield f"Update of {what}, against a first visit", _ratio(server.sent, first)
            with page.expect_navigation():
                page.evaluate("dispatchEvent(new Event('wherewithal:update'))")
            wait_for_offline(page)


def slow_line(rig: Rig, _options: Options) -> Rows:
    times = {}
    for name, server in (("stock", rig.stock), ("ours", rig.ours)):
        with rig.device() as page:
            session = page.context.new_cdp_session(page)
            session.send("Network.enable")
            line = {"latency": SLOW_LATENCY_MS, "downloadThroughput": SLOW_BITS_PER_SECOND / 8}
            session.send(
                "Network.emulateNetworkConditions",
                {**line, "offline": False, "uploadThroughput": -1},
            )
            page.goto(server.url, wait_until="commit")
            times[name] = page.evaluate("probes.started")["ready"] / 1000
            moves = page.evaluate("probes.progress")
            paint = page.evaluate("performance.getEntriesByType('paint').at(-1)?.startTime")
    pause = max(later - earlier for earlier, later in pairwise(moves)) / 1000
    ours, stock = times["ours"], times["stock"]
    yield (
        "First visit at 1.6 Mbit/s, ready",
        f"{ours / stock:.2f}×: {ours:.1f} s against {stock:.1f} s",
    )
    yield "The same: front page shown", f"{paint / 1000:.1f} s"
    yield (
        "The same: progress",
        f"first moves at {moves[0] / 1000:.1f} s, longest pause {pause:.1f} s",
    )
