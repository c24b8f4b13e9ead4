"""Campaigns on the front page. They are drawn from summaries, so no game has to be loaded."""

from collections.abc import Mapping, Sequence

import htpy as h
from htpy import Node

from wherewithal.engine.catalogue import TITLES
from wherewithal.pages.campaign.addresses import fragment_of
from wherewithal.pages.home import covers
from wherewithal.store.record import Summary
from wherewithal.text.words import count, day, listed
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.icons import icon
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.taps import harmless_action
from wherewithal.ui.shell.app import App

Characters = Mapping[str, Summary]
_MOST_NAMES = 6


@harmless_action
def new(app: App) -> None:
    from wherewithal.pages.campaign import menu  # Not needed to start.

    app.run(menu.new())


def _members(campaign: Summary, characters: Characters) -> list[Summary]:
    return [characters[seat] for seat in campaign.seats if seat in characters]


def _last_played(campaign: Summary, characters: Characters) -> int:
    return max(each.changed for each in (campaign, *_members(campaign, characters)))


def _link(campaign: Summary, characters: Characters) -> tuple[str, list[str], str | None]:
    """Its address, a few words about it, and its skin."""
    members, played = _members(campaign, characters), _last_played(campaign, characters)
    games = [game for game in TITLES if any(game in each.games for each in members)]
    names = [each.name for each in members]
    if not names:
        details = ["Nobody seated yet"]
    elif len(names) <= _MOST_NAMES:
        details = [listed(names)]
    else:
        details = [count(len(names), "character")]
    if played:
        details.append(day(played))
    return f"#{fragment_of(campaign.id)}", details, games[0] if len(games) == 1 else None


def carry_on(campaigns: Sequence[Summary], characters: Characters, last_used: str) -> Node:
    """A large link to the last campaign, or to a character who has been played since."""
    active = [each for each in campaigns if not (each.deleted or each.archived)]
    if not active:
        return None
    last = next((each for each in active if each.id == last_used), active[0])
    name, (address, details, skin) = last.name, _link(last, characters)
    members = _members(last, characters)
    latest = next((each for each in characters.values() if not each.is_draft), None)
    if latest and latest.changed > _last_played(last, characters):
        name, address, skin = latest.name, f"#character={latest.id}", latest.games[0]
        details, members = [TITLES.get(skin, skin), day(latest.changed)], [latest]
    words = h.span(".words")[
        h.small["Carry on where you left off"], " ",
        h.b(dir="auto")[name], " ",
        h.small(dir="auto")[" · ".join(details)],
        covers.company(members),
    ]  # fmt: skip
    return h.a(".carry-on.jacket", href=address, data_skin=skin, data_key="carry-on")[
        covers.art(skin), words, icon("next")
    ]


def _card(campaign: Summary, characters: Characters) -> Node:
    address, details, skin = _link(campaign, characters)
    return h.li(data_skin=skin)[
        h.a(".campaign-card", href=address)[
            h.span(".jacket")[covers.art(skin), h.b(dir="auto")[campaign.name]],
            " ",
            covers.company(_members(campaign, characters)),
            h.small(dir="auto")[" · ".join(details)],
        ]
    ]


def listing(campaigns: Sequence[Summary], characters: Characters) -> Node:
    if not campaigns:
        return None
    cards = [_card(each, characters) for each in campaigns if not (each.deleted or each.archived)]
    return h.section(".saved.campaigns", data_key="campaigns")[
        h.header[h.h2["Your campaigns"], row(button("New campaign", new()))],
        h.ul[cards] if cards else None,
    ]


def archive(campaigns: Sequence[Summary], characters: Characters) -> Node:
    cards = [_card(each, characters) for each in campaigns if each.archived and not each.deleted]
    return panel("archived", "Archived", h.div(".saved")[h.ul[cards]]) if cards else None
