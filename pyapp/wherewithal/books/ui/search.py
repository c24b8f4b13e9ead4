"""One search through the books, the house rules and the app's help on the rules."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import NamedTuple, cast

import htpy as h
from htpy import Node

from wherewithal.books import sections
from wherewithal.books.entry import Entry
from wherewithal.books.ui.addresses import address_of
from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, GameKey, package_of
from wherewithal.engine.model.campaign import Campaign
from wherewithal.sync.state import membership_of
from wherewithal.text.words import count
from wherewithal.ui.kit import game as game_ui
from wherewithal.ui.kit.controls import hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.memo import html
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import Target, dialog
from wherewithal.ui.shell.app import App

_SHOWN = 20
_SHORTEST = 2


class _Hit(NamedTuple):
    title: str
    source: str
    body: str
    # Where the whole book opens at it.
    address: str = ""


@cache
def _help_topics(game: str) -> list[Target[...]]:
    """Every dialog behind a ? in the game's views."""
    package = import_module(package_of(game))
    names = [each.name for each in walk_packages(package.__path__, f"{package.__name__}.")]
    modules = [import_module(name) for name in names if "ui" in name.split(".")]
    values = (each for module in modules for each in vars(module).values())
    return list(dict.fromkeys(each for each in values if isinstance(each, Target) and each.is_help))


def _in_help(app: App, form: Form, game: str, words: Sequence[str]) -> Iterator[_Hit]:
    for opener in _help_topics(game):
        topic = cast(Dialog, opener.run({}, app, form))
        items = html(topic.body).split("</li>")[:-1]
        points = [item.replace("</span>", ":").striptags() for item in items]
        if _has_all(" ".join([topic.title, *points]), words):
            yield _Hit(topic.title, f"{TITLES[game]} rules", "\n".join(points))


def _has_all(text: str, words: Sequence[str]) -> bool:
    folded = sections.fold(text)
    return all(word in folded for word in words)


def _campaign(app: App) -> Campaign | None:
    return app.table.campaign if app.page.campaign else None


def _house_rules(app: App, *, is_sheet: bool) -> str:
    lines = []
    if campaign := _campaign(app):
        lines = [
            f"{label}."
            for game, switches in campaign.house_rules.items()
            if game in TITLES
            for name, label in game_ui.table_ui(game).house_rules.items()
            if switches.get(name)
        ]
        lines.append(campaign.house_text)
    if is_sheet and (membership := membership_of(app.character())):
        lines.append(membership.house_text)
    return "\n".join(lines)


def _books(app: App, games: Sequence[str], *, is_sheet: bool) -> list[Entry]:
    library, campaign = app.repo.library, app.page.campaign
    usable = library.for_sheet if is_sheet else library.for_table
    found = [entry for game in games for entry in usable(game, campaign)]
    if not (is_sheet or campaign):
        found = [*library.all(), *found]
    return list(dict.fromkeys(found))


def _games(app: App) -> list[str]:
    seated = app.table.seated.values() if app.page.campaign else ()
    played = {game for each in seated for game in each.games}
    return [game for game in TITLES if game in played or not played]


def _marked(text: str, words: Sequence[str]) -> Node:
    pieces = re.split(f"(?i)({'|'.join(map(re.escape, words))})", text)
    return [h.mark[piece] if index % 2 else piece for index, piece in enumerate(pieces)]


def _result(hit: _Hit, words: Sequence[str], *, is_open: bool) -> Node:
    body = sections.excerpt(hit.body, words) if hit.address else hit.body.strip()
    opens = h.a(".button", href=f"#{hit.address}")["Open in the book"]
    return h.details(open=is_open, data_key=f"{hit.address}{hit.title}")[
        h.summary[h.b[h.bdi[_marked(hit.title, words)]], " ", h.small[h.bdi[hit.source]]],
        h.p(".prose", dir="auto")[_marked(body, words)],
        row(opens) if hit.address else None,
    ]


@dialog
def search(app: App, form: Form, game: GameKey | None = None) -> Dialog:
    """With `game` it is a sheet's search, which leaves out the GM's books."""
    box = form.text(
        "Search for", "search", required=False, bare=True, type="search", autofocus=True
    ).live()
    words, is_sheet = sections.fold(box.value).split(), game is not None
    games = [game] if game else _games(app)
    entries = _books(app, games, is_sheet=is_sheet)
    texts, unread, is_waiting = {}, [], False
    for entry in entries:
        try:
            if (text := app.repo.library.text(entry.id)) is None:
                is_waiting = True
            else:
                texts[entry] = text
        except RefusedError:
            unread.append(entry)
    if len("".join(words)) < _SHORTEST:
        about = (
            f"Looks in {count(len(entries), 'book')}, the house rules and the help on the rules."
        )
        return Dialog("Search", [box, hint(about)])
    hits = [
        _Hit(each.title or "House rules", "House rules", each.body)
        for each in sections.matching(_house_rules(app, is_sheet=is_sheet), words)
    ]
    hits += [hit for each in games for hit in _in_help(app, form, each, words)]
    campaign = "" if is_sheet else app.page.campaign
    hits += [
        _Hit(
            each.title or entry.title,
            entry.title,
            each.body,
            address_of(entry.id, campaign, each.line),
        )
        for entry, text in texts.items()
        for each in sections.matching(text, words)
    ]
    hits.sort(key=lambda hit: not _has_all(hit.title, words))
    status = f"{count(len(hits), 'result')}." if hits else "Nothing found."
    if len(hits) > _SHOWN:
        status += f" These are the first {_SHOWN}."
    if is_waiting:
        status += " Some books are still being opened."
    if unread:
        status += f" {count(len(unread), 'book')} could not be read."
    results = [_result(hit, words, is_open=not n) for n, hit in enumerate(hits[:_SHOWN])]
    return Dialog(
        "Search", [box, h.p(".hint", role="status")[status], h.div(".book-search")[results]]
    )
