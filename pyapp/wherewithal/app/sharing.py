"""Share links: making one, and the page that one opens."""

import htpy as h
from htpy import Node

from wherewithal.app.app import App, AppPage
from wherewithal.app.registry import STAY, Tap, action, dialog
from wherewithal.app.transfer import opening
from wherewithal.dice import RefusedError
from wherewithal.games import TITLES
from wherewithal.table import backups, links
from wherewithal.table.backups import Parcel
from wherewithal.table.formats import PARTY_ID
from wherewithal.views import character, frame
from wherewithal.views import transfer as views
from wherewithal.views.controls import ui
from wherewithal.views.panels import Dialog


def _link(app: App) -> str:
    return f"{app.host.address}#share={links.share_code(app.page.subject())}"


@dialog
def share_dialog(app: App, _tap: Tap) -> Dialog:
    can_share, has_segno = app.host.abilities.can_share, app.host.has("segno")
    name = app.page.subject().value.name
    return views.share_dialog(name, _link(app), can_share=can_share, has_segno=has_segno)


@action
def copy_link(app: App, _tap: Tap) -> bool:
    app.host.copy(_link(app))
    app.say("Link copied.")
    return STAY


@action
def share_link(app: App, _tap: Tap) -> bool:
    app.host.share(app.page.subject().value.name, _link(app))
    return STAY


@action
def open_link(app: App, tap: Tap) -> None:
    with opening("That link"):
        parcel = links.read_link(tap.args["link"])
    if "table" not in app.route:
        app.go(f"share={links.code_in(tap.args['link'])}")
    elif backups.standing(app.shelf, parcel) == "older":
        app.attempt(ui("seat", seat=parcel.id))
        app.say(f"Your copy of {parcel.value.name} is newer than the link, so that one is seated.")
    else:
        _keep(app, parcel, "replace", seat=True)


def _keep(app: App, parcel: Parcel, choice: backups.Choice, *, seat: bool) -> None:
    if choice == "replace" and backups.standing(app.shelf, parcel) == "same":
        choice = "skip"
    taken = backups.take_in(app.shelf, [parcel], {parcel.id: choice}, "a link")
    kept = taken[parcel.id].id if taken else parcel.id
    app.go("table" if seat else f"character={kept}")
    if seat:
        app.attempt(ui("seat", seat=kept))


@action
def keep_link(app: App, tap: Tap) -> None:
    parcel = links.read_link(app.route["share"])
    _keep(app, parcel, tap.args["choice"], seat=tap.args.get("seat", False))


class SharedPage(AppPage):
    may_be_kept = False

    def draw(self) -> Node:
        app = self.app
        try:
            with opening("This link"):
                parcel = links.read_link(app.route["share"])
        except RefusedError as refusal:
            return app.message("The link did not open", h.p[str(refusal)])
        who = parcel.value
        standing = backups.standing(app.shelf, parcel)
        offer = views.offer(parcel, standing, for_table=bool(app.shelf.get(PARTY_ID)))
        sheets = [
            h.fieldset(".shown", disabled=True, data_skin=game, aria_label=f"{TITLES[game]} sheet")[
                character.sheet(who, game, app.scene(game)._replace(odds=False), tabs=False)
            ]
            for game in who.sheets
        ]
        top = frame.top_bar(who.name, " · ".join(TITLES[game] for game in who.sheets))
        skin = next(iter(who.sheets))
        return frame.page(
            "shared", skin, top, app.notices(), offer, sheets, app.toast(), context={}
        )
