"""Lists of names and traits in a book, which new characters are rolled from."""

import re
from collections.abc import Iterator, Sequence
from random import SystemRandom
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from wherewithal.books.grids import Grid
from wherewithal.books.layouts import layouts
from wherewithal.books.lines import Line, lines_of
from wherewithal.books.text import clipped, split

if TYPE_CHECKING:
    from wherewithal.books.document import Document, Section
    from wherewithal.books.reader import Book
    from wherewithal.books.sources import Sources

T = TypeVar("T")

# Other words before "names" are left out, since "Ship names" are no names for people.
_GIVEN = re.compile(
    r"(?i)(?:(?:character|given|first|birth|female|male|feminine|masculine|neutral|common"
    r"|personal|example|sample|random) ?)*names?"
)
_FAMILY = re.compile(r"(?i)(?:family |last |sur|by|matri)names?")
_TRAITS = re.compile(r"(?i)(?:character |personality )?(?:traits?|quirks?)")
_STARTING_GEAR = re.compile(r"(?i)starting (?:gear|equipment|items|kit)")
# A heading's number, and the dice that it names: "3. Names (d20)", "Names. Roll 1d6:".
_DECORATION = re.compile(r"(?i)^\d{1,3}(?:[.):]| [-–—])? +|\([^()]*\)|\b(?:roll )?\d?d\d+\b")
_LONGEST_NAME = 50
_LONGEST_TRAIT = 200


class Traits(NamedTuple):
    """One list of traits. Where a character takes one from each of several, it has a `label`."""

    label: str
    entries: tuple[str, ...]


def plain_title(title: str) -> str:
    return " ".join(_DECORATION.sub("", title).split()).strip(" .:–—-")


def children(page: "Document", index: int) -> list[int]:
    """The sections that lie directly under this one."""
    found = []
    for later in range(index + 1, len(page.sections)):
        section = page.sections[later]
        if section.level <= page.sections[index].level:
            break
        if section.parent == index:
            found.append(later)
    return found


def is_one_background(page: "Document", index: int) -> bool:
    """Whether a section has its own starting gear, and either its own names or a page to itself."""
    titles = [plain_title(page.sections[child].title) for child in children(page, index)]
    stands_alone = page.sections[index].level == 1 or any(map(_GIVEN.fullmatch, titles))
    return stands_alone and any(map(_STARTING_GEAR.fullmatch, titles))


def _title_of(grid: Grid) -> str:
    """A table's title, if its first row holds nothing else."""
    texts = [cell.text for cell in grid.rows[0] if cell.text] if len(grid.rows) > 1 else []
    is_title = len(texts) == 1 < len(grid.rows[0]) and texts[0] == grid.rows[0][0].text
    return plain_title(texts[0]) if is_title else ""


def _columns(grid: Grid, heading: re.Pattern[str]) -> list[str]:
    """The cells under each heading that matches."""
    if not grid.rows:
        return []
    wanted = [n for n, cell in enumerate(grid.rows[0]) if heading.fullmatch(plain_title(cell.text))]
    return [row[n].text for n in wanted for row in grid.rows[1:] if row[n].text]


def _cells(grid: Grid) -> list[str]:
    if rolled := layouts(grid):
        return [entry.text for layout in rolled for entry in layout.entries if entry.text]
    return [cell.text for row in grid.rows for cell in row if cell.text]


def _is_name(text: str) -> bool:
    is_short = len(text) <= _LONGEST_NAME and len(text.split()) <= 3
    return is_short and text[:1].isalpha() and not text[0].islower() and ":" not in text


def _names_in_line(text: str, *, is_item: bool) -> list[str]:
    """A sentence about the names has commas too, so nearly every part must look like a name."""
    parts = [re.sub(r"^(?:and|or) ", "", part).rstrip(".") for part in split(text, ",;·•\t")]
    names = list(filter(_is_name, parts))
    is_list = is_item or len(parts) > 2 or not text.endswith((".", ":"))
    return names if is_list and len(names) >= 0.8 * len(parts) else []


def _names_in(section: "Section", kind: re.Pattern[str]) -> Iterator[str]:
    title = plain_title(section.title)
    is_about_names = bool(_GIVEN.fullmatch(title) or _FAMILY.fullmatch(title))
    for part in lines_of(section.blocks):
        if isinstance(part, Line):
            label, colon, rest = part.text.partition(":")
            if colon and kind.fullmatch(plain_title(label)):
                yield from _names_in_line(rest.strip(), is_item=False)
            elif kind.fullmatch(title) and not part.is_bold:
                yield from _names_in_line(part.text, is_item=part.starts_item)
        elif own_title := _title_of(part):
            if kind.fullmatch(own_title):
                yield from filter(_is_name, _cells(part._replace(rows=part.rows[1:])))
        elif not is_about_names:
            continue
        elif _columns(part, _GIVEN) or _columns(part, _FAMILY):
            # In a section of surnames, a column that is headed only "Name" holds surnames.
            if not _FAMILY.fullmatch(title):
                yield from filter(_is_name, _columns(part, kind))
            elif kind is _FAMILY:
                yield from filter(_is_name, _columns(part, _FAMILY) or _columns(part, _GIVEN))
        elif kind.fullmatch(title):
            yield from filter(_is_name, _cells(part))


def names_under(page: "Document", index: int) -> tuple[str, ...]:
    """The names that one background lists as its own."""
    sections = (page.sections[each] for each in (index, *children(page, index)))
    return tuple(name for section in sections for name in _names_in(section, _GIVEN))


def _general_names(book: "Book", kind: re.Pattern[str]) -> Iterator[str]:
    page = book.document
    for section in page.sections:
        if "name" not in section.title.casefold():
            continue
        if section.parent is None or not is_one_background(page, section.parent):
            yield from _names_in(section, kind)


def given_names(book: "Book") -> Iterator[str]:
    return _general_names(book, _GIVEN)


def family_names(book: "Book") -> Iterator[str]:
    return _general_names(book, _FAMILY)


def _trait_list(section: "Section", label: str) -> Iterator[Traits]:
    entries: list[str] = []
    for part in lines_of(section.blocks):
        if isinstance(part, Line):
            entries += [part.text] if part.starts_item else []
        elif own_title := _title_of(part):
            yield Traits(own_title, _tidied(_cells(part._replace(rows=part.rows[1:]))))
        elif len(part.rows) > 1 and _is_one_list_per_column(part):
            for column, heading in enumerate(part.rows[0][1:], 1):
                yield Traits(heading.text, _tidied([row[column].text for row in part.rows[1:]]))
        else:
            entries += _cells(part)
    if len(entries) > 1:
        yield Traits(label, _tidied(entries))


def _is_one_list_per_column(grid: Grid) -> bool:
    """Such as a table headed `d6 | Look | Manner`."""
    first, *others = (plain_title(cell.text) for cell in grid.rows[0])
    is_numbered = not first or first.casefold() == "roll"
    return is_numbered and len(set(others)) == len(others) > 1 and all(map(_is_name, others))


def _tidied(entries: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(clipped(entry, _LONGEST_TRAIT) for entry in entries if entry))


def traits(book: "Book") -> Iterator[Traits]:
    page = book.document
    for index, section in enumerate(page.sections):
        if _TRAITS.fullmatch(plain_title(section.title)):
            yield from _trait_list(section, "")
            for child in (page.sections[each] for each in children(page, index)):
                if not _TRAITS.fullmatch(label := plain_title(child.title)):
                    yield from _trait_list(child, label)


def one_of(options: Sequence[T], avoiding: Sequence[T] = ()) -> T:
    """A random option. Those to avoid come up only if there is no other."""
    return SystemRandom().choice([each for each in options if each not in avoiding] or options)


def roll_name(sources: "Sources", taken: Sequence[str] = (), own: Sequence[str] = ()) -> str:
    """A name that shares no word with those `taken`, if possible. It is blank if no book has any.

    `own` are a background's names, which are used before any others.
    """
    words = [*taken, *(word for name in taken for word in name.split())]
    if own:
        return one_of(own, words)
    # Our family names would not suit another book's given names.
    if any(name for book in sources.own for name in given_names(book)):
        sources = sources._replace(starter=())
    given, family = sources.find(given_names), sources.find(family_names)
    if not given:
        return ""
    return " ".join(one_of(names, words) for names in (given, family) if names)


def trait_lists(sources: "Sources") -> dict[str, list[str]]:
    """By label. Lists that have the same label in several books are joined."""
    lists: dict[str, list[str]] = {}
    for each in sources.find(traits):
        lists.setdefault(each.label, []).extend(each.entries)
    return {label: entries for label, entries in lists.items() if entries}


def written_trait(label: str, entry: str) -> str:
    return f"{label}: {entry}" if label else entry


def roll_traits(sources: "Sources", taken: Sequence[str] = ()) -> str:
    """One from each list, as a line of text."""
    lists = trait_lists(sources)
    rolled = [written_trait(label, one_of(entries, taken)) for label, entries in lists.items()]
    return clipped(" · ".join(rolled), 1_000)
