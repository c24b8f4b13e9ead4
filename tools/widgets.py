"""Add embed.js, embed.html and the sample wiki pages to a site."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools import games
from tools.bundle import FOR_OLD_BROWSERS, bundle
from tools.emblems import emblem_names, emblem_styles
from tools.runtime import Runtime
from tools.site import BUILD_MARK, Site, fill, integrity
from tools.workspace import STATIC


def add_widgets(site: Site, runtime: Runtime, prerendered: dict[str, Any]) -> None:
    prose = bundle(
        "js/embed/prose/prose.js",
        "--format=esm",
        DICE_PATTERN=prerendered["dice_pattern"],
        PAGE_STYLES=bundle("css/prose.css").decode(),
        BUBBLE_STYLES=bundle("css/bubble.css").decode(),
    )
    script = bundle(
        "js/embed/embed.js",
        *FOR_OLD_BROWSERS,
        HOME=site.home,
        MODULES={
            "python": runtime.loader,
            "render": site.asset("render.js", bundle("js/dom/render.js", "--format=esm")),
            "sanitiser": site.asset(
                "sanitiser.js", bundle("js/embed/sanitiser.js", "--format=esm")
            ),
            "prose": site.asset("prose.js", prose),
            "book": site.asset("book.js", bundle("js/books/page-link.js", "--format=esm")),
            **{
                f"look-{name}": site.asset("look.js", f"export default {json.dumps(look)}".encode())
                for name, look in _style_bundles(site, prerendered).items()
            },
        },
        STYLES=bundle("css/embed.css").decode(),
        GAMES=[game for game in prerendered["covers"] if game],
        MECHANICS=prerendered["mechanics"],
        READERS=prerendered["readers"],
        COVER=prerendered["covers"][""],
    )
    site.page("embed.js", script)
    page = fill((STATIC / "embed.html").read_text("utf-8"), build=BUILD_MARK)
    site.page("embed.html", page.encode())
    _add_wiki(site, prerendered["wiki"], order=list(prerendered["covers"]))


def _style_bundles(site: Site, prerendered: dict[str, Any]) -> dict[str, dict[str, object]]:
    """Returns what static/js/embed/styles.js fetches: each game's styles, cover and previews."""
    # Items' pictures come with Python, which keeps an untouched widget small.
    pictures = emblem_styles(emblem_names("item_emblems"))
    bundles: dict[str, dict[str, object]] = {
        "extras": {"styles": bundle("css/extras.css").decode()},
        "touched": {"styles": (bundle("css/touched.css") + pictures).decode()},
    }
    styles = games.sheet_styles()
    for game, cover in prerendered["covers"].items():
        previews = {key: html.encode() for key, html in prerendered["previews"][game].items()}
        bundles[game or "dice"] = {
            "styles": _minified(styles[game]) if game in styles else "",
            "cover": cover,
            # Previews are not named .html, because some hosts add their own scripts to such files.
            "previews": {
                key: [site.asset("preview.txt", html), integrity(html)]
                for key, html in previews.items()
            },
        }
    return bundles


def _minified(css: str) -> str:
    with TemporaryDirectory() as folder:
        Path(folder, "style.css").write_text(css, "utf-8")
        return bundle(Path(folder, "style.css")).decode()


def _add_wiki(site: Site, pages: dict[str, str], order: list[str]) -> None:
    template = (STATIC / "wiki" / "page.html").read_text("utf-8")
    css = site.asset("wiki.css", bundle("css/wiki.css"))
    names = [name for game in order if (name := f"{game}.html") in pages]
    titles = {name: pages[name].partition("<h1>")[2].partition("</h1>")[0] for name in names}
    # A heading starts with its game: "Meteor: fear and baggage".
    links = "\n  ".join(f'<a href="{name}">{titles[name].partition(":")[0]}</a>' for name in names)
    shared = {"build": BUILD_MARK, "css": css, "home": site.home, "links": links}
    for name in names:
        page = fill(template, title=titles[name], content=pages[name], **shared)
        site.page(f"wiki/{name}", page.encode())
