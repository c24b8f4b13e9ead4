"""Writes backups and exports."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from wherewithal.books.entry import Entry
from wherewithal.dice import RefusedError
from wherewithal.engine.visibility import Audience
from wherewithal.schema import InvalidError, dump
from wherewithal.store import log_text
from wherewithal.store.formats import is_campaign
from wherewithal.store.long_work import Work
from wherewithal.store.record import Record
from wherewithal.store.transfer import backups
from wherewithal.store.transfer.books import for_backup
from wherewithal.store.transfer.imported_records import ImportedRecord
from wherewithal.text.words import count, listed, moment
from wherewithal.ui.kit.taps import action
from wherewithal.ui.shell import downloads, jobs
from wherewithal.ui.shell.app import App

_OLD_LOGS_MISSING = (
    "Old log entries could not be read just now, and are not in it. Reload and try again."
)


@contextmanager
def opening(what: str) -> Iterator[None]:
    """Turn what is wrong with a file or a link into a refusal that names it."""
    try:
        yield
    except InvalidError as error:
        raise RefusedError(f"{what} cannot be opened: {error}.") from None


def dated(imported: ImportedRecord) -> str:
    return f", from {moment(imported.changed)}" if imported.changed else ""


def counted(ids: Iterable[str], books: Iterable[Entry] = ()) -> str:
    """Counts records by kind, as in "3 characters and 1 campaign"."""
    kinds = [is_campaign(each) for each in ids]
    parts = [(kinds.count(False), "character"), (kinds.count(True), "campaign")]
    parts.append((sum(each.has_own_text and not each.deleted for each in books), "book"))
    return listed([count(*each) for each in parts if each[0]] or ["no characters"])


def undeleted(app: App, ids: Sequence[str]) -> Work[list[Record]]:
    records = []
    for record in map(app.repo.get, ids):
        if record and not record.deleted:
            records.append(record)
        yield 0
    return records


def writing_file(
    app: App,
    name: str,
    ids: Sequence[str],
    message: Callable[[Sequence[Record]], str],
    audience: Audience = "gm",
    books: Sequence[Entry] = (),
) -> Work[downloads.File]:
    """Makes a backup file of these records. `message` is called only once the file is saved."""
    records = yield from undeleted(app, ids)
    texts = yield from for_backup(app.repo.library, books)
    if not (records or texts):
        raise RefusedError("There is nothing to back up yet.")
    unsaved = {each.id: each.data for each in records if each.id in app.repo.unsaved}
    unsaved |= {each.id: dump(each) for each in books if each.id in app.repo.unsaved_books}
    text, is_complete = yield from backups.writing(
        app.repo, records, audience=audience, books=texts
    )
    yield 1

    def saved() -> None:
        app.backed_up |= unsaved
        if is_complete:
            app.say(message(records))
        else:
            app.complain(RefusedError(f"{message(records)} {_OLD_LOGS_MISSING}"))

    return downloads.File(name, text, saved)


def everything_as_text(app: App) -> Work[str]:
    """Makes a compressed backup of every record, for the clipboard or another tab."""
    records = yield from undeleted(app, app.repo.ids())
    books = yield from for_backup(app.repo.library, app.repo.library.entries())
    written = yield from backups.writing(app.repo, records, packed=True, books=books)
    if not written.is_complete:
        raise RefusedError("Old log entries cannot be read just now. Reload and try again.")
    return written.text


def _save(app: App, writing: Work[downloads.File]) -> None:
    def work() -> Work[None]:
        downloads.save(app, (yield from writing))

    jobs.start(app, "Writing the file", work())


def back_up_everything(app: App) -> None:
    name = log_text.file_name(f"backup {date.today().isoformat()}", "json")
    books = app.repo.library.entries()

    def message(records: Sequence[Record]) -> str:
        app.settings.last_backup = app.repo.clock()
        holds = f"{name} holds {counted((each.id for each in records), books)}."
        if app.repo.corrupt_records():
            return f"{holds} Records that could not be opened are not in it."
        return holds

    _save(app, writing_file(app, name, app.repo.ids(), message, books=books))


def campaign_file(app: App) -> Work[downloads.File]:
    """Makes a backup of the page's campaign, with its members."""
    app.page.keep()
    ids, title = [each.id for each in app.page.records()], app.page.subject().value.title
    name = log_text.file_name(f"{title[:40]} {date.today().isoformat()}", "json")
    message = f"{name} holds {title}, with the GM's notes and {count(len(ids) - 1, 'character')}."
    # Its books may be in other campaigns too, which the file need not name.
    books = [replace(each, campaigns=(ids[0],)) for each in app.repo.library.of_campaign(ids[0])]
    if own := sum(each.has_own_text for each in books):
        message += f" It also holds {count(own, 'book')}."
    return writing_file(app, name, ids, lambda _records: message, books=books)


def back_up_campaign(app: App) -> None:
    _save(app, campaign_file(app))


@action
def export(app: App, *, with_notes: bool = True) -> None:
    app.page.keep()
    record = app.page.subject()
    name = log_text.file_name(record.value.title, "json")
    # On the tablet, the notes on a character who is played on a phone are the GM's.
    is_players = with_notes and not record.character.is_played_on_a_phone
    audience: Audience = "player" if is_players else "everyone"
    message = f"Exported as {name}."
    _save(app, writing_file(app, name, [record.id], lambda _records: message, audience))
