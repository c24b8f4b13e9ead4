"""Dice in sentences, and what a tap on a wiki page's dice or table gives."""

import pytest

from wherewithal.books.inline_dice import find_dice
from wherewithal.books.text import clipped
from wherewithal.dice import Faces
from wherewithal.embed.widget.prose import Found, check, roll_dice, roll_table


@pytest.mark.parametrize(
    ("written", "notation"),
    [
        ("1d4 – 1", "d4-1"), ("1d4 -1", "d4-1"), ("1d6 x10", "d6*10"), ("2+1d6", "2+d6"),
        ("10×d6", "10*d6"), ("10 x d6", "10*d6"), ("(2d6 + 1) × 10", "(2d6+1)*10"),
        ("1d6 plus 2", "d6+2"), ("4d6 drop lowest", "4d6dl1"), ("2d6 +\n  3", "2d6+3"),
        ("d66", "d6*10+d6"), ("2d6 >= 7", "(2d6)>=7"), ("d8+d8", "2d8kh1"), ("5d8>=5", "5d8>=5"),
    ],
)  # fmt: skip
def test_the_whole_roll_is_found_and_means_what_a_rules_page_means(written, notation):
    text = f"Take {written} at once."
    [found] = find_dice(text)
    assert (text[found.start : found.end], found.expression.text) == (written, notation)


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("1d6+2hp and 3d6x10gp", ["d6+2", "3d6*10"]),
        ("d6/d8, then d6 – 1–2: rain", ["d6", "d8", "d6"]),
        ("3D, id6, d6a, d20.example, R2-D2, d6×1.5", []),
    ],
)
def test_a_roll_ends_where_it_should(text, rolls):
    assert [found.expression.text for found in find_dice(text)] == rolls


def table(*rows, dice=""):
    return Found(dice, [[(cell,) if isinstance(cell, str) else cell for cell in r] for r in rows])


def test_dice_in_a_sentence_give_their_total_or_the_refusal():
    assert roll_dice(Found("2d6 + 1"), Faces(2, 5))["entry"]["message"] == "2d6+1: 8."
    assert roll_dice(Found("2d"))["entry"]["status"] == "refused"


def test_the_bubble_offers_the_reading_that_was_not_rolled():
    meant = roll_dice(Found("d8+d8"), Faces(2, 5))
    exact = roll_dice(Found("d8+d8", is_exact=True), Faces(2, 5))
    assert [each["entry"]["result"]["total"] for each in (meant, exact)] == [5, 7]
    assert 'data-dice="d8+d8"' in meant["html"]
    assert 'data-dice="2d8kh1"' in exact["html"]


def test_a_roll_quotes_its_row_as_text_and_readers_see_no_warning():
    gapped = table(("1", "a <x> b"), ("3", "Smoke"))
    hit, miss = (roll_table(gapped, Faces(face)) for face in (1, 2))
    assert (hit["cells"], miss["cells"]) == ([(0, 0), (0, 1)], [])
    assert "a &lt;x&gt; b" in hit["html"]
    assert miss["entry"]["message"] == "d3: 2. There is no row for 2."
    assert miss["problems"] == ["No row covers 2."]
    assert "covers" not in miss["html"]


def test_a_cell_that_spans_rows_gives_its_text_to_each():
    spanned = table([("Weather", 1, 3)], ("1", ("Rain", 2, 1), "cold"), ("2", "warm"))
    assert roll_table(spanned, Faces(2))["entry"]["message"] == "d2: 2. Rain · warm"


def test_a_check_names_what_is_wrong_with_each_roll_and_table():
    gapped, sound = table(("1-2", "Rain"), ("6", "Sun")), table(("1-6", "Rain"), dice="d6")
    report = check([Found("2d6"), Found("<b>"), gapped, sound, table()])
    assert [bool(each) for each in report["problems"]] == [False, True, True, False, True]
    assert report["problems"][2] == "No row covers 3–5."
    assert report["said"] == "Checked 2 rolls and 3 tables: 3 to mend."
    assert "&lt;b&gt;" in report["html"]
    assert check([Found("d6")])["said"] == "Checked 1 roll and 0 tables: nothing is amiss."


@pytest.mark.parametrize(
    ("text", "limit", "kept"),
    [
        ("the source of the flame", 13, "the source…"),
        ("the source of the flame", 14, "the source of…"),
        ("the source of the flame", 23, "the source of the flame"),
        ("a " + "火" * 60, 30, "a " + "火" * 27 + "…"),
    ],
)
def test_a_long_sentence_is_cut_between_words_where_it_has_any(text, limit, kept):
    assert clipped(text, limit) == kept
