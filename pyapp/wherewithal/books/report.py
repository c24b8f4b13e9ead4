"""What `wherewithal book` prints about a book, as JSON or as lines for its author."""

from wherewithal.books.findings import Remark
from wherewithal.books.reader import Book
from wherewithal.books.text import clipped
from wherewithal.schema import Json, dump
from wherewithal.text.words import count


def as_json(book: Book) -> Json:
    def place(section: int, line: int) -> Json:
        return {"section": book.document.sections[section].title, "line": line}

    tables = [
        {
            **place(section, line),
            "dice": table.expression.text,
            "rows": [{"totals": table.totals_of(row), "text": row.text} for row in table.entries],
        }
        for section, line, table in book.tables
    ]
    creatures = [
        {
            **place(creature.section, creature.line),
            "game": creature.game,
            "name": creature.name,
            "count": creature.number,
            "sheet": dump(creature.sheet),
            "notes": creature.notes,
            "remarks": [remark.text for remark in creature.remarks],
        }
        for creature in book.creatures
        if creature.sheet
    ]
    gear = [
        {
            **place(found.section, found.line),
            "game": found.game,
            "items": [dump(item) for _, item in found.items],
            "money": found.money,
            "money_dice": found.money_dice,
            "remarks": [remark.text for remark in found.remarks],
        }
        for found in book.gear
    ]
    return {
        "title": book.document.title,
        "tables": tables,
        "creatures": creatures,
        "gear": gear,
        "setups": [
            {**place(section, line), "game": game, "summary": summary, "values": dump(value)}
            for section, line, game, summary, value in book.setups
        ],
        "problems": [{"line": each.line, "text": each.text} for each in book.problems],
    }


def as_lines(book: Book, file_name: str) -> list[str]:
    """A problem's line has the form that editors and CI systems turn into a link."""
    found: list[tuple[int, str]] = []
    for section, line, table in book.tables:
        rows = count(len(table.entries), "row")
        title = book.document.sections[section].title or "Table"
        found.append((line, f"{clipped(title)}: a {table.name} table of {rows}"))
    creatures = [each for each in book.creatures if each.sheet]
    for creature in creatures:
        about = f"{creature.name or 'No name'}: a creature"
        found.append((creature.line, about + _assumptions(creature.remarks)))
    for gear in book.gear:
        title = book.document.sections[gear.section].title or "Gear"
        about = f"{clipped(title)}: a list of {count(len(gear.items), 'item')}"
        found.append((gear.line, about + _assumptions(gear.remarks)))
    found += [(each.line, each.summary) for each in book.setups]
    lines = [book.document.title or file_name]
    lines += [f"{line:>6}  {text}" for line, text in sorted(found)]
    lines += [f"{file_name}:{each.line}: {each.text}" for each in book.problems]
    lines.append(
        f"{count(len(book.tables), 'table')}, {count(len(creatures), 'creature')}, "
        f"{count(len(book.gear), 'list')} of gear, {count(len(book.problems), 'problem')}."
    )
    return lines


def _assumptions(remarks: tuple[Remark, ...]) -> str:
    texts = [remark.text for remark in remarks if not remark.is_problem]
    return f". {' '.join(texts)}" if texts else ""
