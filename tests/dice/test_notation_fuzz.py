"""Generated notation, well formed and not."""

from contextlib import suppress
from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

from games.exact_odds import chances
from wherewithal.dice import seeded
from wherewithal.dice.notation import NotationError, parse
from wherewithal.dice.odds import TooCostlyError, distribution

DICE = ["d6", "2d8", "3W4", "d%", "d1", "10k20", "{d4,2d6}", "{d6!,d8}", "5", "4dF", "d20", "d66"]
PIECES = [
    *DICE, *"+-!{},#%><=≥−dkx0 *×/()[]t`", "kh", "kl2", "dl", "dh1", ">=", "cs", "<3", "999999",
    "/r ", " STR", "²", "٣", "ｄ", "\N{KELVIN SIGN}", "İ", "\ud800", "\0", "\n", " adv", " dis",
    " keep ", " drop lowest", "r1", "ro<=2", " e6", " t3", "[fire]", "[[", "]]", " times ", "six",
]  # fmt: skip
NEARLY_NOTATION = st.tuples(
    st.sampled_from(["", "", "3x", "(", "[[", "-"]),
    st.sampled_from(DICE),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
).map("".join)

SMALL = ["d3", "2d2", "dF", "2d3kh", "3d2dl", "d3ro1", "2d3>=2", "{d2,d3}kl", "2", "7"]
ARITHMETIC = st.recursive(
    st.sampled_from(SMALL),
    lambda part: (
        st.tuples(part, st.sampled_from("+-*/"), part).map("".join)
        | st.tuples(st.sampled_from(["({})", "(-{})", "({})[cold]"]), part).map(
            lambda pair: pair[0].format(pair[1])
        )
    ),
    max_leaves=4,
)


def read(typed):
    try:
        return parse(typed)
    except NotationError as error:
        kind, refusal = error.kind, str(error)
    assert kind
    assert refusal.encode().endswith(b".")
    return None


def check_it_reads_back(expression):
    assert parse(expression.text).formula == expression.formula
    assert parse(expression.typed) == expression
    assert all(parse(other).text == other != expression.text for other, _ in expression.offers)


def test_every_die_with_every_piece_is_refused_or_reads_back():
    random = Random(0)
    texts = [
        random.choice(["", "3x", "-"]) + dice + piece + last
        for dice in DICE
        for piece in PIECES
        for last in ["", *random.sample(PIECES, 3)]
    ]
    expressions = list(filter(None, map(read, texts)))
    assert len(expressions) > 500
    for expression in expressions:
        check_it_reads_back(expression)


@given(st.text(max_size=30) | NEARLY_NOTATION | ARITHMETIC)
def test_any_text_is_refused_or_reads_back_the_same_and_rolls_a_total_that_has_odds(typed):
    if not (expression := read(typed)):
        return
    check_it_reads_back(expression)
    assert (expression.label + expression.reading).encode().endswith(b".")
    roll = expression.roll(seeded(0))
    assert all(1 <= die.face <= die.sides for die in roll.dice)
    with suppress(TooCostlyError):
        assert set(roll.totals) <= distribution(expression).chances.keys()


@given(ARITHMETIC)
def test_any_arithmetic_has_the_odds_of_rolling_every_face(typed):
    assume(expression := read(typed))
    assert distribution(expression).chances == chances(lambda dice: expression.roll(dice).total)


@given(ARITHMETIC, st.integers())
def test_the_working_is_arithmetic_that_comes_to_the_total(typed, seed):
    assume(">=" not in typed and (expression := read(typed)))
    roll = expression.roll(seeded(seed))
    python = roll.working.removesuffix(", rounded down").replace("[cold]", "")
    # Python's minus binds tighter than division, where a leading minus here covers its whole term.
    python = f"({python})".replace("(−", "(0−").translate({0x2212: "-", 0xD7: "*", 0xF7: "//"})
    assert eval(python) == roll.total
