"""Kodranni: making a character."""

from dataclasses import replace

import pytest

from wherewithal.dice import Faces, RefusedError
from wherewithal.games.kodranni import Sheet, edit, making
from wherewithal.games.kodranni.making import Claim, Draft, Word
from wherewithal.schema import InvalidError

SPREAD = Word("spread", "strength", "guile")


def points(draft):
    return draft.foundation_points, draft.skill_points


def spent(word, **draft):
    return making.spend_word(Draft(**draft), word).sheet


def test_foundations_start_at_1_with_4_points_and_skills_at_0_with_12():
    assert set(Draft().sheet.foundations.values()) == {1}
    assert Draft().sheet.skills == {}
    assert points(Draft()) == (4, 12)


@pytest.mark.parametrize(("rating", "cost"), [(1, 0), (2, 1), (3, 1 + 2)])
def test_a_foundations_steps_cost_1_and_2(rating, cost):
    assert points(making.buy_foundation(Draft(), "guile", rating).sheet) == (4 - cost, 12)


@pytest.mark.parametrize(("rating", "cost"), [(0, 0), (1, 1), (2, 1 + 2), (3, 1 + 2 + 3)])
def test_a_skills_steps_cost_1_2_and_3(rating, cost):
    assert points(making.buy_skill(Draft(), "archery", rating).sheet) == (4, 12 - cost)


def test_neither_budget_can_be_overspent():
    draft = Draft(foundations={"guile": 3}, skills={"Slash": 3, "Bash": 3})
    with pytest.raises(RefusedError, match="2 Foundation points over"):
        making.buy_foundation(draft, "resolve", 3)
    with pytest.raises(RefusedError, match="1 Skill point over"):
        making.buy_skill(draft, "Dodge", 1)
    with pytest.raises(RefusedError, match="3 Skill points over"):
        making.spend_word(draft, Word("raise", "guile"))


def test_lowering_a_purchase_gives_its_points_back():
    assert making.buy_skill(Draft(skills={"Slash": 3}), "Slash", 0).sheet == Draft()


@pytest.mark.parametrize(("face", "more"), [(1, 1), (2, 1), (7, 4), (20, 10)])
def test_the_birth_omen_adds_half_a_d20_rounded_up_to_the_foundation_points(face, more):
    assert points(making.roll_birth_omen(Draft(), dice=Faces(face)).sheet) == (4 + more, 12)


def test_the_guiding_hand_adds_a_d20_to_the_skill_points():
    assert points(making.roll_guiding_hand(Draft(), dice=Faces(17)).sheet) == (4, 29)


@pytest.mark.parametrize("roll", [making.roll_birth_omen, making.roll_guiding_hand])
def test_each_of_the_two_rolls_is_made_once(roll):
    with pytest.raises(RefusedError, match="once"):
        roll(roll(Draft()).sheet)


def test_a_word_raises_a_foundation_for_3_skill_points():
    draft = spent(Word("raise", "guile"), foundations={"guile": 3})
    assert (draft.sheet.foundations["guile"], points(draft)) == (4, (1, 9))


def test_a_word_gives_5_skill_points_for_lowering_a_foundation():
    draft = spent(Word("lower", "guile"))
    assert (draft.sheet.foundations["guile"], points(draft)) == (0, (4, 17))


def test_words_keep_a_foundation_from_0_to_4():
    with pytest.raises(RefusedError, match="Guile must stay from 0 to 4"):
        making.spend_word(spent(Word("lower", "guile")), Word("lower", "guile"))


def test_a_word_buys_a_positive_trait_for_3_skill_points():
    draft = spent(Word("trait", trait="Tall"))
    assert (draft.sheet.traits, points(draft)) == (("Tall",), (4, 9))


def test_a_word_that_buys_something_else_brings_no_trait():
    assert spent(Word("lower", "guile", trait="Tall")).sheet.traits == ()


def test_a_word_buys_two_foundation_points_for_5_skill_points_or_a_negative_trait():
    assert points(spent(SPREAD)) == (4, 7)
    draft = spent(Word("spread", "strength", "guile", "Lame"))
    assert (draft.sheet.traits, points(draft)) == (("Lame",), (4, 12))


def test_the_two_points_go_on_two_different_foundations():
    with pytest.raises(InvalidError, match="different"):
        Word("spread", "guile", "guile")


def test_ruling_a_words_two_points_are_tied_to_the_named_foundations():
    draft = spent(SPREAD)
    assert (draft.rating("strength"), draft.rating("guile")) == (2, 2)
    assert making.buy_foundation(draft, "guile", 1).sheet.foundation_points == 4
    assert making.buy_foundation(draft, "guile", 3).sheet.foundation_points == 2


def test_a_word_can_be_taken_back_unless_its_points_are_spent():
    draft = spent(Word("lower", "guile"), skills={"Slash": 3, "Bash": 3})
    assert making.take_back_word(draft, 0).sheet.words == ()
    with pytest.raises(RefusedError, match="over budget"):
        making.take_back_word(making.buy_skill(draft, "Dodge", 1).sheet, 0)
    with pytest.raises(RefusedError, match="no such Word"):
        making.take_back_word(draft, 1)


def test_one_or_two_echoes_are_declared():
    draft = Draft(birth_omen=1, guiding_hand=1)
    assert draft.missing == ["declare an Echo"]
    draft = making.declare_echo(draft, "Oath", 3).sheet
    assert draft.missing == []
    draft = making.declare_echo(draft, "Kin").sheet
    with pytest.raises(RefusedError, match="one or two"):
        making.declare_echo(draft, "Debt")
    assert making.take_back_echo(draft, 0).sheet.sheet.echo_weight == 1


def test_the_finished_sheet_has_what_was_bought_and_full_exertion():
    sheet = Draft(foundations={"resolve": 3, "charisma": 2}, skills={"Slash": 2}).sheet
    assert (sheet.exertion, sheet.skills["Slash"].rating) == (6, 2)


@pytest.mark.parametrize("bought", [{}, {"guile": 2}, {"guile": 2, "strength": 2}])
def test_taking_back_a_two_foundation_word_takes_back_its_raises_and_no_others(bought):
    draft = spent(SPREAD, foundations=bought)
    assert making.take_back_word(draft, 0).sheet == Draft(foundations=bought)


@pytest.mark.parametrize("first", [0, 1])
def test_a_raise_that_two_words_pay_for_goes_with_the_last_of_them(first):
    draft = making.spend_word(spent(SPREAD), SPREAD).sheet
    draft = making.take_back_word(draft, first).sheet
    assert draft.rating("guile") == 2
    assert making.take_back_word(draft, 0).sheet == Draft()


def test_a_stored_word_that_does_not_say_what_it_raised_takes_back_both():
    draft = Draft(foundations={"strength": 2, "guile": 2}, words=(SPREAD,))
    assert making.take_back_word(draft, 0).sheet == Draft()


def test_buying_a_foundation_after_a_words_raise_logs_the_real_rating_and_cost():
    bought = making.buy_foundation(spent(Word("raise", "guile")), "guile", 2)
    assert bought.message == "Guile 3. 1 Foundation point spent, 3 left."
    sold = making.buy_foundation(bought.sheet, "guile", 1)
    assert sold.message == "Guile 2. 1 Foundation point given back, 4 left."


@pytest.mark.parametrize(
    ("claim", "read", "expected"),
    [
        (Claim("skill_points", 3), points, (4, 15)),
        (
            Claim("foundation", foundation="guile"),
            lambda d: (d.rating("guile"), points(d)),
            (2, (4, 12)),
        ),
        (Claim("foundation", foundation="guile", shift=-1), lambda d: d.rating("guile"), 0),
        (Claim("trait", trait="Owes the smith"), lambda d: d.sheet.traits, ("Owes the smith",)),
        (Claim("harm", 2, track="disgrace"), lambda d: d.sheet.harm["disgrace"], 2),
    ],
)
def test_a_mark_is_skill_points_a_shift_a_trait_or_harm_and_can_be_taken_back(
    claim, read, expected
):
    draft = making.take_mark(Draft(), claim).sheet
    assert read(draft) == expected
    assert making.take_back_mark(draft, 0).sheet == Draft()


def test_a_mark_names_what_it_falls_on():
    with pytest.raises(InvalidError, match="name the Harm track"):
        Claim("harm", trait="Tall")


def test_ruling_starting_harm_never_fills_a_track():
    with pytest.raises(RefusedError, match="Fog stops at 2"):
        making.take_mark(Draft(claims=(Claim("harm", 2, track="fog"),)), Claim("harm", track="fog"))


def test_marked_skill_points_cannot_be_taken_back_once_spent():
    draft = Draft(claims=(Claim("skill_points"),), skills={"Slash": 3, "Bash": 3, "Dodge": 1})
    with pytest.raises(RefusedError, match="1 Skill point over"):
        making.take_back_mark(draft, 0)


def test_once_words_are_counted_no_more_can_be_spent_or_fewer_counted():
    draft = spent(Word("lower", "guile"), words_earned=1)
    with pytest.raises(RefusedError, match="no Word left"):
        making.spend_word(draft, SPREAD)
    with pytest.raises(RefusedError, match="fewer than the 1 already spent"):
        making.count_words(draft, 0)


def test_a_words_price_comes_out_of_the_skills_that_the_player_lowers():
    draft, word = Draft(skills={"Slash": 3, "Bash": 2, "Dodge": 2}), Word("raise", "guile")
    paid = making.spend_word(draft, word, {"bash": 1, "Dodge": 1})
    assert (paid.sheet.skills, points(paid.sheet)) == ({"Slash": 3, "Bash": 1, "Dodge": 1}, (4, 1))
    assert "Bash 2 → 1 pays for it" in paid.message
    with pytest.raises(RefusedError, match="1 Skill point over"):
        making.spend_word(draft, word, {"Bash": 1})
    with pytest.raises(RefusedError, match="only by going down"):
        making.spend_word(draft, word, {"Slash": 0, "Pierce": 1})


def test_finishing_says_what_is_lost_unspent():
    draft = Draft(1, 1, words_earned=2, echoes=[{"title": "Oath"}])
    assert "5 Foundation points, 13 Skill points and 2 Words" in making.finish(draft).message


def test_the_next_step_follows_the_guidebooks_order():
    draft, seen = Draft(), []
    for change in [
        {"concept": "A ferrywoman."},
        {"foundations": {"guile": 3, "resolve": 2}},
        {"skills": {"Slash": 3, "Bash": 3}},
        {"birth_omen": 3},
        {"foundations": {"guile": 3, "resolve": 3}},
        {"guiding_hand": 1},
        {"skills": {"Slash": 3, "Bash": 3, "Dodge": 1}},
        {"words_earned": 1},
        {"words": (Word("lower", "guile"),)},
        {"echoes": [{"title": "Oath"}]},
        {"axis": "Coin"},
    ]:
        seen.append(draft.step)
        draft = replace(draft, **change)
    assert [*seen, draft.step] == [
        "concept", "foundations", "skills", "birth_omen", "birth_omen", "guiding_hand",
        "guiding_hand", "claims", "wanting", "echoes", "belongings", "finish",
    ]  # fmt: skip


def test_a_step_that_was_passed_over_is_next_only_if_finishing_needs_it():
    assert Draft(skills={"Slash": 1}).step == "skills"
    assert Draft(words_earned=1).step == "concept"
    assert Draft(axis="Coin").step == "birth_omen"
    assert Draft(1, 1, axis="Coin").step == "echoes"


def test_a_words_point_on_a_bought_foundation_frees_none_for_another():
    draft = making.spend_word(Draft(foundations={"strength": 2, "guile": 2}), SPREAD).sheet
    assert draft.foundation_points == 2
    assert making.buy_foundation(draft, "strength", 3).sheet.foundation_points == 1
    with pytest.raises(RefusedError, match="Strength is already bought up to 3"):
        making.spend_word(Draft(foundations={"strength": 3}), SPREAD)


def test_a_draft_that_was_stored_over_budget_can_be_mended():
    word = Word("spread", "strength", "guile", already_bought=("strength", "guile"))
    bought = dict.fromkeys(
        ["strength", "guile", "resolve", "charisma", "intellect", "authority"], 2
    )
    draft = Draft(foundations=bought, words=(word,))
    assert making.buy_foundation(draft, "resolve", 1).sheet.foundation_points == -1


def test_starting_again_keeps_the_words_earned_and_the_tables_claims():
    lowered = making.Claim("foundation", foundation="guile", shift=-1)
    claims = (replace(lowered, speaker="bo"), replace(lowered, speaker="cy"))
    own = making.Claim("trait", trait="Proud")
    draft = Draft(7, 7, {"guile": 3}, words=(SPREAD,), claims=(*claims, own), words_earned=1)
    assert making.restart(draft) == Draft(foundations={"guile": 2}, claims=claims, words_earned=1)


def test_a_trait_is_kept_once_however_it_is_typed():
    traits = ["Steady hands", "steady  HANDS", "Lame"]
    draft = making.write_down(Draft(words=(Word("trait", trait="lame"),)), {"traits": traits}).sheet
    assert (draft.traits, draft.sheet.traits) == (
        ("Steady hands", "Lame"),
        ("lame", "Steady hands"),
    )
    assert edit(Sheet(), {"traits": traits}).sheet.traits == ("Steady hands", "Lame")
