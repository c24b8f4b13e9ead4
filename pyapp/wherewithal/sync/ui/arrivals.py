"""Takes in the links that need no decision, on the page where they were pasted or scanned."""

from collections.abc import Mapping

from wherewithal.engine.summary import own_changes
from wherewithal.engine.table_commands import seats
from wherewithal.pages.backups.files import opening
from wherewithal.pages.campaign import addresses
from wherewithal.store.formats import is_campaign
from wherewithal.store.transfer import imported_records, links
from wherewithal.sync import receiving
from wherewithal.sync.protocol import (
    LiveAnswer,
    LiveOffer,
    Message,
    PlayerUpdate,
    TableUpdate,
    read_message,
)
from wherewithal.sync.state import seat_at
from wherewithal.sync.ui import connecting, updates
from wherewithal.text.unwrapping import share_codes_in
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell.app import App


def read_link(text: str, what: str = "That link") -> Message:
    with opening(what):
        return read_message(text)


def open_pasted(app: App, text: str) -> None:
    """Opens one link, or all the links in a stretch of a chat."""
    codes = share_codes_in(text)
    if len(codes) < 2:
        _open_one(app, text)
        return
    messages = {code: read_link(code, "One of those links") for code in codes}
    if "table" in app.route:
        _open_players_links(app, messages)
        return
    # Each of the GM's updates holds all that the earlier ones did.
    for_this_phone = {
        code: message.order
        for code, message in messages.items()
        if isinstance(message, TableUpdate) and receiving.addressed(app.dispatcher, message)
    }
    _open_one(app, max(for_this_phone, key=for_this_phone.__getitem__, default=codes[0]))


def _open_players_links(app: App, messages: Mapping[str, Message]) -> None:
    """The GM's own links, and updates that later ones have overtaken, are passed over."""
    heard, undecided = list[str](), list[str]()
    for code, message in messages.items():
        if not isinstance(message, PlayerUpdate):
            continue
        if _is_welcome(app, message):
            hear(app, message)
            heard.append(message.imported.value.title)
        elif arrival_of(app, message).standing not in ("old", "own"):
            undecided.append(code)
    app.dialogs.finish()
    app.close()
    report = f"Opened the updates from {listed(dict.fromkeys(heard))}." if heard else ""
    if undecided:
        app.go(f"share={undecided[0]}")
        report += " This link needs your decision."
    if len(undecided) > 1:
        report += f" Then paste again, for {len(undecided) - 1} more."
    app.mention(report.strip() or "None of those links has anything new.")


def _open_one(app: App, text: str) -> None:
    """Acts at once where the page that it was pasted on leaves no doubt. Otherwise it is shown."""
    message, shown = read_link(text), next(iter(app.page.records()), None)
    if isinstance(message, TableUpdate):
        updates.take(app, message)
    elif isinstance(message, LiveAnswer):
        connecting.admit(app, message)
    elif isinstance(message, LiveOffer) and shown and not is_campaign(shown.id):
        connecting.join(app, message)
    elif isinstance(message, PlayerUpdate) and _is_welcome(app, message):
        hear(app, message)
    elif isinstance(message, PlayerUpdate) and _is_own_character(app, message):
        seat_own_character(app, message)
    else:
        app.dialogs.finish()
        app.go(f"share={links.code_in(text)}")


def arrival_of(app: App, update: PlayerUpdate) -> receiving.Arrival:
    shown = app.page.campaign if "table" in app.route else ""
    return receiving.arrival(app.dispatcher, update, shown)


def _is_welcome(app: App, update: PlayerUpdate) -> bool:
    """A link that the GM pastes at the table is accepted, unless it would take another's place."""
    standing = arrival_of(app, update).standing
    if standing == "current":
        return True
    if "table" not in app.route or standing != "stranger":
        return False
    return imported_records.standing(app.repo, update.imported) in ("new", "same", "ahead")


def _is_own_character(app: App, update: PlayerUpdate) -> bool:
    is_own = arrival_of(app, update).standing == "own" and not update.report.invitation
    return is_own and "table" in app.route


def seat_own_character(app: App, update: PlayerUpdate) -> None:
    """The link was made on this device, so it matters only if the character has been deleted."""
    go_to_table(app, "")
    if not app.table.find(who := update.imported.id):
        receiving.keep(app.dispatcher, update, "replace")
    if who not in app.table.campaign.seats:
        app.run(do(seats.seat, who))


def go_to_table(app: App, campaign: str) -> None:
    app.dialogs.finish()
    if campaign and addresses.exists(app.repo, campaign):
        if "table" not in app.route or app.page.campaign != campaign:
            app.go(addresses.fragment_of(campaign))
    elif "table" not in app.route:
        app.go("table")
    app.close()
    app.page.keep()


def hear(app: App, update: PlayerUpdate) -> None:
    """Takes a player's update in, and shows the table."""
    go_to_table(app, arrival_of(app, update).campaign)
    who, latest = update.imported.id, _latest_entry_id(app)
    before = app.table.find(who)
    receiving.hear(app.dispatcher, update, app.page.campaign)
    seat, after = seat_at(app.table, who), app.table.character(who)
    has_result = _latest_entry_id(app) != latest
    if seat and (waiting := sum(bool(move.effects) for move in seat.moves)):
        # Their entries have the numbers of a sheet that lacks these.
        lacking = count(waiting, "change")
        app.mention(f"{after.title}'s card also counts {lacking} that their phone has yet to get.")
    elif not has_result:
        changes = ", ".join(each.words for each in own_changes(before or after, after))
        app.mention(f"{after.title} is up to date{changes and f': {changes}'}.")


def _latest_entry_id(app: App) -> str:
    """Undone entries count, so that an undo is not taken for a new result."""
    return next((line.entry.id for line in app.page.log()), "")
