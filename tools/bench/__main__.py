"""Prints a Markdown table."""

import argparse
import os
from pathlib import Path

from tools.bench import downloads, memory, timing
from tools.bench.rig import rig

PARTS = {
    "starts": timing.starts,
    "taps": timing.taps,
    "crowding": timing.crowding,
    "growth": memory.growth,
    "widgets": memory.widgets,
    "sizes": downloads.sizes,
    "slow-line": downloads.slow_line,
}
TIMED = ("starts", "taps", "crowding")


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=7, help="loads of each page (at least 2)")
    parser.add_argument("--slowdown", type=int, nargs="+", default=[1, 4], help="of the CPU")
    options = parser.parse_args()
    print("| Figure | Measured |\n| --- | --- |")
    with rig(Path(os.environ["WHEREWITHAL_SITE"])) as bench:
        for slowdown in options.slowdown:
            for name in options.only:
                if slowdown == 1 or name in TIMED:
                    note = f" (CPU ÷ {slowdown})" * (slowdown > 1)
                    for figure, value in PARTS[name](bench, max(2, options.rounds), slowdown):
                        print(f"| {figure}{note} | {value} |", flush=True)


if __name__ == "__main__":
    main()
