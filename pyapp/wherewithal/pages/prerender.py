"""What the build draws ahead of time, with the same views as the running app."""

import re
from html import unescape
from typing import cast

from wherewithal.books import inline_dice
from wherewithal.embed.builder.previews import with_preview
from wherewithal.embed.widget.options import mechanics
from wherewithal.embed.widget.views import cover
from wherewithal.embed.widget.widget import Widget
from wherewithal.engine.catalogue import TITLES
from wherewithal.pages.home.page import for_anyone
from wherewithal.schema import Json
from wherewithal.ui.kit.mechanics import mechanics_of
from wherewithal.ui.kit.memo import html
from wherewithal.ui.shell.host import Host


class _BuildHost:
    """The least that a host needs for drawing widgets."""

    address = ""

    def has(self, _library: str) -> bool:
        return True


_HOST = cast(Host, _BuildHost())


def _add_preview(tag: re.Match[str]) -> str:
    attributes = re.findall(r"""(\w+)=(["'])(.*?)\2""", tag[1], re.DOTALL)
    options = with_preview(_HOST, {key: unescape(value) for key, _, value in attributes})
    preview = f'\n  preview="{options["preview"]}"' if "preview" in options else ""
    return f"<wherewithal-widget{tag[1]}{preview}></"


def _previews(game: str) -> dict[str, str]:
    """Draws a game's previews, keyed by widget and size. With no game, it draws the dice tray's.

    A widget that is made from text has none, since the text is always its author's.
    """
    names = (
        [name for name, each in mechanics_of(game).items() if not each.reader] if game else ["dice"]
    )
    forms = [(name, size) for name in names for size in ("full", "compact")]
    own = {}
    if game:
        own["game"] = game
        forms.append(("sheet", "full"))
    return {
        f"{name}/{size}": Widget(_HOST, {**own, "widget": name, "size": size}).render()
        for name, size in forms
    }


def everything(wiki_pages: dict[str, str]) -> Json:
    return {
        "front": html(for_anyone()),
        "readers": [name for name, game in mechanics().items() if mechanics_of(game)[name].reader],
        "dice_pattern": inline_dice.PATTERN,
        "mechanics": mechanics(),
        "previews": {game: _previews(game) for game in (*TITLES, "")},
        "covers": {game: html(cover(game)) for game in (*TITLES, "")},
        "wiki": {
            name: re.sub(r"<wherewithal-widget(.*?)></", _add_preview, text, flags=re.DOTALL)
            for name, text in wiki_pages.items()
        },
    }
