"""Dice notation as people type it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wherewithal.dice import Die, Faces, NeedsDiceError, seeded
from wherewithal.dice.notation import (
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_LENGTH,
    MAX_SIDES,
    MAX_TERMS,
    NotationError,
    parse,
)
from wherewithal.dice.odds import TooCostlyError, distribution

SPELLINGS = {
    "d20": ["D20", "1d20", "/r d20", "/roll d20", "!roll d20", "roll d20", "/rd20", "+d20", "W20"],
    "3d6+2": [
        " 3d6 + 2 ",
        "3 d 6+2",
        "３ｄ６＋２",
        "3d6\N{NO-BREAK SPACE}+\t2\n",
        "\ufeff3d6+2",
        "٣d٦+٢",
    ],
    "2d6-d4+2": ["2d6-1d4+2"],
    "d6-1": ["1d6−1", "1d6 – 1", "d6 + -1"],
    "2d6": ["2W6", "2k6", "2K6", "02d06"],
    "d100": ["d%", "1D%"],
    "2d20kh1": ["2d20kh", "2D20KH", "2d20k", "2d20 kh 1"],
    "2d20kl1": ["2d20kl"],
    "4d6kh3": ["4d6k3", "4k6k3"],
    "4d6dl1": ["4d6dl", "4d6d1"],
    "4d6dh1": ["4d6dh"],
    "{d6,d8}kh1": ["{d6,d8}kh", "{ 1d6 , 1d8 } kh"],
    "5d8>=5": ["5d8cs>=5", "5d8 ≥ 5", "5d8 => 5", "5d8＞＝5", "5d8 > = 5"],
    "5d8<=2": ["5d8≤2"],
    "5d8kh3>4": ["5d8kh3cs>4"],
    "3d6!": ["3d6！"],
}


@pytest.mark.parametrize(
    ("typed", "text"), [(typed, text) for text, ways in SPELLINGS.items() for typed in ways]
)
def test_each_spelling_reads_as_its_canonical_notation(typed, text):
    assert parse(typed).text == text
    assert {parse(typed)} == {parse(text)}


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("/roll 1d4 STR", "d4", "STR"),
        ("d8 damage", "d8", "damage"),
        ("d20+3 dex  save", "d20+3", "dex save"),
        ("2d6 khopesh", "2d6", "khopesh"),
        ("2d6 K", "2d6", "K"),
        ("d20 Zoë’s ｂｏｗ 🚀", "d20", "Zoë’s ｂｏｗ 🚀"),
        ("d20 door 2", "d20", "door 2"),
        ("d20#+1 sword, d8", "d20", "+1 sword, d8"),
    ],
)
def test_trailing_words_are_a_label(typed, text, label):
    assert (parse(typed).text, parse(typed).label) == (text, label)


@pytest.mark.parametrize(
    ("typed", "total", "faces", "roles", "working"),
    [
        ("2d6+2", 8, (4, 2), ("", ""), "4 + 2 + 2"),
        ("2d6-1d4+2", 6, (3, 5, 4), ("", "", ""), "3 + 5 − 4 + 2"),
        ("-d4", -3, (3,), ("",), "−3"),
        ("2d20kh", 17, (3, 17), ("dropped", ""), "17"),
        ("2d20kl1", 3, (3, 3), ("", "dropped"), "3"),
        ("4d6dl1", 12, (4, 1, 6, 2), ("", "dropped", "", ""), "4 + 6 + 2"),
        ("3d6dh2", 1, (4, 1, 6), ("dropped", "", "dropped"), "1"),
        ("{d6,d8}kh", 7, (6, 7), ("dropped", ""), "7"),
        ("3d8>=5", 2, (5, 4, 8), ("mark", "", "mark"), "2 of 3 dice"),
        ("3d8>5", 1, (5, 4, 8), ("", "", "mark"), "1 of 3 dice"),
        ("3d8kl2>=5+1", 2, (5, 4, 8), ("mark", "", "dropped"), "1 of 2 dice + 1"),
        ("2d6!", 15, (6, 6, 1, 2), ("",) * 4, "6 + 6 + 1 + 2"),
        ("{d4!,d8}kh", 7, (4, 2, 7), ("dropped", "dropped", ""), "7"),
        ("20d1", 20, (1,) * 20, ("",) * 20, "20 on 20 dice"),
    ],
)
def test_a_roll_keeps_every_die_and_shows_its_working(typed, total, faces, roles, working):
    roll = parse(typed).roll(Faces(*faces))
    assert (roll.total, roll.working) == (total, working)
    assert [(die.face, die.role) for die in roll.dice] == list(zip(faces, roles, strict=True))


def test_real_dice_are_asked_for_in_turn():
    with pytest.raises(NeedsDiceError, match=r"d8 for .*, die 2 of 2"):
        parse("{d6,d8}kh").roll(Faces(3))


def test_explosions_stop_at_a_limit_that_the_reading_states():
    assert parse("d6!").roll(Faces(*[6] * 99)).dice == (Die(6, 6),) * (1 + MAX_EXPLOSIONS)
    assert f"at most {MAX_EXPLOSIONS} times" in parse("d6!").reading


def test_the_reading_says_whether_the_target_itself_counts():
    assert "5 or more" in parse("5d8>=5").reading
    assert "5 itself does not count" in parse("5d8>5").reading


@pytest.mark.parametrize(
    ("typed", "alternative"),
    [
        ("d8+d8", "2d8kh1"), ("1d6 + d8", "{d6,d8}kh1"), ("d6+d8+d6", "{2d6,d8}kh1"),
        ("d8", None), ("2d8", None), ("d8-d8", None), ("d8+d8+1", None), ("d8+2d8", None),
    ],
)  # fmt: skip
def test_a_sum_of_single_dice_offers_cairns_reading(typed, alternative):
    assert parse(typed).alternative == alternative


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Type some dice"), ("  /roll ", "Type some dice"), ("7", "no dice"),
        ("d0", "at least one side"), ("0d6", "at least one die"), ("2d", "how many sides"),
        ("1d1!", "never stop"), ("99999d99999", "too many dice"), ("d20+", "too soon"),
        ("2d6kh3", "keep 3 of 2"), ("2d6dl2", "drop 2 of 2"), ("2d6kh0", "keep 0"),
        ("5d8>=", "a number"), ("3d6!>5", "not both"), ("{d6,", "Braces"), ("{d6,3}", "Braces"),
        ("d6+" + "9" * 30, "too large"), ("fireball", "“fireball” cannot be read"),
    ],
)  # fmt: skip
def test_what_cannot_be_rolled_is_refused_with_its_reason(typed, reason):
    with pytest.raises(NotationError, match=reason):
        parse(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "2d6*2", "2d6 x2", "2d6 / 2", "2d6 d8", "2d20kh d6", "d20 5", "d6²", "d6.5", "d1,000",
        "4d6r1", "3d6!!", "d20+5>=15", "d20+STR", "d8 fire + d6", "d8 fire +2", "4dF",
    ],
)  # fmt: skip
def test_notation_that_is_not_supported_is_refused_and_never_taken_for_a_label(typed):
    with pytest.raises(NotationError):
        parse(typed)


@pytest.mark.parametrize(
    ("largest", "too_much"),
    [
        (f"{MAX_DICE}d6", f"{MAX_DICE}d6+d4"),
        (f"d{MAX_SIDES}", f"d{MAX_SIDES + 1}"),
        ("d6" + "+1" * (MAX_TERMS - 1), "d6" + "+1" * MAX_TERMS),
        ("d6".ljust(MAX_LENGTH), "d6".ljust(MAX_LENGTH + 1)),
    ],
)
def test_each_limit_can_be_reached_and_not_passed(largest, too_much):
    assert parse(largest).roll(seeded(1)).total > 0
    with pytest.raises(NotationError, match="the limit is"):
        parse(too_much)


DICE = ["d6", "2d8", "3W4", "d%", "d1", "10k20", "{d4,2d6}", "{d6!,d8}", "5"]
PIECES = [
    *DICE, *"+-!{},#%><=≥−dkx0 ", "kh", "kl2", "dl", "dh1", ">=", "cs", "<3", "999999", "/r ",
    " STR", "²", "٣", "ｄ", "\N{KELVIN SIGN}", "İ", "\ud800", "\0", "\n",
]  # fmt: skip
NEARLY_NOTATION = st.tuples(st.sampled_from(DICE), st.lists(st.sampled_from(PIECES), max_size=6))


@given(st.text(max_size=30) | NEARLY_NOTATION.map(lambda parts: parts[0] + "".join(parts[1])))
def test_any_text_is_refused_or_reads_back_the_same_and_rolls_a_total_that_has_odds(typed):
    try:
        expression = parse(typed)
    except NotationError as error:
        refusal = str(error)
        assert refusal.encode().endswith(b".")
        return
    assert parse(expression.text).terms == expression.terms
    assert (expression.label + expression.reading).encode().endswith(b".")
    assert not expression.alternative or parse(expression.alternative).pools[0].kept == 1
    total = expression.roll(seeded(0)).total
    try:
        assert distribution(expression).chances[total] > 0
    except TooCostlyError:
        return
