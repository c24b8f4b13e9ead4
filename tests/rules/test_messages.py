"""What results say: the real change, its cause, and nothing that does not apply."""

import pytest

from rules.playing import gear, kodranni, meat_space, meteor
from wherewithal.dice import Faces
from wherewithal.games.kodranni import Echo, Sheet, roll


@pytest.mark.parametrize(
    ("player", "command", "arguments", "message"),
    [
        (meteor(training=4), "lose", {"ability": "training", "amount": 3},
         "Lost 3 Training. Training 4 → 1."),
        (meteor(items=gear(10)), "adjust", {"track": "hp", "amount": -1},
         "HP −1 by hand. HP 3 → 2. HP still counts as 0 while all ten slots are full."),
        (meteor(), "act", {"kind": "fight"}, "Fight. No Fatigue: Resolve is above 0."),
        (meteor(items=gear(2)), "drop_item", {"item": 1}, "Dropped Thing 1."),
        (meteor(items=gear(10)), "drop_item", {"item": 1},
         "Dropped Thing 1. A slot is free again: HP is 3."),
        (kodranni(), "drain", {"amount": 2}, "Drained 2 Exertion. Exertion 6 → 4."),
        (kodranni(), "heal", {"track": "fog", "points": 1}, "There is no Harm on Fog to heal."),
        (meat_space(strain=0, conditions=["downed"]), "adjust_strain", {"amount": 0},
         "Strain +0. Strain stays at 0."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_message_tells_what_happened(player, command, arguments, message):
    player.do(command, **arguments)
    assert player.message == message


def test_a_missing_kodranni_die_is_asked_for_by_its_place_in_the_pool():
    player = kodranni()
    player.step("needs_dice", "roll", 5, foundation="guile")
    assert player.message == "Roll a d8 for the pool, die 2 of 2."


def test_a_kodranni_roll_sets_apart_its_marks_its_exertion_die_and_its_omen():
    outcome = roll(Sheet(echoes=(Echo("Oath"),)), "guile", exertion=1, dice=Faces(5, 4, 8, 20))
    assert [die.role for die in outcome.events[0].dice] == ["mark", "", "mark exertion", "omen"]
