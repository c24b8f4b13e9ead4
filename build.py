#!/usr/bin/env python3
"""Build, serve, test and lint Wherewithal. See docs/reference/building.md."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 - this message is for older Pythons
    sys.exit("Wherewithal needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")

from tools.commands import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
