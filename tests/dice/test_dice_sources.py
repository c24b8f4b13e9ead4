"""Where faces come from."""

import random

import pytest

from wherewithal.dice import SECURE, Faces, NeedsDiceError, RefusedError, seeded


def faces(dice, number=300):
    return [dice.roll(6, "a test").face for _ in range(number)]


def test_real_rolls_reach_every_face_and_ignore_the_global_seed():
    random.seed(1)
    first = faces(SECURE)
    random.seed(1)
    assert faces(SECURE) != first
    assert set(first) == {1, 2, 3, 4, 5, 6}


def test_seeded_dice_fall_the_same_way_every_time():
    assert faces(seeded("a")) == faces(seeded("a")) != faces(seeded("b"))


def test_given_faces_come_in_order_and_then_name_the_next_die():
    dice = Faces(2, 5)
    assert faces(dice, 2) == [2, 5]
    with pytest.raises(NeedsDiceError, match="Roll a d8 for luck"):
        dice.roll(8, "luck")


def test_given_faces_can_be_followed_by_rolled_ones_and_all_are_remembered():
    dice = Faces(2, then=seeded(1))
    assert tuple(faces(dice, 3)) == dice.used == (2, *faces(seeded(1), 2))


@pytest.mark.parametrize("face", [0, -1, 7])
def test_a_face_that_is_not_on_the_die_is_refused(face):
    with pytest.raises(RefusedError, match="d6 has no"):
        Faces(face).roll(6, "a test")
