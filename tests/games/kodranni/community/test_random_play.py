"""Seeded random play of a community's commands, with names that clash and come back."""

from random import Random

import pytest

import wherewithal
from wherewithal.games.kodranni.campaign import FORTUNES, RANKS, Campaign
from wherewithal.schema import dump, load
from wherewithal.text.words import name_key

PEOPLE = ["Leif", "leif", "Mara", "Gone", "Wolf", "Gunn", "GUNN", "Odo"]
AXES = ["Arms", "arms", "Coin", "Sail", "Song"]
TITLES = ["The bell", "the BELL", "Home", "The flood", "Winter"]
ECHOES = [{"title": "The bell", "weight": 3}, {"title": "Home", "weight": 2}]
MEMBERS = {
    "Leif": {"echoes": ECHOES},
    "Mara": {"echoes": ECHOES[:1], "dying": True},
    "Gone": {"echoes": [{"title": "Winter", "weight": 3}], "dead": True},
    "Wolf": {"opponent": {}},
}


def any_step(pick):
    person, axis, title = (lambda names=names: pick(names) for names in (PEOPLE, AXES, TITLES))
    myth = {
        "title": title(), "tier_step": pick([-1, 0, 1]), "practice": pick([-3, 0, 40]),
        "forced_exertion": pick([True, False]), "quick_study": True, "tide_steps": pick([0, 20]),
    }  # fmt: skip

    def contender():
        rated = {"foundation": "guile", "skill": "Sneak", "myth": pick([None, title()])}
        dice = pick([rated, rated, {"pool": 3}, {"pool": "usual"}])
        return {"who": person(), "exertion": pick([0, 1]), "side": pick("ab"), **dice}

    steps = {
        "place": {"person": person(), "axis": axis(), "tier": pick([*RANKS, None])},
        "crown": {"person": pick([person(), None])},
        "set_apart": {"person": person()},
        "remove_person": {"person": person()},
        "rename_person": {"person": person(), "name": person()},
        "add_axis": {"name": axis()},
        "rename_axis": {"axis": axis(), "name": axis()},
        "remove_axis": {"axis": axis()},
        "add_myth": {"myth": myth},
        "edit_myth": {"myth": title(), "values": myth},
        "remove_myth": {"myth": title()},
        "add_echo": {"who": person(), "title": title(), "weight": pick([1, 2, 3])},
        "share_echo": {"who": person(), "echo": title(), "to": [person()]},
        "resolve_echo": {"who": person(), "echo": title(), "fortune": pick(FORTUNES), "shift": 1},
        "claim_legacy": {"who": person(), "ancestor": person(), "echo": title()},
        "set_tide": {"values": {"weight_a": 20, "weight_b": 2}},
        "end_tide": {},
        "oppose": {"first": contender(), "second": contender(), "linked": pick([True, False])},
    }
    name = pick([*steps, "place", "oppose", "oppose"])
    return {"do": name, **steps[name]}


@pytest.mark.parametrize("seed", range(4))
def test_a_step_is_all_or_nothing_and_leaves_a_record_that_reads_back(seed):
    pick = Random(seed).choice
    steps = [{"do": "crown", "person": None}, *(any_step(pick) for _ in range(250))]
    first, *entries = wherewithal.run(
        {"game": "kodranni", "members": MEMBERS, "steps": steps, "seed": seed}
    )
    assert {entry["status"] for entry in entries} == {"done", "refused"}
    for before, entry in zip([first, *entries], entries, strict=False):
        campaign = entry["campaign"]
        if entry["status"] == "refused":
            assert (entry["members"], campaign) == (before["members"], before["campaign"])
        assert dump(load(Campaign, campaign)) == campaign
        inside = {*campaign["ranks"], *filter(None, [campaign["ruler"]])}
        everyone = [*inside, *campaign["outsiders"]]
        assert len(set(map(name_key, everyone))) == len(everyone)
