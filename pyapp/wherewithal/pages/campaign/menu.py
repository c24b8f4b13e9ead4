"""A campaign's menu, and making, copying and archiving whole campaigns."""

from dataclasses import replace

import htpy as h

from wherewithal.dice import RefusedError
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.colours import colour_of
from wherewithal.engine.table_commands import campaigns, characters
from wherewithal.pages.campaign import addresses, notes
from wherewithal.pages.home.deleted import delete
from wherewithal.pages.safe_storage import own_tab
from wherewithal.schema import Name
from wherewithal.store.formats import (
    MAX_CAMPAIGNS,
    RecordId,
    new_campaign_id,
    new_id,
    too_many_campaigns,
)
from wherewithal.store.record import Record
from wherewithal.sync.ui import entry_points as sync
from wherewithal.ui.kit import controls
from wherewithal.ui.kit.controls import button, hint
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.taps import Tap, action, dialog, do
from wherewithal.ui.shell.app import App
from wherewithal.ui.shell.switches import awake_switch, feedback_switches


def _why_no_more_campaigns(app: App) -> str:
    kept = sum(not each.deleted for each in app.repo.summaries(campaigns=True))
    return too_many_campaigns(MAX_CAMPAIGNS) if kept >= MAX_CAMPAIGNS else ""


def _create(app: App, campaign: Campaign, first_line: str, members: list[Record]) -> None:
    if why := _why_no_more_campaigns(app):
        raise RefusedError(why)
    record = Record(new_campaign_id(), campaign, app.repo.clock())
    app.repo.save([app.repo.hold(each) for each in (record, *members)])
    move = app.dispatcher.move(do(characters.note, first_line, for_recap=False).step, record.id)
    app.dispatcher.play(move, can_undo=False)
    app.dialogs.finish()
    app.go(addresses.fragment_of(record.id))


@action
def make(app: App, name: Name) -> None:
    _create(app, Campaign(name=name), "The campaign begins", [])


@dialog
def new(app: App, form: Form) -> Dialog:
    if app.host.abilities.is_framed:
        return own_tab.instead(app, "new=campaign")
    name = form.text("Name", "name", autofocus=True)
    create = form.submit("Create", make(name.value), off=_why_no_more_campaigns(app))
    about = hint("It has its own seats, opponents, roster, house rules, notes and log.")
    return Dialog("New campaign", [name, about, form.actions(create)])


@dialog
def rename(app: App, form: Form) -> Dialog:
    name = form.text("Name", "name", app.table.campaign.name, autofocus=True)
    save = form.save("Save", do(campaigns.rename_campaign, name.value))
    return Dialog("Rename the campaign", [name, form.actions(save)])


def _copy_of(member: Record) -> Character:
    """A copy has a new id, so a colour that came from the old id is written down."""
    return replace(member.character.copy(), colour=colour_of(member.id, member.character.colour))


@action
def make_copy(app: App, name: Name, *, with_characters: bool) -> None:
    original, members = app.page.records()[0], app.page.records()[1:] if with_characters else []
    copies = {each.id: Record(new_id(), _copy_of(each), app.repo.clock()) for each in members}
    campaign = app.table.campaign.renumbered({old: new.id for old, new in copies.items()})
    copy = replace(campaign.copy(), name=name)
    _create(app, copy, f"Copied from {original.value.title}", list(copies.values()))
    for book in app.repo.library.of_campaign(original.id):
        if not book.is_notes:
            app.repo.library.attach(book.id, app.page.campaign)


@dialog
def duplicate(app: App, form: Form) -> Dialog:
    if app.host.abilities.is_framed:
        return own_tab.instead(app, addresses.fragment_of(app.page.campaign))
    name = form.text("Name", "name", app.table.campaign.copy().name, autofocus=True)
    ways = {True: "Copies of them", False: "The same ones"}
    copies = form.choice("Its characters", "characters", ways, True)
    meaning = hint(
        "Play in the copy leaves the original's characters alone."
        if copies.value
        else "What happens to a character in one campaign shows in the other.",
        " The copy starts a log of its own.",
    )
    tap = make_copy(name.value, with_characters=copies.value)
    create = form.submit("Duplicate", tap, off=_why_no_more_campaigns(app))
    return Dialog("Duplicate the campaign", [name, copies, meaning, form.actions(create)])


@action
def archive(app: App) -> None:
    app.run(do(campaigns.archive))
    record = app.page.subject()
    addresses.forget(app.repo)
    app.go("")
    app.say(f"{record.value.title} is archived.", ("Undo", unarchive(record.id)))


@action
def unarchive(app: App, campaign: RecordId) -> None:
    app.go(addresses.fragment_of(campaign))
    app.run(do(campaigns.archive, on=False))


@action
def back_up(app: App) -> None:
    from wherewithal.pages.backups.files import back_up_campaign  # Not needed to start.

    back_up_campaign(app)


@dialog
def menu(app: App, _form: Form) -> Dialog:
    # Not needed to start.
    from wherewithal.books.ui.search import search
    from wherewithal.pages.campaign import evening, recaps

    record, campaign = app.page.subject(), app.table.campaign
    unused = "" if addresses.exists(app.repo, record.id) else "There is nothing in it yet."
    own: dict[str, Tap] = {
        "End the evening": evening.end(),
        "Recap an evening": recaps.choose(),
        "Back up this campaign": back_up(),
        "Duplicate": duplicate(),
        **({"Unarchive": unarchive(record.id)} if campaign.archived else {"Archive": archive()}),
    }
    options = controls.menu(
        button("Search", search()),
        button("Add a note", notes.log_line()),
        button("Players' phones", sync.show_phones()),
        button("Rename" if campaign.name else "Name this campaign", rename()),
        [button(label, tap, off=unused) for label, tap in own.items()],
        button("New campaign", new()),
        button("Delete", delete(record.id), "danger", off=unused),
    )
    others = [
        h.a(".button", href=f"#{addresses.fragment_of(each.id)}", dir="auto")[each.name]
        for each in app.repo.summaries(campaigns=True)
        if not (each.id == record.id or each.deleted or each.archived)
    ]
    switching = (h.h3["Other campaigns"], controls.menu(others)) if others else None
    return Dialog(campaign.title, [options, switching, feedback_switches(app), awake_switch(app)])
