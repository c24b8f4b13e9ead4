"""One link that invites every player, and the page that it opens."""

import htpy as h
from htpy import Node

from wherewithal.books.mentions import game_of_book
from wherewithal.books.outline import outline_of
from wherewithal.engine.catalogue import TITLES
from wherewithal.pages.home import covers
from wherewithal.pages.home.page import new_character
from wherewithal.store.formats import RecordId
from wherewithal.sync import player, sending
from wherewithal.sync.protocol import Invitation, code_of
from wherewithal.sync.ui import codes, scanner, updates
from wherewithal.ui.kit.controls import button, hint, menu, row
from wherewithal.ui.kit.emblems import emblem
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App


def _games_of_open_book(app: App) -> list[str]:
    """At an empty table, the book is the only sign of what will be played."""
    library, book = app.repo.library, app.settings.open_books.get(app.page.campaign)
    if not (entry := library.get(book) if book else None):
        return []
    text = None if entry.starter_of else library.text(entry.id)
    game = game_of_book(outline_of(text)) if text else entry.starter_of
    return [game] if game else []


@dialog
def invite(app: App, form: Form) -> Dialog:
    table, form.is_transient = app.table, True
    people = [*table.seated.values(), *table.campaign.roster.values()]
    played = [game for each in people for game in (*each.sheets, *each.drafts) if game in TITLES]
    played += [game for game in table.campaign.house_rules if game in TITLES]
    played = played or _games_of_open_book(app)
    game = form.choice("Game", "game", TITLES, max(TITLES, key=played.count))
    invitation = sending.invitation(app.dispatcher, app.page.campaign, [game.value])
    link = codes.link_to(app, code_of(invitation))
    about = hint("Every player opens this link, picks a character, and sends you one link back.")
    paste = button("Open a player's link", scanner.paste())
    ways = codes.ways_to_send(app, form, invitation.title, link, "Let them scan it instead.", paste)
    return Dialog("Invite players", [about, game, ways])


def join(app: App, invitation: Invitation, who: str) -> None:
    sending.play(app.dispatcher, player.join(who, invitation))
    app.go(f"character={who}")
    app.run(updates.show_update(has_joined=True))


@action
def join_as(app: App, invitation: Invitation, who: RecordId) -> None:
    join(app, invitation, who)


def _house_rules(invitation: Invitation) -> Node:
    switches = [
        h.li[label]
        for game, own in invitation.house_rules.items()
        if game in TITLES
        for name, label in table_ui(game).house_rules.items()
        if own.get(name)
    ]
    if not (switches or invitation.house_text):
        return None
    text = invitation.house_text and h.p(".prose", dir="auto")[invitation.house_text]
    return [h.h3["House rules"], switches and h.ul(".happened")[switches], text]


def draw(app: App, invitation: Invitation) -> Node:
    games = [game for game in invitation.games if game in TITLES] or list(TITLES)
    own = [
        button([emblem(covers.badge(each)), h.span[each.name]], join_as(invitation, each.id))
        for each in app.repo.summaries()
        if each.name and not each.deleted and set(each.games) & set(games)
    ]
    new = [
        button(f"New {TITLES[game]} character", new_character(game), "" if own else "primary")
        for game in games
    ]
    titles = " · ".join(TITLES[game] for game in games)
    content = h.section(".panel.message")[
        h.h2(dir="auto")[f"Join {invitation.title}"],
        h.p["Who do you play?" if own else "Make a character, and then send one link to your GM."],
        menu(own) if own else None,
        row(new),
        _house_rules(invitation),
    ]
    top, skin = frame.top_bar(invitation.title, titles), games[0] if len(games) == 1 else None
    return frame.page("message", skin, top, notices.warnings(app), content, app.toast())
