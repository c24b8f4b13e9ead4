"""A book on its way in: typed, pasted, or from a file or a link."""

import json
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node

from wherewithal.books.entry import MAX_CHARACTERS, MAX_TITLE, UNTITLED, BookId, Entry, Title
from wherewithal.books.library import check_length, normalised
from wherewithal.books.sections import changed_sections
from wherewithal.books.ui.addresses import address_of
from wherewithal.books.ui.editing import PASTING, edit_section, living
from wherewithal.books.ui.parsing import parsed_text
from wherewithal.dice import RefusedError
from wherewithal.schema import InvalidError
from wherewithal.store.formats import new_id
from wherewithal.store.long_work import Work
from wherewithal.store.transfer import books
from wherewithal.store.transfer.books import SharedBook
from wherewithal.text.words import count, listed
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, banner
from wherewithal.ui.kit.taps import action, dialog, draft_key
from wherewithal.ui.shell import jobs
from wherewithal.ui.shell.app import App, AppPage

if TYPE_CHECKING:
    from wherewithal.books.reader import Book

FILE_TYPES = ".md,.markdown,.txt,.csv,.tsv,text/markdown,text/plain"
_LISTED = 12
# No character takes more bytes than this.
_WIDEST = 4


@dataclass
class Incoming:
    """A book that is being previewed."""

    book: SharedBook
    # The title to fall back on, if the text has no heading.
    file_name: str = ""


def _no_room(app: App) -> str:
    try:
        app.repo.library.check_room()
    except RefusedError as error:
        return str(error)
    return ""


@dialog
def new_book(app: App, form: Form) -> Dialog:
    title = form.text("Title", "title", limit=MAX_TITLE, autofocus=True)
    submit = form.submit("Create", lambda: create(title.value), off=_no_room(app))
    return Dialog("New book", [title, form.actions(submit)])


@action
def create(app: App, title: Title) -> None:
    app.page.keep()
    campaign = app.page.campaign
    entry = app.repo.library.add(title, f"# {title.strip()}\n\n", campaign)
    app.dialogs.finish()
    app.go(address_of(entry.id, campaign))
    app.run(edit_section(entry.id))


@draft_key("paste_book")
@dialog
def paste(app: App, form: Form) -> Dialog:
    app.has(PASTING)
    # A whole book is too long to keep as a draft in localStorage.
    form.is_transient = True
    more: dict[str, str | bool] = {"autofocus": True, "data-markdown": "", "dir": "auto"}
    box = form.paragraph("The book", "text", "", limit=MAX_CHARACTERS, rows=12, **more)
    about = hint("Paste Markdown, plain text or a web page. A page keeps its headings and tables.")
    submit = form.submit("Preview", lambda: preview_pasted(box.value))
    return Dialog("Paste a book", [h.div(".book-editor")[box], about, form.actions(submit)])


@action
def preview_pasted(app: App, text: str) -> None:
    if f"#{books.LINK_KEY}=" in text and len(text.split()) == 1:
        app.open_link(text)
    elif not text.strip():
        raise RefusedError("Paste the book's text first.")
    else:
        _show(app, text)


def _show(app: App, text: str, file_name: str = "") -> None:
    text = normalised(text)
    check_length(text)
    app.run(preview())
    app.held = Incoming(SharedBook(text), file_name)


@dialog
def pick_file(_app: App, _form: Form) -> Dialog:
    picker = h.label(".field")[h.span["Markdown file"], h.input(type="file", accept=FILE_TYPES)]
    about = hint("Or drop the file anywhere on the page. You will see what it holds first.")
    return Dialog("Import a book", [picker, about])


def is_book(name: str, data: bytes) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".txt":
        # Some mail programs rename a backup to this.
        return not data[:100].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    return suffix in FILE_TYPES.split(",")


def open_file(app: App, name: str, size: int, data: bytes) -> None:
    if size > _WIDEST * (MAX_CHARACTERS + 1):
        limit = f"A book can have at most {MAX_CHARACTERS:,} characters"
        raise RefusedError(f"“{name}” is too long. {limit}. Split it into parts.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise RefusedError(f"“{name}” is not UTF-8 text. Save it again as UTF-8.") from None
    if not text.strip():
        raise RefusedError(f"“{name}” is empty.")
    _show(app, text, PurePosixPath(name).stem.removeprefix("wherewithal-"))


class LinkPage(AppPage):
    """`#add-book=CODE`. Nothing is stored unasked."""

    may_be_cached = False
    _problem = ""

    def on_open(self) -> None:
        self.app.attempt(open_linked())
        self._problem = self.app.notice.text if self.app.notice else ""
        self.app.notice = None

    def draw(self) -> Node:
        if self._problem:
            return self.app.message("That link cannot be opened", h.p[self._problem])
        again = row(button("See what it holds", open_linked(), "primary"))
        return self.app.message("A book", h.p["This link holds a book."], again)


@action
def open_linked(app: App) -> None:
    try:
        book = books.read_code(app.route.get(books.LINK_KEY, ""))
    except InvalidError as error:
        raise RefusedError(f"The reason: {error}.") from None
    app.run(preview())
    app.held = Incoming(book)


def _incoming(app: App) -> Incoming:
    if not isinstance(app.held, Incoming):
        raise RefusedError("Pick the book again.")
    return app.held


def _older_version(app: App, book: SharedBook, title: str) -> Entry | None:
    """The one with its id or, failing that, its title. A GM's book is known by its id alone."""
    here = app.repo.library.all()
    same_id = next((each for each in here if each.id == book.own_id), None)
    if same_id or book.sent_by:
        return same_id
    own = [each for each in here if not each.sent_by]
    same_text = next((each for each in own if books.is_same_text(each, book.text)), None)
    return same_text or next((e for e in own if e.title.casefold() == title.casefold()), None)


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _LISTED} more"] if len(names) > _LISTED else []
    return listed([*names[:_LISTED], *more])


def _found(book: "Book") -> Node:
    sections = book.document.sections
    kinds = {
        ("section", "sections"): [each.title for each in sections if each.title],
        ("table to roll", "tables to roll"): [sections[e.section].title for e in book.tables],
        ("creature", "creatures"): [each.name or "" for each in book.creatures],
        ("list of gear", "lists of gear"): [sections[each.section].title for each in book.gear],
    }
    found = [
        h.li[h.b[count(len(names), *words)], " ", h.small(dir="auto")[_some(titles)]]
        for words, names in kinds.items()
        if names
        for titles in [list(dict.fromkeys(filter(None, names)))]
    ]
    remarks = [remark for each in book.creatures for remark in each.remarks]
    remarks += [remark for each in book.gear for remark in each.remarks]
    groups = {
        ("problem", "problems"): list(book.problems),
        ("assumption", "assumptions"): [each for each in remarks if not each.is_problem],
    }
    details = [
        h.details(open=words[0] == "problem" and len(group) <= 3)[
            h.summary[count(len(group), *words)],
            h.ul[
                [
                    h.li[f"Line {each.line}: {each.text} ", h.small(dir="auto")[each.source[:120]]]
                    for each in group[: 4 * _LISTED]
                ]
            ],
        ]
        for words, group in groups.items()
        if group
    ]
    return h.div(".book-findings")[
        h.ul[found] if found else hint("It has no headings, tables or creatures."),
        details,
        hint("What was not understood stays in the book as text.") if book.problems else None,
    ]


def _differences(app: App, older: Entry, text: str) -> Node:
    if (old := app.repo.library.text(older.id)) is None:
        return h.p(role="status")["Comparing…"]
    changes = changed_sections(old, text)
    words = " ".join(f"{kind}: {_some(titles)}." for kind, titles in changes.items() if titles)
    if older.for_players and not older.sent_by:
        words += " The players may read it."
    return banner("You have another version.", words, grave=False)


@draft_key("preview_book")
@dialog
def preview(app: App, form: Form) -> Dialog:
    incoming, form.is_transient = _incoming(app), True
    shared = incoming.book
    if not (book := parsed_text(app, shared.text)):
        return Dialog("Add a book", h.p(role="status")["Reading…"])
    suggested = shared.title or book.document.title or incoming.file_name or UNTITLED
    suggested = " ".join(suggested.split())[:MAX_TITLE]
    title = form.text("Title", "title", suggested, limit=MAX_TITLE)
    older = _older_version(app, shared, suggested)
    about: Node = None
    if not older:
        buttons = [form.submit("Add the book", lambda: add(title.value), off=_no_room(app))]
    elif books.is_same_text(older, shared.text):
        opens = form.submit("Open it", open_known(older.id))
        return Dialog(older.title, [h.p["You have this book already."], form.actions(opens)])
    else:
        about = _differences(app, older, shared.text)
        buttons = [form.submit("Replace it", lambda: replace_older(older.id, title.value))]
        if not shared.sent_by:
            off = _no_room(app)
            buttons.append(form.submit("Keep both", lambda: add(title.value), main=False, off=off))
    heading = "A book from your GM" if shared.sent_by else "Add a book"
    return Dialog(heading, [about, title, _found(book), form.actions(buttons)])


@action
def open_known(app: App, book: BookId) -> None:
    _open(app, book)


def _open(app: App, book_id: str) -> None:
    if campaign := app.page.campaign:
        app.page.keep()
        app.repo.library.attach(book_id, campaign)
    app.go(address_of(book_id, campaign))


@action
def add(app: App, title: Title) -> None:
    library, book = app.repo.library, _incoming(app).book
    entry = Entry(book.own_id or new_id(), title.strip(), replaces=book.replaces)
    if book.sent_by:
        entry = replace(entry, for_players=True, sent_by=book.sent_by)
    elif library.get(entry.id) or not entry.has_own_text:
        entry = replace(entry, id=new_id())
    library.insert(entry, book.text)
    _open(app, entry.id)


@action
def replace_older(app: App, book: BookId, title: Title) -> None:
    library, older, text = app.repo.library, living(app, book), _incoming(app).book.text

    def work() -> Work[None]:
        yield from books.replacing(library, older, text)
        library.change(replace(living(app, book), title=title.strip()))
        _open(app, book)
        app.say(f"{older.title} is replaced.", ("Undo", undo_replacing(book, older.title)))

    jobs.start(app, "Replacing the book", work())


@action
def undo_replacing(app: App, book: BookId, title: Title) -> None:
    library, earlier = app.repo.library, books.earlier_id(book)

    def work() -> Work[None]:
        library.save(book, (yield from library.load(earlier)))
        library.change(replace(living(app, book), title=title))
        if (yield from library.stored.storing(book)):
            library.stored.erase(earlier)
        app.say(f"The earlier version of {title} is back.")

    jobs.start(app, "Restoring the book", work())
