"""The emblems that the games name, drawn into one style sheet that no first paint waits for."""

import json
from urllib.parse import quote

from tools.fetch import NODE_MODULES
from tools.workspace import PACKAGE, BuildError

ICONS = NODE_MODULES / "@iconify-json" / "game-icons" / "icons.json"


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

    def rule(name: str) -> str:
        body = icons["icons"][name]["body"].replace("currentColor", "#fff")
        box = f"0 0 {icons['width']} {icons['height']}"
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'
        address = f"""data:image/svg+xml,{quote(svg, safe=' "/:<=>')}"""
        return f"[data-emblem={name}]{{--art:url('{address}')}}\n"

    credit = "/* Icons from game-icons.net, CC BY 3.0. See licences.txt. */\n"
    return "".join([credit, *map(rule, names)]).encode()
