"""Which dice a table takes, which row a total lands on, and what its author is told."""

from itertools import product

import pytest

from wherewithal.books.grids import SourceCell, make_grid
from wherewithal.books.reader import read_book
from wherewithal.books.report import as_json
from wherewithal.books.tables import MAX_ROWS, read_tables, roll_on
from wherewithal.dice import Faces
from wherewithal.dice.notation import NotationError

D66 = [f"{tens}{units}" for tens, units in product(range(1, 7), repeat=2)]


def read_table(labels, dice):
    [table] = read_tables(make_grid([[SourceCell(n), SourceCell("x")] for n in labels]), dice)
    return table


def markdown(rows):
    first, *others = [f"|{row}|" for row in rows.split(" / ")]
    return "\n".join([first, "|-" * (first.count("|") - 1) + "|", *others])


def found(text):
    """Each table as its dice and its rows, and then the page's problems."""
    book = as_json(read_book(text, []))
    tables = [
        (table["dice"], {row["text"]: row["totals"] for row in table["rows"]})
        for table in book["tables"]
    ]
    return tables, [(problem["line"], problem["text"]) for problem in book["problems"]]


@pytest.mark.parametrize(
    ("labels", "dice", "name", "faces", "row"),
    [
        ("1|2|3|4|5|6", "", "d6", [4], 3),
        ("1.|2.|3.", "", "d3", [3], 2),
        ("1–3|4 - 5|6", "1D6", "d6", [5], 1),
        ("1 to 3|4, 5|6 or 7|８", "", "d8", [7], 2),
        ("01–50|51—99|00", "", "d100", [100], 2),
        ("01-95|96-00", "d%", "d100", [100], 1),
        ("00-49|50-99", "d100", "d100", [1], 0),
        ("00-49|50-99", "", "d100-1", [100], 1),
        ("1-9|0", "d10", "d10", [10], 1),
        ("1-5|6-10|11+", "", "d12", [12], 2),
        ("6-|7–9|10+", "2d6", "2d6", [1, 1], 0),
        ("6 or less|7-9|10 or more", "2d6+1", "2d6+1", [6, 6], 2),
        ("≤2|3|>3", "d6", "d6", [4], 2),
        ("under 3|3-4|over 4", "d6", "d6", [3], 1),
        ("2|3-5|6-8|9-11|12", "", "2d6", [3, 4], 2),
        ("−4 – −1|0|1-4", "4dF", "4dF", [1, 1, 1, 2], 0),
        ("|".join(D66), "", "d66", [2, 3], 8),
        ("11-26|31-46|51-66", "D66", "d66", [3, 1], 1),
        ("1-33|34-66", "d66", "d66", [40], 1),
        ("-4 to -1|0|+1|+2 to +4", "4dF", "4dF", [3, 3, 2, 2], 3),
        ("1--3|4--6", "", "d6", [4], 1),
        ("10|20|30|40", "d4*10", "d4*10", [3], 2),
    ],
)
def test_a_sound_table(labels, dice, name, faces, row):
    table = read_table(labels.split("|"), dice)
    assert (table.name, table.problems) == (name, ())
    assert roll_on(table, Faces(*faces)).entries == (table.entries[row],)


@pytest.mark.parametrize(
    ("labels", "dice", "problems"),
    [
        ("1-2|5|7-8", "", ["No row covers 3–4 and 6."]),
        ("1-3|3-5|5-6", "", ["More than one row covers 3 and 5."]),
        ("1-3|4-6", "d8", ["No row covers 7–8."]),
        ("11-14|23-66", "d66", ["No row covers 15–22."]),
        ("1-4|5-6|7|9+", "d6", ["A roll of d6 cannot reach 7 and 9 or more."]),
        ("1-3|six|6-4", "d3", ["Not a number or a range: “six” and “6-4”."]),
    ],
)
def test_the_author_is_told_of(labels, dice, problems):
    assert list(read_table(labels.split("|"), dice).problems) == problems


@pytest.mark.parametrize(
    ("labels", "dice", "reason"),
    [
        ([], "", "no numbers"),
        (["Rope", "Lamp"], "d2", "no numbers"),
        (["6-", "7-9", "10+"], "", "which dice"),
        (["5", "7"], "", "which dice"),
        (["1", "2"], "3x1d2", "one total"),
        (["1"] * (MAX_ROWS + 1), "", "at most 1,000 rows"),
    ],
)
def test_a_table_that_cannot_be_rolled_says_why(labels, dice, reason):
    with pytest.raises(NotationError, match=reason):
        read_table(labels, dice)


PESTS = ("d4", {"ant": [1], "bee": [2], "cat": [3], "dog": [4]})


@pytest.mark.parametrize(
    "text",
    [
        *map(markdown, [
            "d4|Pest / 1|ant / 2|bee / 3|cat / 4|dog",
            "Pests||| / 1|ant|3|cat / 2|bee|4|dog",
            "d4|Pest|d4|Pest / 1|ant|2|bee / 3|cat|4|dog",
            "1|ant|2|bee|3|cat|4|dog",
            " | / **d4**|**Pest** / **1**|_ant_ / 2|bee / 3|[cat](/cat) / 4|dog",
            "Pests (roll every 1d6 days)| / d4|Pest / 1|ant / 2|bee / 3|cat / 4|dog",
            "Pests (roll every 1d6 days)| / 1|ant / 2|bee / 3|cat / 4|dog",
            "1|2|3|4 / ant|bee|cat|dog",
            "d4|1|2|3|4 / Pest|ant|bee|cat|dog",
            "Pests| / 1|2 / ant|bee / 3|4 / cat|dog",
            "Pest|d4 / ant|1 / bee|2 / cat|3 / dog|4",
            "Pests| / 1. ant|3. cat / 2. bee|4. dog",
        ]),
        "|1|ant|\n|2|bee|\n|3|cat|\n|4|dog|\nRoll often.",
        "Pests\r\nd4,Pest\r\n1,ant\r\n2,\"bee\"\r\n,\r\n3.0,cat\r\n4,dog\r\n",
        "```csv\nd4, Pest\n1, ant\n2, bee\n3, cat\n\x1b[32m4\x1b[0m, dog\n```",
        "1\tant\n2\tbee\n3\tcat\n4\tdog",
        "## Pests (d4)\n1. ant\n1. bee\n1. cat\n1. dog",
        "Roll 1d4:\n\n- 1: ant\n- 2: bee\n- 3: cat\n- 4: dog",
        "**d4 Pests**\n1 ant\n2 bee\n3 cat\n4 dog",
    ],
)  # fmt: skip
def test_a_table_is_the_same_however_it_is_laid_out(text):
    assert found(text) == ([PESTS], [])


@pytest.mark.parametrize(
    "rows",
    [
        "d66|1-3|4-6 / 1-3|a|b / 4-6|c|d",
        "First|Second|Result / 1-3|1-3|a / 1-3|4-6|b / 4-6|1-3|c / 4-6|4-6|d",
        "d6|d6|Result / 1-3|1-3|a / |4-6|b / 4-6|1-3|c / 4-6|4-6|d",
    ],
)
def test_two_dice_pick_one_cell_or_row(rows):
    [(dice, entries)], problems = found(markdown(rows))
    assert (dice, problems) == ("d6*10+d6", [])
    assert entries["b"] == [14, 15, 16, 24, 25, 26, 34, 35, 36]
    assert entries["c"] == [41, 42, 43, 51, 52, 53, 61, 62, 63]


@pytest.mark.parametrize(
    "rows", ["d2|A|d3|B / 1|a|1|x / 2|b|2-3|y", "d2|A / 1|a / 2|b / d3|B / 1|x / 2-3|y"]
)
def test_tables_that_share_a_grid_are_kept_apart(rows):
    tables = [("d2", {"a": [1], "b": [2]}), ("d3", {"x": [1], "y": [2, 3]})]
    assert found(markdown(rows)) == (tables, [])


def test_a_column_of_prices_is_no_fold():
    tables, _ = found(markdown("d2|Item|Cost|Note / 1|rope|3|long / 2|lamp|40|dim"))
    assert tables == [("d2", {"rope · 3 · long": [1], "lamp · 40 · dim": [2]})]


def test_a_cell_keeps_its_breaks_superscripts_and_entities():
    tables, _ = found(markdown("d2|x / 1|10<sup>3</sup><br>ants / 2|a &#124; b"))
    assert tables == [("d2", {"10³\nants": [1], "a | b": [2]})]


@pytest.mark.parametrize(
    "text",
    [
        "## How to play\n1. Sit down\n2. Roll",
        f"## Fumbles (d8)\n{'Some prose. ' * 9}\n1. Use ours\n2. Write your own",
        "## Rest for 1d4 days\n1. Eat\n2. Sleep",
        markdown("Year|Event / 1999|Flood / 2004|Fire"),
        markdown("Cost|Item / 1|Chalk / 5|Rope / 50|Lens"),
        markdown("Weapon|Damage / Axe|d8 / Pin|d4"),
    ],
)
def test_other_numbers_make_no_table(text):
    assert found(text) == ([], [])


def test_a_heading_that_names_the_dice_shows_up_a_missing_row():
    _, problems = found("# Deck\n\n## Rumours (d6)\n\n" + markdown("#|x / 1-4|a / 5|b"))
    assert problems == [(5, "No row covers 6.")]


def test_dice_in_the_rolled_row_are_rolled_but_a_weapons_die_is_not():
    [table] = read_book(markdown("d1|x / 1|2d6 drones with saws (d8)"), []).tables
    assert roll_on(table.table, Faces(1, 3, 4)).texts == ("2d6 (7) drones with saws (d8)",)
