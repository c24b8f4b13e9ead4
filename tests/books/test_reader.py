"""Whole books: their structure, reading them in slices, and the author's command."""

import json
from random import Random

import pytest

from wherewithal.books import document, markdown
from wherewithal.books.document import text_of
from wherewithal.books.reader import MAX_CHARACTERS, read_book, read_in_steps
from wherewithal.books.report import as_json
from wherewithal.cli import main
from wherewithal.dice import RefusedError

PAGE = """---
title: Ignored
---
# Cold Orbit

> The lock *hisses*.

## Rumours
| d6 | Rumour |
| - | - |
| 1-2 | The **mate** lies |
| 3-4 | The hold leaks |
| 6 | We are followed |

## Cargo bay
Vent rat: 3 HP, 6 STR, nip (d4)
Flees from light.

### Starting gear
- Rope
  - [50 feet][rope] of it.
- 3d6 credits

[rope]: https://example.org/rope
"""


def test_a_page_is_sections_of_blocks_with_their_lines():
    page = markdown.parse(PAGE)
    assert [(s.title, s.level, s.line, s.last_line, s.parent) for s in page.sections] == [
        ("Cold Orbit", 1, 4, 7, None),
        ("Rumours", 2, 8, 14, 0),
        ("Cargo bay", 2, 15, 18, 0),
        ("Starting gear", 3, 19, 25, 2),
    ]
    [quote], [table], _, [gear] = (section.blocks for section in page.sections)
    assert quote.blocks[0].spans[1] == document.Span("hisses", frozenset({"em"}))
    assert [row.line for row in table.rows] == [9, 11, 12, 13]
    nested = gear.items[0].blocks[1].items[0]
    assert (nested.line, nested.blocks[0].spans[0].link) == (21, "https://example.org/rope")


def test_html_and_script_links_stay_text():
    text = "<script>x</script> [a](javascript:x)"
    [paragraph] = markdown.parse(text).sections[0].blocks
    assert (text_of(paragraph.spans), {span.link for span in paragraph.spans}) == (text, {""})


def test_where_the_slices_fall_changes_nothing(monkeypatch):
    text = PAGE + "\n```\n# code\n\nmore\n```\n\nName,HP\nRat,3\n\nCat,4\n\nTitle\n=====\n" + PAGE
    whole = markdown.parse(text)
    for size in range(1, 30):
        monkeypatch.setattr(markdown, "_LINES_IN_A_SLICE", size)
        assert markdown.parse(text) == whole


def test_a_long_page_reports_its_progress_and_a_longer_one_is_refused_at_once():
    progress = list(read_in_steps(PAGE * 100, ["meteor"]))
    assert progress == sorted(progress)
    assert (len(set(progress)) > 100, progress[0] < 0.1, 0.9 < progress[-1] <= 1) == (True,) * 3
    with pytest.raises(RefusedError, match="500,000 characters"):
        read_in_steps("x" * (MAX_CHARACTERS + 1), [])
    with pytest.raises(RefusedError, match="500 creatures"):
        read_book("Rat: 3 HP, 6 STR\n\n" * 501, ["meteor"])


def test_the_command_prints_what_was_found_as_json(tmp_path, capsys):
    (file := tmp_path / "orbit.md").write_bytes(PAGE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert main(["book", str(file), "--json"]) == 1
    book = json.loads(capsys.readouterr().out)
    [table], [rat], [gear] = book["tables"], book["creatures"], book["gear"]
    assert (book["title"], table["section"], table["dice"]) == ("Cold Orbit", "Rumours", "d6")
    assert table["rows"][0] == {"totals": [1, 2], "text": "The mate lies"}
    assert (rat["section"], rat["name"]) == ("Cargo bay", "Vent rat")
    assert (rat["sheet"]["hp"], rat["sheet"]["resolve"], rat["notes"]) == (
        3,
        10,
        "Flees from light.",
    )
    assert ([item["name"] for item in gear["items"]], gear["money_dice"]) == (["Rope"], "3d6")
    assert book["problems"] == [{"line": 9, "text": "No row covers 5."}]


def test_the_command_fails_only_for_problems_and_unreadable_files(tmp_path, capsys):
    file = tmp_path / "orbit.md"
    for content, status, said in [
        (PAGE.encode(), 1, f"{file}:9: No row covers 5."),
        (PAGE.replace("| 6 |", "| 5-6 |").encode(), 0, "1 table, 1 creature, 1 list of gear, 0"),
        (PAGE.encode("utf-16"), 2, "Save it as UTF-8"),
    ]:
        file.write_bytes(content)
        assert main(["book", str(file)]) == status
        assert said in "".join(capsys.readouterr())


PIECES = [
    *"()[],;:|\t\n*_#-+/.\\^\"0>½٣²\u202e\0",
    *("|\n|", "\n\n", "| d6 ", "| 1 | 2 |", "d66", "11+", "00", "-3", "d1000", "6x2d6", "d0"),
    *("3 HP", " STR", "Gear: ", "d6-9 gp", "\nHP,STR\n", "\n1. ", "```", "\n---\n", "x" * 130),
    *("9" * 30, "Name,HP,STR\n"),
]  # fmt: skip


def test_a_damaged_page_is_always_read():
    chance, found = Random(3), 0
    for _ in range(400):
        text = PAGE
        for _ in range(chance.randint(1, 12)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 0, 1, 9]) :]
        book = as_json(read_book(text, ["meteor"]))
        assert all(1 <= problem["line"] <= text.count("\n") + 1 for problem in book["problems"])
        found += len(book["tables"]) + len(book["creatures"])
    assert found > 400
