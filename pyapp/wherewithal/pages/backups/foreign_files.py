"""Files that other tools have saved: recognising one, previewing it and importing it.

A game's `about.json` says which file it reads. Its `importing.py` loads only for such a file.
"""

from dataclasses import dataclass
from importlib import import_module

import htpy as h
from htpy import Node

from wherewithal.dice import RefusedError
from wherewithal.engine.catalogue import TITLES, package_of
from wherewithal.engine.model.campaign import Campaign
from wherewithal.games.importing import Imported, Report
from wherewithal.pages.backups.files import counted
from wherewithal.schema import InvalidError
from wherewithal.store.formats import new_campaign_id, new_id
from wherewithal.store.transfer import imported_records
from wherewithal.store.transfer.imported_records import Choice, ImportedRecord
from wherewithal.text.json_text import read_json
from wherewithal.text.words import listed
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import about
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import action, dialog
from wherewithal.ui.shell.app import App


@dataclass
class ForeignFile:
    """A file that is being previewed. Each record comes with its report."""

    game: str
    records: list[tuple[ImportedRecord, Report]]


def what_else_opens() -> str:
    kinds = [about(game).foreign_file for game in TITLES if about(game).foreign_file]
    return f"Import also opens {listed(kinds)}."


def _game_that_reads(data: bytes) -> str | None:
    """Searches the raw text, so that a damaged file is recognised too and gets a useful error."""
    # Dropping the zero bytes lets the keys be found in UTF-16 and UTF-32 too.
    text = data.replace(b"\0", b"")
    if b'"wherewithal"' in text:
        return None
    for game in TITLES:
        keys = about(game).foreign_keys
        if keys and all(f'"{key}"'.encode() in text for key in keys):
            return game
    return None


def _records(game: str, contents: Imported) -> list[tuple[ImportedRecord, Report]]:
    characters = {new_id(): each for each in contents.characters}
    records = [
        (ImportedRecord(key, each.character), each.report) for key, each in characters.items()
    ]
    if found := contents.campaign:
        seats = tuple(key for key, each in characters.items() if each.is_seated)
        campaign = Campaign(seats, shared={game: found.shared}, name=found.name, notes=found.notes)
        records.insert(0, (ImportedRecord(new_campaign_id(), campaign), found.report))
    return records


def open_file(app: App, name: str, data: bytes) -> bool:
    """Shows the preview if a game reads this file. False if none does."""
    game = _game_that_reads(data)
    if not game:
        return False
    try:
        contents = import_module(f"{package_of(game)}.importing").read(read_json(data))
        file = ForeignFile(game, _records(game, contents))
    except InvalidError as error:
        raise RefusedError(
            f"“{name}” looks like {about(game).foreign_file}, but cannot be opened: {error}. "
            "Correct that, or export it again."
        ) from None
    app.attempt(preview_foreign())
    app.held = file
    return True


def _held(app: App) -> ForeignFile:
    if not isinstance(app.held, ForeignFile):
        raise RefusedError("Pick the file again.")
    return app.held


def _section(heading: str, lines: list[str]) -> Node:
    if not lines:
        return None
    return [h.h3[heading], h.ul[[h.li(dir="auto")[line] for line in lines]]]


def _record(imported: ImportedRecord, report: Report, *, is_open: bool) -> Node:
    is_campaign = isinstance(imported.value, Campaign)
    return h.details(open=is_open)[
        h.summary[
            h.b[h.bdi[imported.value.title]],
            " ",
            h.small["Campaign" if is_campaign else "Character"],
        ],
        _section("Carried over", report.carried),
        _section("Goes to the GM's notes" if is_campaign else "Goes to their notes", report.notes),
        _section("Left out", report.left_out),
    ]


@dialog
def preview_foreign(app: App, _form: Form) -> Dialog:
    file = _held(app)
    holds = counted([imported.id for imported, _ in file.records])
    intro = f"This file becomes {holds} for {TITLES[file.game]}."
    is_alone = len(file.records) == 1
    if not is_alone:
        intro += " Tap a name to see what is carried over, and what goes to the notes."
    here = {
        each.name
        for campaigns in (False, True)
        for each in app.repo.summaries(campaigns=campaigns)
        if not each.deleted
    }
    namesakes = [imported.value.name for imported, _ in file.records if imported.value.name in here]
    body: Node = [
        hint(intro, " Nothing changes until you tap Import."),
        h.p[f"You already have {listed(namesakes)}. Importing adds, and replaces nothing."]
        if namesakes
        else None,
        h.div(".import-list.foreign")[[_record(*each, is_open=is_alone) for each in file.records]],
        row(
            button("Import", import_foreign(), "primary"),
            button("Cancel", close(), "cancel"),
            look="actions",
        ),
    ]
    return Dialog("Import from another tool", body)


@action
def import_foreign(app: App) -> None:
    records = [imported for imported, _ in _held(app).records]
    choices: dict[str, Choice] = {imported.id: "add" for imported in records}
    imported_records.import_records(app.dispatcher, records, choices, "a file")
    app.go("")
    app.say(f"Imported {counted(choices)}.")
