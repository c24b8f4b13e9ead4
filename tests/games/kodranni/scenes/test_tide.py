"""Kodranni: the Tide."""

import pytest

from wherewithal.dice import RefusedError
from wherewithal.games.kodranni.tide import Tide, linked_roll, placed
from wherewithal.schema import InvalidError


def steps(tide, margin, omen=10):
    return linked_roll(tide, margin, omen).sheet.marker - tide.marker


def omen_faces(tide):
    """The faces that count against side A, and those that count for it."""
    return [[face for face in range(1, 21) if steps(tide, 0, face) == way] for way in (-1, 1)]


def test_the_bar_is_one_short_of_both_weights_and_the_marker_starts_at_side_as():
    assert (Tide(6, 12).end, Tide(6, 12).marker) == (17, 6)


def test_ruling_a_weight_is_at_least_2_so_that_nobody_starts_routed():
    assert Tide(2, 2).routed is None
    with pytest.raises(InvalidError, match="weight_b"):
        Tide(2, 1)


def test_side_a_routs_at_0_and_side_b_at_the_far_end():
    assert linked_roll(Tide(3, 3), -9).sheet == Tide(3, 3, marker=0)
    assert linked_roll(Tide(3, 3), 9).sheet == Tide(3, 3, marker=5)
    routed = [Tide(3, 3, marker=marker).routed for marker in (0, 1, 4, 5)]
    assert routed == ["Side A", None, None, "Side B"]


def test_no_roll_is_linked_after_a_rout():
    with pytest.raises(RefusedError, match="rout"):
        linked_roll(Tide(3, 3, marker=0), 2)


@pytest.mark.parametrize(("size", "margin", "moved"), [(1, 5, 5), (2, 5, 2), (3, 5, 1), (3, 2, 0)])
def test_the_winner_gains_the_margin_divided_by_the_size_rounded_down(size, margin, moved):
    assert steps(Tide(9, 9, size), margin) == moved
    assert steps(Tide(9, 9, size), -margin) == -moved


@pytest.mark.parametrize(
    ("size", "faces"), [(1, [[1], [20]]), (2, [[1, 2], [19, 20]]), (3, [[1, 2, 3], [18, 19, 20]])]
)
def test_the_lowest_omens_count_against_a_and_the_highest_against_b(size, faces):
    assert omen_faces(Tide(9, 9, size)) == faces


def test_a_disadvantage_cuts_a_sides_faces_by_one_or_two_and_leaves_at_least_one():
    assert omen_faces(Tide(9, 9, 3, setback_a=1, setback_b=2)) == [[1], [19, 20]]
    assert omen_faces(Tide(9, 9, 1, setback_a=2, setback_b=1)) == [[1], [20]]


def test_a_battle_of_6_against_12_with_side_a_severely_behind_ends_in_its_rout():
    assert omen_faces(Tide(6, 12, 3, setback_a=2)) == [[1, 2, 3], [20]]
    assert linked_roll(Tide(6, 12, 3, setback_a=2, marker=2), -4, 1).sheet.marker == 0


def test_ruling_the_margin_and_the_omen_are_summed_before_the_ends_of_the_bar_apply():
    assert linked_roll(Tide(5, 5, marker=1), -1, 20).sheet.marker == 1
    assert linked_roll(Tide(5, 5, marker=1), -3, 20).sheet.marker == 0


def test_a_rout_is_bad_news_in_the_headline_and_an_event_of_its_own():
    tide = Tide(2, 6, name_a="Ford")
    rout = linked_roll(tide, -2)
    assert (rout.headline, rout.tone) == ("Tide 2 → 0: a rout", "bad")
    assert (rout.events[-1].kind, rout.events[-1].text) == ("rout", "Rout: Ford.")
    assert (linked_roll(tide, -1).headline, linked_roll(tide, -1).tone) == ("Tide 2 → 1", "")


def test_a_marker_set_by_hand_at_an_end_is_a_rout_too():
    assert [event.values for event in placed(Tide(2, 6, marker=7)).events] == [{"side": "Side B"}]
    assert not placed(Tide(2, 6)).events
