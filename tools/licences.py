"""Gather the licences of everything that the site redistributes."""

from tools.fetch import NODE_MODULES, libraries
from tools.workspace import ROOT, STATIC

FONTS = ("alegreya-sc", "barlow-condensed", "chakra-petch")
NPM_PACKAGES = (
    "@pyscript/core",
    "polyscript",
    "idiomorph",
    "sortablejs",
    "dompurify",
    "turndown",
    "zxing-wasm",
    *(f"@fontsource/{f}" for f in FONTS),
)
PYTHON_PACKAGES = ("htpy", "markupsafe", "icepool", "markdown_it_py", "mdurl", "segno")


def licences() -> bytes:
    texts = {"Wherewithal": ROOT / "LICENSE"}
    # Licences that their npm packages do not include are kept here.
    texts |= {path.stem: path for path in sorted((STATIC / "licences").glob("[!.]*.txt"))}
    texts |= {name: NODE_MODULES / name / "LICENSE" for name in NPM_PACKAGES}
    texts["idb-keyval"] = NODE_MODULES / "idb-keyval" / "LICENCE"
    for name in PYTHON_PACKAGES:
        texts[name] = min(libraries().glob(f"{name}-*.dist-info/**/LICENSE*"))
    sections = (f"{name}\n{'=' * 72}\n\n{path.read_text('utf-8')}" for name, path in texts.items())
    return "\n\n".join(sections).encode()
