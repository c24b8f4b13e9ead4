"""Bundle and minify JavaScript and CSS with esbuild."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import games
from tools.fetch import NODE_MODULES, node
from tools.workspace import STATIC, run

# The oldest browsers that docs/reference/publishing.md promises. esbuild adds the prefixes that
# they need.
TARGETS = "chrome112,firefox121,safari16.4,ios16.4"
OPTIONS = (
    *("--bundle", "--minify", f"--target={TARGETS}", "--charset=utf8", "--log-level=error"),
    *(f"--loader:.{suffix}=dataurl" for suffix in ("svg", "png", "woff2")),
)

# For scripts that must at least parse in a browser that is too old, in order to tell it so.
FOR_OLD_BROWSERS = ("--target=es2017", "--supported:dynamic-import=true")


def bundle(entry: str | Path, *options: str, **constants: object) -> bytes:
    """Bundle `entry`, a path from static/. Each of `constants` replaces the global of that name."""
    # The constants go in a file, because a command on Windows holds only 32,767 characters.
    exports = (f"export const {name} = {json.dumps(value)};" for name, value in constants.items())
    generated = {"constants.js": "\n".join(exports), **games.styles()}
    esbuild = NODE_MODULES / "esbuild" / "bin" / "esbuild"
    with TemporaryDirectory() as folder:
        for name, text in generated.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        inject = [f"--inject:{Path(folder, 'constants.js')}"] if constants else []
        return run(
            node(),
            esbuild,
            STATIC / entry,
            *(*OPTIONS, *options, *inject),
            doing=f"bundle {entry}",
            env={"NODE_PATH": os.pathsep.join([folder, str(NODE_MODULES)])},
        )
