"""A link that was opened or pasted. What a stranger sends is not stored until it is accepted."""

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES
from wherewithal.engine.table_commands import seats
from wherewithal.pages.backups.files import dated
from wherewithal.pages.campaign import addresses
from wherewithal.pages.sheet.sheets import whole_sheet
from wherewithal.store.record import Record
from wherewithal.store.transfer import imported_records
from wherewithal.store.transfer.imported_records import Choice, ImportedRecord
from wherewithal.sync import receiving
from wherewithal.sync.protocol import (
    Invitation,
    LiveAnswer,
    LiveOffer,
    Message,
    PlayerUpdate,
    TableUpdate,
)
from wherewithal.sync.ui import arrivals, connecting, invitation, table, updates
from wherewithal.sync.ui.comparing import side_by_side
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, menu, row
from wherewithal.ui.kit.emblems import badge_of, emblem
from wherewithal.ui.kit.game import sheet_ui
from wherewithal.ui.kit.panels import banner
from wherewithal.ui.kit.taps import action, do
from wherewithal.ui.shell import frame, notices
from wherewithal.ui.shell.app import App, AppPage


def _opened(app: App) -> Message:
    return arrivals.read_link(app.route["share"])


def _opened_character(app: App) -> PlayerUpdate:
    if not isinstance(message := _opened(app), PlayerUpdate):
        raise RefusedError("That link does not hold a character.")
    return message


@action
def keep_link(app: App, choice: Choice) -> None:
    update = _opened_character(app)
    record = receiving.keep(app.dispatcher, update, choice)
    app.go(f"character={record.id if record else update.imported.id}")
    if record and update.report.invitation and record.character.remote_campaign:
        app.run(updates.show_update(has_joined=True))


@action
def accept(app: App) -> None:
    arrivals.hear(app, _opened_character(app))


@action
def seat_mine(app: App) -> None:
    arrivals.seat_own_character(app, _opened_character(app))


@action
def send_mine(app: App) -> None:
    update = _opened_character(app)
    arrivals.go_to_table(app, arrivals.arrival_of(app, update).campaign)
    if update.imported.id not in app.table.campaign.seats:
        app.run(do(seats.seat, update.imported.id))
    app.run(table.move_to_a_phone(update.imported.id))


@action
def join_game(app: App) -> None:
    if isinstance(update := _opened(app), TableUpdate):
        updates.take(app, update)


@action
def connect_as(app: App, who: str) -> None:
    if isinstance(offer := _opened(app), LiveOffer):
        app.go(f"character={who}")
        connecting.join(app, offer)


_Offer = tuple[str, str, list[Node]]


def _offer_to_the_gm(app: App, update: PlayerUpdate, arrival: receiving.Arrival) -> _Offer | None:
    """For a link that has to do with one of this device's campaigns."""
    name, at_table = update.imported.value.title, app.dispatcher.table(arrival.campaign)
    if not arrival.campaign or arrival.standing == "own":
        return None
    title = at_table.campaign.title
    to_table = h.a(".button", href=f"#{addresses.fragment_of(arrival.campaign)}")["To the table"]
    if arrival.standing == "old":
        return f"This is an older update from {name}.", "The table has a newer one.", [to_table]
    if arrival.standing == "awaited":
        accepting = button("Accept this phone", accept(), "primary")
        return f"A player now has {name}.", "The table will follow their phone.", [accepting]
    if arrival.standing == "unseated":
        seat = button("Seat them again", accept(), "primary")
        return (
            f"{name} has left {title}.",
            "Nothing changes unless you seat them.",
            [seat, to_table],
        )
    standing = imported_records.standing(app.repo, update.imported)
    if arrival.standing == "stranger" and standing in ("new", "same", "ahead"):
        seat = button("Seat them", accept(), "primary")
        return f"{name} asks to join {title}.", "Nothing changes until you seat them.", [seat]
    return (
        f"This is {name} from another phone.",
        "Nothing changes unless you accept it. The table then follows that phone.",
        [
            button("Accept this phone", accept(), "primary" if standing == "same" else ""),
            button("Send them the table's copy", send_mine()),
            button("Keep both", keep_link("both")),
            to_table,
        ],
    )


def _offer_to_anyone(app: App, update: PlayerUpdate, *, is_own: bool) -> _Offer:
    imported = update.imported
    standing = imported_records.standing(app.repo, imported)
    mine = h.a(".button", href=f"#character={imported.id}")["Open mine"]
    both, replace = (
        button("Keep both", keep_link("both")),
        button("Replace mine", keep_link("replace")),
    )
    keep = button("Keep this character", keep_link("replace"), "primary")
    offers: dict[str, _Offer] = {
        "new": ("Shared with you.", "Nothing is stored until you keep it.", [keep]),
        "same": ("You have this character.", "Yours is exactly the same.", [mine]),
        "ahead": (
            "This is newer than your copy.",
            "An update can be undone.",
            [button("Update mine", keep_link("replace"), "primary"), both],
        ),
        "behind": (
            "Your copy is newer.",
            f"This link is older{dated(imported)}.",
            [mine, both, replace],
        ),
        "diverged": (
            "This and your copy differ.",
            "Replacing yours drops what was done to it here, and can be undone.",
            [mine, both, replace],
        ),
        "deleted": (
            "You deleted your copy of this character.",
            "Keeping this one replaces it, which can be undone.",
            [keep, mine],
        ),
    }
    title, meaning, buttons = offers[standing]
    if (invited := update.report.invitation) and not is_own:
        play = button(f"Play {imported.value.title} on this phone", keep_link("replace"), "primary")
        replaced = "" if standing == "new" else "It replaces your copy, which can be undone."
        return f"From the GM of {invited.title}.", replaced, [play]
    if is_own and update.report.invitation:
        return "This link was made here.", "Send it to the player.", [mine]
    return (
        title,
        meaning,
        [*buttons, button("Seat at my table", seat_mine() if is_own else accept())],
    )


class SharedPage(AppPage):
    may_be_cached = False
    shows_odds = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._message: Message | RefusedError
        try:
            self._message = arrivals.read_link(app.route["share"], "This link")
        except RefusedError as refusal:
            self._message = refusal

    def on_open(self) -> None:
        """An update from a device that this one already plays with is taken in at once."""
        app, message = self.app, self._message
        try:
            if isinstance(message, TableUpdate) and receiving.is_known(app.dispatcher, message):
                updates.take(app, message)
            elif (
                isinstance(message, PlayerUpdate)
                and arrivals.arrival_of(app, message).standing == "current"
            ):
                arrivals.hear(app, message)
        except RefusedError as refusal:
            app.complain(refusal)

    def after_making(self, record: Record) -> bool:
        if isinstance(self._message, Invitation):
            invitation.join(self.app, self._message, record.id)
        return isinstance(self._message, Invitation)

    def draw(self) -> Node:
        app, message = self.app, self._message
        if isinstance(message, RefusedError):
            return app.message("The link did not open", h.p[str(message)])
        if isinstance(message, TableUpdate):
            return self._table_update(message)
        if isinstance(message, Invitation):
            return invitation.draw(app, message)
        if isinstance(message, LiveOffer):
            return self._live_offer()
        if isinstance(message, LiveAnswer):
            where = "Scan or paste it in the tab that showed the first QR code."
            return app.message("This is a player's answer", h.p[where])
        return self._character(message)

    def _live_offer(self) -> Node:
        own = [each for each in self.app.repo.summaries() if each.name and not each.deleted]
        choices = menu([button(each.name, connect_as(each.id)) for each in own])
        none = "There is no character here. In the Home Screen app, use Scan a QR code there."
        body = [h.p["Who do you play?"], choices] if own else h.p[none]
        return self.app.message("Connect to the GM's table", body)

    def _table_update(self, update: TableUpdate) -> Node:
        app, title = self.app, f"From {update.party.title}"
        if not (own := receiving.addressed(app.dispatcher, update)):
            advice = "If you play in the Home Screen app, paste the link there."
            return app.message(title, h.p[receiving.FOR_ANOTHER_PHONE], h.p[advice])
        moves = [h.li[move.headline] for _, seat in own for move in seat.moves if move.headline]
        names = listed(record.value.title for record, _ in own)
        return app.message(
            title,
            h.p[
                f"Your GM has seated {names}. Join, and then open your GM's updates to apply them."
            ],
            h.ul(".happened")[moves] if moves else None,
            row(button("Join this game", join_game(), "primary")),
        )

    def _offer(self, update: PlayerUpdate) -> Node:
        app, arrival = self.app, arrivals.arrival_of(self.app, update)
        offer = _offer_to_the_gm(app, update, arrival)
        title, meaning, buttons = offer or _offer_to_anyone(
            app, update, is_own=arrival.standing == "own"
        )
        mine = app.repo.get(update.imported.id)
        differs = imported_records.standing(app.repo, update.imported) in ("behind", "diverged")
        return [
            banner(title, meaning, buttons, grave=False),
            side_by_side(app.repo, mine, update) if mine and differs else None,
        ]

    def _character(self, update: PlayerUpdate) -> Node:
        app, imported = self.app, update.imported
        top = frame.top_bar(
            imported.value.title,
            _games(imported),
            crest=emblem(badge_of(imported.id, imported.value)),
        )
        skin, warnings = next(iter(imported.value.games), None), notices.warnings(app)
        shown = [self._offer(update), _sheets(app, imported), app.toast()]
        return frame.page("shared", skin, top, warnings, *shown)


def _games(imported: ImportedRecord) -> str:
    unfinished = [f"{TITLES.get(game, game)}, unfinished" for game in imported.value.drafts]
    return " · ".join([*(TITLES.get(game, game) for game in imported.value.sheets), *unfinished])


def _sheets(app: App, imported: ImportedRecord) -> Node:
    who = imported.value
    return [
        h.fieldset(".shown", disabled=True, data_skin=game, aria_label=f"{TITLES[game]} sheet")[
            whole_sheet(app, who, game, sheet_ui(game).status(who.sheets[game]))
        ]
        for game in who.games
    ]
