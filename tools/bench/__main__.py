"""`build.py bench`: runs the chosen measurements, and prints them as a Markdown table."""

import argparse
import os
from pathlib import Path

from tools.bench import books, downloads, growth, memory, timing
from tools.bench.rig import Options, rig
from wherewithal.games import TITLES

TIMED = {
    "ipad-starts": timing.starts_without_snapshot,
    "starts": timing.starts,
    "cold-starts": timing.cold_starts,
    "taps": timing.taps,
    "strikes": timing.strikes,
    "wiki-taps": timing.wiki_taps,
    "campaign": growth.campaign,
    "crowding": growth.crowding,
    "long-log": growth.long_log,
    "full-table": growth.full_table,
}
PARTS = TIMED | {
    "books": books.books,
    "import": growth.importing,
    "export": growth.exporting,
    "script": growth.script,
    "growth": memory.growth,
    "widgets": memory.widgets,
    "first-visit": downloads.first_visit,
    "sizes": downloads.sizes,
    "slow-line": downloads.slow_line,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--games", nargs="+", choices=TITLES, default=list(TITLES))
    parser.add_argument("--rounds", type=int, default=7, help="loads of each page (at least 2)")
    parser.add_argument("--slowdown", type=int, nargs="+", default=[1, 4], help="of the CPU")
    parser.add_argument(
        "--against", type=Path, metavar="DIR", help="another built site, for starts and taps"
    )
    given = parser.parse_args()
    if given.against and not (given.against / "index.html").is_file():
        parser.error(f"{given.against} is not a built site: it has no index.html")
    print("| Figure | Measured |\n| --- | --- |")
    with rig(Path(os.environ["WHEREWITHAL_SITE"]), given.against) as bench:
        for slowdown in given.slowdown:
            options = Options(max(2, given.rounds), slowdown, given.games)
            note = f" (CPU ÷ {slowdown})" if slowdown > 1 else ""
            for name in given.only:
                if slowdown == 1 or name in TIMED:
                    for figure, value in PARTS[name](bench, options):
                        print(f"| {figure}{note} | {value} |", flush=True)


if __name__ == "__main__":
    main()
