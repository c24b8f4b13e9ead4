"""The books in a backup that is being imported."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import htpy as h
from htpy import Node

from wherewithal.books.entry import Entry
from wherewithal.books.library import Library
from wherewithal.store.formats import new_id
from wherewithal.store.long_work import Work
from wherewithal.store.transfer.books import BackedUpBook, is_same_text, replacing
from wherewithal.store.transfer.imported_records import Choice
from wherewithal.text.words import moment
from wherewithal.ui.kit.forms import Form


@dataclass
class BookOffer:
    book: BackedUpBook
    about: str
    # With none, there is nothing to ask: the book is here, and is only attached to its campaigns.
    options: tuple[Choice, ...]
    choice: Choice

    @property
    def needs_review(self) -> bool:
        return "replace" in self.options


def offer(library: Library, book: BackedUpBook) -> BookOffer:
    mine = library.get(book.entry.id)
    if not book.entry.has_own_text:
        return BookOffer(book, "", (), "skip")
    if not mine or (mine.deleted and is_same_text(mine, book.text)):
        return BookOffer(book, "not on this device", ("add", "skip"), "add")
    if is_same_text(mine, book.text):
        return BookOffer(book, "the same as yours", (), "skip")
    options: tuple[Choice, ...] = ("both", "replace", "skip")
    when = moment(book.entry.changed)
    if mine.deleted:
        return BookOffer(book, f"differs from the one you deleted, from {when}", options, "replace")
    if book.entry.changed > mine.changed:
        return BookOffer(book, f"newer than yours, from {when}", options, "replace")
    return BookOffer(book, f"older than yours, from {when}", options, "skip")


def rows(form: Form, offers: Sequence[BookOffer], labels: Mapping[Choice, str]) -> list[Node]:
    drawn: list[Node] = []
    for each in offers:
        entry = each.book.entry
        legend: Node = [h.b[h.bdi[entry.title]], f" Book · {each.about}"]
        if each.options:
            options = {choice: labels[choice] for choice in each.options}
            field = form.choice(entry.title, f"books.{entry.id}", options, each.choice, legend)
            each.choice = field.value
            drawn.append(h.div[field])
        elif entry.has_own_text:
            drawn.append(h.p[legend])
    return drawn


def check_room(library: Library, offers: Sequence[BookOffer]) -> None:
    here = {entry.id for entry in library.all()}
    taken = [each for each in offers if each.choice != "skip"]
    library.check_room(sum(e.choice == "both" or e.book.entry.id not in here for e in taken))


def taking(
    library: Library,
    offers: Sequence[BookOffer],
    campaign_ids: Mapping[str, str],
    imported: Collection[str],
) -> Work[list[Entry]]:
    """`campaign_ids` gives each record's id on this device, by its id in the file.

    A book that is skipped still joins those of its campaigns that were `imported`.
    """
    taken = []
    for each in offers:
        entry, text = each.book.entry, each.book.text
        campaigns = tuple(campaign_ids.get(key, key) for key in entry.campaigns)
        entry, mine = replace(entry, campaigns=campaigns, deleted=False), library.get(entry.id)
        if each.choice == "skip":
            for campaign in campaigns:
                if mine and not mine.deleted and campaign in imported:
                    library.attach(entry.id, campaign)
            continue
        if mine and not mine.for_players:
            # An old file must not hand the players a book that the GM has since made private.
            entry = replace(entry, for_players=False)
        if each.choice == "both":
            entry = replace(entry, id=new_id(), title=f"{entry.title[:100]} (copy)")
        if each.choice == "replace" and mine:
            yield from replacing(library, mine, text)
            attached = tuple(dict.fromkeys([*mine.campaigns, *campaigns]))
            entry = replace(entry, campaigns=attached)
        taken.append(library.insert(entry, text))
        yield from library.stored.storing(entry.id)
    return taken
