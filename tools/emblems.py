"""The emblems that the games name, drawn into one style sheet that no first paint waits for."""

import json
from urllib.parse import quote

from tools.fetch import NODE_MODULES, node
from tools.workspace import PACKAGE, BuildError, run

ICONS = NODE_MODULES / "@iconify-json" / "game-icons" / "icons.json"
# Arcs become curves first, because a circle whose ends are rounded to one point would vanish.
_ROUND_PATHS = """
import { readFileSync } from "node:fs";
import svgpath from "svgpath";
const round = (_, path) => ` d="${svgpath(path).unarc().rel().round(0)}"`;
const bodies = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(bodies.map((body) => body.replace(/ d="([^"]*)"/g, round))));
"""


def emblem_names(*keys: str) -> list[str]:
    """The names under these keys of every about.json or, with no keys, under all of them."""
    games = [json.loads(path.read_bytes()) for path in PACKAGE.glob("games/*/about.json")]
    keys = keys or ("emblems", "foe_emblems", "item_emblems")
    return sorted({name for game in games for key in keys for name in game.get(key, ())})


def emblem_styles(names: list[str]) -> bytes:
    """Each rule sets `--art` to a white drawing, which serves as a background or as a mask."""
    icons = json.loads(ICONS.read_bytes())
    if unknown := [name for name in names if name not in icons["icons"]]:
        raise BuildError(f"An about.json names emblems that game-icons lacks: {', '.join(unknown)}")

    bodies = _rounded([icons["icons"][name]["body"] for name in names])

    def rule(name: str, drawing: str) -> str:
        body = drawing.replace("currentColor", "#fff")
        box = f"0 0 {icons['width']} {icons['height']}"
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'
        address = f"""data:image/svg+xml,{quote(svg, safe=' "/:<=>')}"""
        return f"[data-emblem={name}]{{--art:url('{address}')}}\n"

    credit = "/* Icons from game-icons.net, CC BY 3.0. See licences.txt. */\n"
    return "".join([credit, *map(rule, names, bodies)]).encode()


def _rounded(bodies: list[str]) -> list[str]:
    """A drawing is 512 units wide and is shown far smaller, so its fractions are wasted bytes."""
    command = (node(), "--input-type=module", "--eval", _ROUND_PATHS)
    printed = run(*command, doing="round the emblems", stdin=json.dumps(bodies).encode())
    rounded: list[str] = json.loads(printed)
    return rounded
