"""Deleted characters and campaigns, which wait to be restored or erased."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.model.names import being_made
from wherewithal.engine.model.table import gone
from wherewithal.store.formats import MAX_CAMPAIGNS, RecordId, is_campaign, too_many_campaigns
from wherewithal.store.long_work import Work
from wherewithal.store.record import Record, Summary
from wherewithal.store.storage import LOG, write_all
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.panels import panel
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell.app import App


def _record(app: App, record_id: str) -> Record:
    if not (record := app.repo.get(record_id)):
        raise RefusedError(gone())
    return record


@action
def delete(app: App, who: RecordId) -> None:
    record = _record(app, who)
    record.deleted = True
    app.repo.save([record])
    app.go("")
    app.say(f"{record.value.title} is deleted.", ("Undo", restore(who)))


@action
def restore(app: App, who: RecordId) -> None:
    record = _record(app, who)
    if record.deleted and is_campaign(who) and len(app.repo.campaigns()) >= MAX_CAMPAIGNS:
        raise RefusedError(too_many_campaigns(MAX_CAMPAIGNS))
    record.deleted = False
    app.repo.save([record])
    app.say(f"{record.value.title} is back.")


@action
def erase(app: App, who: RecordId) -> None:
    record = _record(app, who)
    if not record.deleted:
        return

    def work() -> Work[None]:
        # Its old log is fetched first, so that Undo can bring that back too.
        yield from app.repo.logs.load(who, app.repo.history(who))
        _erase(app, record)

    _start(app, "Erasing", work())


def _start(app: App, title: str, work: Work[None]) -> None:
    from wherewithal.ui.shell import jobs  # It is not needed to start.

    jobs.start(app, title, work)


def _erase(app: App, record: Record) -> None:
    who = record.id
    for campaign in app.repo.summaries(campaigns=True):
        if who in campaign.seats and app.repo.get(campaign.id):
            move = app.dispatcher.move({"do": "unseat", "member": who}, campaign.id)
            app.dispatcher.play(move, with_deleted=True)
    app.dispatcher.journal.forget(who)
    app.erased = app.repo.erase(who)
    app.repo.retry()
    app.say(f"{record.value.title} is erased.", ("Undo", unerase()) if app.erased else None)


@action
def unerase(app: App) -> None:
    def work() -> Work[None]:
        texts = app.erased
        blocks = {key: text for key, text in texts.items() if key.startswith(LOG)}
        if blocks and (yield from app.repo.logs.restore(blocks).wait()):
            texts = {key: text for key, text in texts.items() if key not in blocks}
        if not write_all(app.repo.storage, texts):
            raise RefusedError("Storage is full, so they cannot be brought back.")
        app.erased = {}
        app.say("They are back under Deleted.")

    _start(app, "Restoring", work())


def _row(summary: Summary) -> Node:
    name = summary.name or being_made()
    return h.li[
        h.b(dir="auto")[name],
        button("Restore", restore(summary.id), name=f"Restore {name}"),
        button("Erase for good", erase(summary.id), "danger", name=f"Erase for good: {name}"),
    ]


def listing(summaries: Sequence[Summary]) -> Node:
    rows = [_row(each) for each in summaries]
    return panel("deleted", "Deleted", h.ul(".list")[rows]) if rows else None
