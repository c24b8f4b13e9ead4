"""Draw pages and previews with the app's own views, on this machine's Python."""

import json
import sys
from typing import Any

from tools.fetch import libraries
from tools.workspace import ROOT, STATIC, run

SCRIPT = """
import json, pathlib, sys
wiki, *sys.path[:0] = sys.argv[1:]
from wherewithal.app.prerender import everything
pages = [path for path in sorted(pathlib.Path(wiki).iterdir()) if path.name != "page.html"]
print(json.dumps(everything({path.name: path.read_text("utf-8") for path in pages})))
"""


def prerender() -> dict[str, Any]:
    paths = (STATIC / "wiki", ROOT / "pyapp", libraries())
    drawn: dict[str, Any] = json.loads(
        run(sys.executable, "-c", SCRIPT, *paths, doing="draw previews")
    )
    return drawn
