"""Bundle and minify JavaScript and CSS with esbuild."""

import json

from tools.fetch import NODE_MODULES, node
from tools.workspace import STATIC, run

OPTIONS = (
    *("--bundle", "--minify", "--target=safari16", "--charset=utf8", "--log-level=error"),
    *(f"--loader:.{suffix}=dataurl" for suffix in ("svg", "png", "woff2")),
)


def bundle(entry: str, *options: str, **constants: object) -> bytes:
    """Bundle static/`entry`. Each of `constants` replaces the global of that name."""
    defines = [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]
    esbuild = NODE_MODULES / "esbuild" / "bin" / "esbuild"
    arguments = [*OPTIONS, *options, *defines]
    return run(node(), esbuild, STATIC / entry, *arguments, doing=f"bundle static/{entry}")
