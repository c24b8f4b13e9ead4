"""What the build takes from each game's `ui` folder. A game may leave any of it out."""

import re
from pathlib import Path

from tools.workspace import PACKAGE

# A sheet's widget gets only what comes before this line in a style.css, and no other .css file.
APP_ONLY = "/* Only the app needs what follows. */"


def _read(path: Path) -> str:
    """A file's text. A style sheet's `@import` of a feature's CSS is replaced where it stands."""
    text = path.read_text("utf-8")
    return re.sub(r'(?m)^@import "(\.[^"]+)";$', lambda found: _read(path.parent / found[1]), text)


def _by_game(name: str) -> dict[str, str]:
    paths = sorted(PACKAGE.glob(f"games/*/ui/{name}"))
    return {path.parts[-3].replace("_", "-"): _read(path) for path in paths}


def styles() -> dict[str, str]:
    """The style sheets that static/css imports from `games/`."""
    parts = [text.partition(APP_ONLY) for text in _by_game("style.css").values()]
    others = sorted(path for path in PACKAGE.glob("games/*/ui/[!.]*.css") if path.stem != "style")
    app = [*(app_only for _, _, app_only in parts), *(path.read_text("utf-8") for path in others)]
    return {
        "games/sheets.css": "\n".join(shared for shared, _, _ in parts),
        "games/app.css": "\n".join(app),
        # These are for widgets that draw more than a sheet. A shadow root cannot declare fonts.
        "games/extras.css": re.sub(r"@font-face\s*\{[^}]*\}", "", "\n".join(app)),
    }


def sheet_styles() -> dict[str, str]:
    """What a widget needs to draw each game's sheet."""
    return {game: text.partition(APP_ONLY)[0] for game, text in _by_game("style.css").items()}


def wiki_pages() -> dict[str, str]:
    """The content of each sample wiki page, by its public file name."""
    return {f"{game}.html": text for game, text in _by_game("wiki.html").items()}
