"""Dice notation as people type it."""

import subprocess
import sys

import pytest

from wherewithal.dice import Die, Faces, NeedsDiceError, seeded
from wherewithal.dice.notation import (
    MAX_BRACKETS,
    MAX_DICE,
    MAX_EXPLOSIONS,
    MAX_LENGTH,
    MAX_REPEATS,
    MAX_REROLLS,
    MAX_SIDES,
    MAX_TERMS,
    NotationError,
    parse,
)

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
    "2d6-d4+2": ["2d6-1d4+2", "2d6-d4+2.", "2d6-d4+2, "],
    "d6*1000": ["1d6×1,000", "d6 x 1,000."],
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
    "3d6!": ["3d6！", "3d6 e6", "3d6ie6", "3d6!6", "3d6 exploding", "3d6 explode on 6s"],
    "d10*10": ["1d10x10", "1d10*10", "1д10х10", "d10 X 10"],
    "3d6*10": ["3d6 × 10", "3d6 times 10", "3d6 multiplied by 10", "(3d6)*(10)"],
    "2*d6": ["2 × 1d6", "2 times d6", "2(d6)"],
    "d8*d2": ["1d8*1d2", "1d8x1d2"],
    "(2d6+1)*2": ["( 2d6 + 1 ) x2", "[[2d6+1]]*2", "（2d6＋1）＊2"],
    "4*(d4+1)": ["4(d4+1)"],
    "d6/2": ["1d6/2", "d6 ÷ 2", "d6 divided by 2"],
    "d20+5-d4": ["d20 plus 5 minus d4"],
    "2d20kh1+d4": ["d20+d4 adv", "d20 adv + d4"],
    "2d20kh1+5": [
        "1d20+5 advantage", "d20adv+5", "adv d20+5", "d20+5 with Advantage", "d20+5 (adv)",
        "d20+5[adv]", "2d20+5 adv", "2d20 keep highest + 5", "2d20 take the higher +5",
    ],
    "2d20kl1+5": ["d20+5 dis", "d20+5 disadv", "d20+5, at disadvantage", "2d20 lowest + 5"],
    "2d8kh1": ["d8 adv"],
    "2d20kh1+5>=15": ["d20+5 adv >= 15", "d20+5>=15 adv", "[[d20+5 adv ≥ 15]]"],
    "5d6kh3": [
        "5d6 keep 3", "5d6 keep highest 3", "5d6 k3", "5d6 k 3", "5d6 keep the 3 highest dice",
        "5d6 best three", "5d6kh3 drop lowest 2",
    ],
    "2d6dl1": ["2d6 drop lowest", "2d6, drop the lowest die", "2d6 drop 1", "2d6 d1", "2d6-L"],
    "4d6r1": ["4d6 r1", "4d6rr1", "4d6r=1", "4d6 reroll 1s", "4d6 re-roll ones"],
    "2d6r<=2": ["2d6r≤2", "2d6r1r2"],
    "2d6ro<=2": ["2d6ro1ro2", "2d6 reroll 1s and 2s once"],
    "4d6r1kh3": ["4d6k3r1", "4d6 reroll 1's, keep 3"],
    "6d10>=7": ["6d10 t7", "6d10t7", "6d10 TN 7", "6T10 t7"],
    "6x4d6dl1": ["6x 4d6dl1", "6 X 4d6dl", "6#4d6d1", "4d6 drop lowest, six times"],
    "(d20+d4)>=15": ["d20+d4>=15"],
    "{d4r1,2d6r1}": ["{d4,2d6} reroll 1s"],
    "4dFdl1": ["4dF drop lowest"],
    "4dF+1": ["4df + 1", "4dFate+1"],
    "(4dF)>=-1": ["4dF ≥ −1"],
    "2d6+1": [
        "[[2d6+1]]", "/gmroll 2d6+1", "/br 2d6+1", "[[/r 2d6+1]]", "/r [[2d6+1]]", "`dice: 2d6+1`",
        "2к6+1", "2Д6+1", "2T6+1",
    ],
    "2d6[fire]+d4[cold]": ["2d6[fire]+1d4[cold]", "[[2d6 [ fire ] + 1d4 [cold]]]"],
}  # fmt: skip


LABELS = [
    "disarm", "dis-arm", "adventure", "keep watch", "Top", "drop kick", "take 10",
    "high jump", "double axe", "half-elf", "exploding arrow", "xp", "x-ray", "rounds", "times",
    "vs 15", "room E6", "[fire]", "(fire)", "critical damage", "Dragon’s Keep", "драка",
]  # fmt: skip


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
        ("d20+5 adv Stealth", "2d20kh1+5", "Stealth"),
        ("2d20kh attack with advantage", "2d20kh1", "attack with advantage"),
        ("3d6! exploding", "3d6!", "exploding"),
        ("d6 x 10 gp", "d6*10", "gp"),
        ("[[d20]] Stealth", "d20", "Stealth"),
        ("d20 # adv", "d20", "adv"),
        *((f"2d8 {label}", "2d8", label) for label in LABELS),
    ],
)
def test_trailing_words_are_a_label(typed, text, label):
    assert (parse(typed).text, parse(typed).label) == (text, label)
    assert parse(parse(typed).typed) == parse(typed)


def test_typed_text_marks_a_label_only_where_it_would_be_misread():
    assert parse("1d20#+1 sword").typed == "d20 # +1 sword"
    assert parse("1d8 # disarm").typed == "d8 disarm"
    longest = parse("d6#" + "+1" * 98 + "!")
    assert parse(longest.typed) == longest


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
        ("(2d6+1)*2", 14, (4, 2), ("", ""), "(4 + 2 + 1) × 2"),
        ("1+d6*2", 9, (4,), ("",), "1 + 4 × 2"),
        ("d6-(d4-1)", 2, (4, 3), ("", ""), "4 − (3 − 1)"),
        ("d6/2", 2, (5,), ("",), "5 ÷ 2, rounded down"),
        ("(d6-4)/2", -2, (1,), ("",), "(1 − 4) ÷ 2, rounded down"),
        ("24/(d4*2)", 4, (3,), ("",), "24 ÷ (3 × 2)"),
        ("2d6r1", 7, (1, 1, 3, 4), ("dropped", "dropped", "", ""), "3 + 4"),
        ("2d6ro1", 5, (1, 1, 4), ("dropped", "", ""), "1 + 4"),
        ("2d6r1>=5", 1, (1, 5, 4), ("dropped", "mark", ""), "1 of 2 dice"),
        ("4dF+2", 3, (1, 2, 3, 3), ("fate",) * 4, "−1 + 0 + 1 + 1 + 2"),
        ("2dFkh", 0, (1, 2), ("fate dropped", "fate"), "0"),
        ("2d6[fire]+d4[cold]", 9, (4, 2, 3), ("",) * 3, "(4 + 2) [fire] + 3 [cold]"),
        ("2x2d6", 13, (4, 2, 6, 1), ("",) * 4, "4 + 2; 6 + 1"),
    ],
)
def test_a_roll_keeps_every_die_and_shows_its_working(typed, total, faces, roles, working):
    roll = parse(typed).roll(Faces(*faces))
    assert (roll.total, roll.working) == (total, working)
    assert [(die.face, die.role) for die in roll.dice] == list(zip(faces, roles, strict=True))


@pytest.mark.parametrize(
    ("typed", "faces", "headline", "totals"),
    [
        ("d6-4", (1,), "−3", (-3,)),
        ("3xd6+1", (4, 1, 6), "5, 2, 7", (5, 2, 7)),
        ("d20+5>=15", (10,), "15: passed", (15,)),
        ("2d6+1<7", (3, 3), "7: failed", (7,)),
        ("2xd20+5>=15", (12, 9), "17: passed, 14: failed", (17, 14)),
    ],
)
def test_the_headline_is_each_result_and_whether_it_passed(typed, faces, headline, totals):
    roll = parse(typed).roll(Faces(*faces))
    assert (roll.headline, roll.totals) == (headline, totals)


def test_a_rerolled_face_never_stands_and_the_rerolling_ends():
    roll = parse("d6r<=4").roll(Faces(*[2] * 99))
    assert roll.dice == (Die(6, 2, "dropped"),) * (1 + MAX_REROLLS) + (Die(6, 6),)


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("(2d6+1)/2", "Roll (2d6 plus 1) divided by 2. Division rounds down."),
        ("4d6r1", "Roll 4d6 (rerolling a die for as long as it shows 1)."),
        ("2d6ro<=2", "Roll 2d6 (rerolling once only a die that shows 2 or less)."),
        ("6x3d6", "Roll 3d6. Do this 6 times, for separate results."),
        ("d20+5>=15", "Roll a d20 plus 5. It passes if the total is 15 or more."),
        ("4dF", "Roll 4 Fate dice. A Fate die is −1, 0 or +1."),
        ("2*2d20kl", "Take 2 times (2d20, keeping the lowest die)."),
    ],
)
def test_the_reading_says_what_other_rollers_do_differently(typed, reading):
    assert parse(typed).reading == reading


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("d8+d8", {"2d8kh1": "for the higher die"}),
        ("d66", {"d6*10+d6": "for tens and units"}),
        ("d666", {"d6*100+d6*10+d6": "for hundreds, tens and units"}),
        ("1d20cs>19+5", {"d20+5": "as in Roll20, where cs only marks a critical"}),
        ("4d6r1", {"4d6ro1": "to reroll only once, as Foundry does"}),
        ("2d6>=7", {"(2d6)>=7": "to test the total"}),
        ("5+d20>=15", {"(5+d20)>=15": "to test the total"}),
        ("10 x d6", {"10*d6": "to multiply one result"}),
        ("6×3d6", {"6x3d6": "for 6 separate results"}),
        ("3x2d8>=15", {"3x(2d8)>=15": "to test the total"}),
        ("100*d6", {}), ("5d8>=5", {}), ("2d66", {}), ("4d6ro1", {}), ("d20+5", {}),
    ],
)  # fmt: skip
def test_text_that_means_something_else_at_other_tables_offers_that_too(typed, offers):
    assert dict(parse(typed).offers) == offers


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
    ("typed", "offered"),
    [
        ("d8+d8", "2d8kh1"), ("1d6 + d8", "{d6,d8}kh1"), ("d6+d8+d6", "{2d6,d8}kh1"),
        ("d8", None), ("2d8", None), ("d8-d8", None), ("d8+d8+1", None), ("d8+2d8", None),
    ],
)  # fmt: skip
def test_a_sum_of_single_dice_offers_cairns_reading(typed, offered):
    assert [text for text, _ in parse(typed).offers] == ([offered] if offered else [])


@pytest.mark.parametrize("typed", ["5d8 km3", "5d8 i1", "5d8 sa", "5d8 p", "4d6 ul", "6d6 b2"])
def test_another_rollers_modifier_is_never_a_label(typed):
    with pytest.raises(NotationError, match="put # before it"):
        parse(typed)


def test_an_exclamation_mark_between_spaces_starts_a_comment():
    assert parse("2d6 ! sneak attack") == parse("2d6 # sneak attack")
    assert parse("2d6+1 ! keep 3") == parse("2d6+1 # keep 3")
    assert parse("2d6! sneak attack").text == parse("2d6 !").text == "2d6!"


def test_times_the_highest_face_offers_foundrys_explosion():
    assert (parse("3d6x6").text, parse("3d6x6").offers[0][0]) == ("3d6*6", "3d6!")
    assert parse("3d6x10").offers == ()


def test_one_large_die_against_a_target_passes_or_fails():
    headlines = [parse("1d100<=45").roll(Faces(face)).headline for face in (45, 46)]
    assert headlines == ["45: passed", "46: failed"]
    assert parse("1d8>=5").roll(Faces(6)).total == 1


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
        "2d6 d8", "2d20kh d6", "d20 5", "d6²", "d6.5", "d1,000", "d6*1,5", "d6*0,500",
        "3d6!!", "d20+STR", "d8 fire + d6", "d8 fire +2", "(d4)d6", "d6 ½", "d6^2", "4dF.2",
    ],
)  # fmt: skip
def test_notation_that_is_not_supported_is_refused_and_never_taken_for_a_label(typed):
    with pytest.raises(NotationError):
        parse(typed)


REFUSALS = {
    "unclear_advantage": ["2d6 adv", "d8+d6 adv", "2d20kl adv"],
    "stray_advantage": ["d20 stealth with advantage", "d20 adv dis", "d20 Stealth ＡＤＶ"],
    "stray_selection": ["4d6+2 k3", "4d6+2 drop lowest", "4d6 stats keep 3", "4d6kh3 keep 2"],
    "stray_reroll": ["4d6+1 r1", "4d6 reroll", "4d6r1r3", "4d6r1ro2", "4d6 stats ro1"],
    "stray_explosion": ["3d6+1 e6", "3d6!!", "3d6 fire, exploding", "3d6 exploding once"],
    "stray_count": ["6d10+2 t7", "6d10+2t7", "6d10 t7 f1", "6d10 t11"],
    "stray_arithmetic": ["d100 gp x 10", "8d6 half", "2d6 crit", "d6 twice", "d6 times two"],
    "stray_comparison": ["d20+5>=15+2", "d20+1>2>3"],
    "stray_rounding": ["d6/2 rounded up"],
    "stray_bound": ["2d6min2", "d4-1 (minimum 1)", "2d6 max"],
    "early_label": ["2d6 fire + 1d4 cold"],
    "stray_text": ["d20 plus STR", "d8 и 1д6", "d8 och 2T6"],
    "explosion_face": ["3d6 e5", "3d6 explode on 5"],
    "exploding_reroll": ["3d6r1!"],
    "reroll_of_all": ["d6r<=6", "d1r1"],
    "reroll_of_none": ["d6r7"],
    "fate_ending": ["4dF!", "{dF,d6}"],
    "divides_by_zero": ["d6/0", "d6/(d4-1)", "d6/dF", "d6/(1/(1/d4))"],
    "loose_bracket": ["7 (2d6)"],
    "bad_brackets": ["(d6+1", "d6+1)", "[[d6"],
    "bad_tag": ["d20[+5]", "d6[]"],
    "not_whole": ["d6*1.5"],
    "zero_repeats": ["0x3d6"],
}


@pytest.mark.parametrize(
    ("typed", "kind"), [(typed, kind) for kind, texts in REFUSALS.items() for typed in texts]
)
def test_text_that_could_change_the_roll_is_refused_with_the_advice_that_fits(typed, kind):
    with pytest.raises(NotationError) as refusal:
        parse(typed)
    assert refusal.value.kind == kind


def test_a_refusal_carries_its_values():
    with pytest.raises(NotationError) as refusal:
        parse("2d6kh3")
    assert refusal.value.values == {"keeps": True, "number": 3, "size": 2}


@pytest.mark.parametrize(
    ("largest", "too_much"),
    [
        (f"{MAX_DICE}d6", f"{MAX_DICE}d6+d4"),
        (f"d{MAX_SIDES}", f"d{MAX_SIDES + 1}"),
        ("d6" + "+1" * (MAX_TERMS - 1), "d6" + "+1" * MAX_TERMS),
        (f"{MAX_REPEATS}xd6", f"{MAX_REPEATS + 1}xd6"),
        ("10x10d6", "10x11d6"),
        ("d1000000*1000000", "d1000000*1000000+1"),
        tuple("(" * n + "d6" + ")" * n for n in (MAX_BRACKETS, MAX_BRACKETS + 1)),
        ("d6".ljust(MAX_LENGTH), "d6".ljust(MAX_LENGTH + 1)),
    ],
)
def test_each_limit_can_be_reached_and_not_passed(largest, too_much):
    assert parse(largest).roll(seeded(1)).total > 0
    with pytest.raises(NotationError, match="the limit is"):
        parse(too_much)


def test_reading_and_rolling_do_not_import_what_odds_need():
    program = (
        f"import sys; sys.path = {sys.path!r}\n"
        "from wherewithal.dice import SECURE, notation\n"
        "notation.parse('4d6r1kh3*2').roll(SECURE)\n"
        "print({'icepool', 'fractions'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
