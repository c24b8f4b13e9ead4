"""Opening a long book and tapping in it, against a short one, a sheet and a full library."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import cycle

from playwright.sync_api import Page

from tools.bench import players
from tools.bench.rig import Options, Rig, Rows, Times, load, store, wait_for_offline
from tools.bench.timing import TAPS_A_ROUND, against, column, interleaved, tap
from wherewithal.books.entry import MAX_BOOKS
from wherewithal.store.database import MemoryDatabase
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.repository import Repository
from wherewithal.store.storage import MemoryStorage

LONG, SHORT = 100_000, 5_000
BOOK_TAPS = ["Roll d6", "Roll d4: Room 1"]
_ROOM = """## Room {n}

> Frost covers every crate, and something ticks behind the wall of bay {n}.

The seam bursts for d6 damage. **1d4 crawlers {m}** nest in the [next room](#room-{m}).

Reactor [ ][ ][ ][ ]

| d4 | What happens |
| --- | --- |
| 1–2 | The lights fail |
| 3 | 2d6 drones wake |
| 4 | A door seals |

Loot:

- Flare gun (d6)
- Vac suit (1 Armor, bulky)
- 3d6 credits

### Crawler {n}

3 HP, 6 STR, 12 DEX, 4 WIL, nip (d4)

Flees from light.

"""
# From the change of address to the frame that shows the book's text.
_OPEN = """async fragment => {
    const start = performance.now();
    location.hash = fragment;
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    do await frame(); while (!document.querySelector(`[data-place^="${fragment.slice(5)} "]`));
    return performance.now() - start;
}"""


def adventure(title: str, length: int) -> str:
    """Every room has dice, a clock, a table, loot and a creature."""
    rooms = (_ROOM.format(n=n, m=n + 1) for n in range(1, length // 100))
    return f"# {title}\n\n{''.join(rooms)}"[:length]


def library(others: int) -> tuple[Repository, dict[str, str]]:
    """A table of four with a long book, and other books beside it. Also gives the books' ids."""
    storage = MemoryStorage()
    for key, text in players.table(4, 20).items():
        storage.set(key, text)
    repo = Repository(storage, database=MemoryDatabase())
    ids = {
        "long": repo.library.add("Long", adventure("Long", LONG), FIRST_CAMPAIGN).id,
        "short": repo.library.add("Short", adventure("Short", SHORT)).id,
        "first": repo.library.add("First", adventure("First", 1_000)).id,
    }
    for number in range(others):
        repo.library.add(f"Other {number}", adventure(f"Other {number}", LONG))
    return repo, ids


def fill(page: Page, repo: Repository) -> None:
    """Copies the books' texts into the database of a page that has the app open."""
    assert isinstance(repo.database, MemoryDatabase)
    page.evaluate("texts => wherewithal.database('write', texts)", json.dumps(repo.database.texts))


def _open(rig: Rig, page: Page, ids: Mapping[str, str], name: str) -> float:
    """In a newly loaded page, which has read only one tiny book, and so has its parser."""
    load(page, f"{rig.ours.url}#book={ids['first']}")
    page.wait_for_selector("[data-place]")
    return float(page.evaluate(_OPEN, f"book={ids[name]}"))


def books(rig: Rig, options: Options) -> Rows:
    with ExitStack() as stack:
        pages, ids = {}, {}
        for name, others in (("few", 0), ("full", MAX_BOOKS - 3)):
            page = pages[name] = stack.enter_context(rig.device())
            repo, ids[name] = library(others)
            store(page, rig.ours, players.texts_of(repo))
            load(page, rig.ours.url)
            wait_for_offline(page)
            fill(page, repo)
        openings: dict[str, Callable[[], float]] = {
            "long": partial(_open, rig, pages["few"], ids["few"], "long"),
            "short": partial(_open, rig, pages["few"], ids["few"], "short"),
            "full": partial(_open, rig, pages["full"], ids["full"], "long"),
        }
        opened = interleaved(openings, options.rounds)
        figure = f"Opening a book of {LONG:,} characters"
        yield f"{figure}, against one of {SHORT:,}", against(opened["long"], opened["short"])
        yield (
            f"The same among {MAX_BOOKS} books, against 3",
            against(opened["full"], opened["long"]),
        )
        yield from _taps(rig, options, pages, ids["few"]["long"])


def _taps(rig: Rig, options: Options, pages: Mapping[str, Page], book: str) -> Rows:
    def tap_times(fragments: Mapping[str, tuple[Page, str, list[str]]]) -> list[list[float]]:
        takers = {}
        for name, (page, fragment, taps) in fragments.items():
            load(page, f"{rig.ours.url}#{fragment}")
            if taps is BOOK_TAPS:
                page.wait_for_selector("[data-place]")
            takers[name] = partial(_next_tap, page, cycle(taps), options.slowdown)
        times = interleaved(takers, options.rounds * TAPS_A_ROUND)
        return [column(each, "painted") for each in times.values()]

    few, full, beside = pages["few"], pages["full"], "table&page=book"
    sheet = full, "character=meteor", ["Body Save"]
    alone = tap_times({"book": (few, f"book={book}", BOOK_TAPS), "sheet": sheet})
    yield "A roll in that book, against a Save on a sheet", against(*alone)
    seated = tap_times({"book": (few, beside, BOOK_TAPS), "sheet": sheet})
    yield "The same beside the cards of four", against(*seated)
    crowded = tap_times({"full": (full, beside, BOOK_TAPS), "few": (few, beside, BOOK_TAPS)})
    yield f"The same among {MAX_BOOKS} books, against 3", against(*crowded)


def _next_tap(page: Page, names: Iterator[str], slowdown: int) -> Times:
    return tap(page, next(names), slowdown)
