"""Opposed rolls: protection, the Storyteller's pools, the Tide's sides and the odds of Harm."""

import pytest

import wherewithal
from games.exact_odds import chances
from games.players import OATH, KodranniParty
from wherewithal.games.kodranni import odds
from wherewithal.games.kodranni.party import Campaign, Party, oppose
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.schema import load

LEIF, MARA = ({"who": name, "foundation": "guile"} for name in ("Leif", "Mara"))
WOLF = {"who": "Wolf", "pool": "usual"}
# Six Marks for Leif, and none for Mara.
CRUSHING = {"first": {**LEIF, "skill": "Sneak", "exertion": 1}, "second": MARA}
CRUSHING_FACES = (*[5] * 6, 2, 1, 1, 2)


def pair(campaign=None, **mara):
    leif = {"skills": {"Sneak": {"rating": 3}}}
    return KodranniParty(campaign, Leif=leif, Mara=mara, Wolf={"opponent": {"dice": 2}})


def ranked(leif, mara, **more):
    held = {"Leif": leif, "Mara": mara}
    return {"ranks": {name: {"Coin": tier} for name, tier in held.items() if tier}, **more}


@pytest.mark.parametrize(
    ("campaign", "axis", "protection"),
    [
        (ranked("trusted", "trusted"), "Coin", 1),
        (ranked("trusted", "honoured"), "coin", 2),
        (ranked("acknowledged", "honoured"), "Coin", 3),
        (ranked("honoured", "outcast"), "Coin", 1),
        (ranked(None, "acknowledged"), "Coin", 2),
        (ranked(None, "honoured"), "Coin", 3),
        (ranked(None, "honoured"), "Arms", 1),
        (ranked(None, "honoured"), None, 1),
        (ranked("honoured", None, ruler="mara"), "Coin", 2),
        (ranked(None, "honoured", ruler="Leif"), "Coin", 1),
        (ranked("honoured", "trusted", outsiders=["Leif"]), "Coin", 3),
    ],
)
@pytest.mark.parametrize("kind", ["mental", "social"])
def test_reputation_protects_the_loser_who_stands_higher(campaign, axis, protection, kind):
    table = pair(campaign, armour="heavy", donned=True)
    result = table.do("oppose", *CRUSHING_FACES, **CRUSHING, kind=kind, axis=axis)
    assert (result["protection"], result["harm"]) == (protection, 6 // protection)
    assert not any(table["Mara"]["harm"].values())


@pytest.mark.parametrize(
    ("armour", "donned", "protection"),
    [("light", True, 2), ("heavy", True, 3), ("heavy", False, 1)],
)
def test_only_donned_armour_protects_from_physical_harm(armour, donned, protection):
    table = pair(ranked(None, "honoured"), armour=armour, donned=donned)
    assert table.do("oppose", *CRUSHING_FACES, **CRUSHING, axis="Coin")["protection"] == protection


def test_the_result_says_who_won_then_what_it_costs_then_the_working():
    table = pair(ranked("trusted", "honoured"))
    table.do("oppose", *CRUSHING_FACES, **CRUSHING, kind="social", axis="Coin")
    assert table.message.startswith(
        "Leif wins by 6. Suggested Harm for Mara: 3 social. "
        "Margin 6 ÷ protection 2: 1 tier higher in Coin. Leif: 6 Marks. Guile 2 + Sneak 3"
    )


def test_a_tie_costs_nobody_anything():
    table = pair(armour="heavy", donned=True)
    result = table.do("oppose", 5, 1, 2, 1, 5, 2, first=LEIF, second=MARA)
    assert [result[key] for key in ("margin", "protection", "harm", "loser")] == [0, 1, 0, None]


def test_each_side_has_its_own_myth_omen_and_practice():
    myth = {"title": "M", "free_exertion": True, "omens": [{"face": 3, "meaning": "Rain"}]}
    table = pair({"myths": [myth], "omens": [{"face": 4, "meaning": "Ice"}]})
    second = {**MARA, "skill": "Archery", "myth": "M"}
    result = table.do("oppose", 5, 5, 4, 1, 1, 1, 3, first=LEIF, second=second)
    told = [(each["margin"], each["omen_meaning"]) for each in (result["first"], result["second"])]
    assert told == [(2, "Ice"), (-2, "Rain")]
    assert table["Mara"]["skills"]["Archery"]["practice"] == 4
    assert (
        table.message.index("Leif: 2")
        < table.message.index("Ice")
        < table.message.index("Mara: 0 M")
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"second": {**MARA, "who": "leif"}}, "Leif"),
        ({"second": {**MARA, "who": "Nobody"}}, "Nobody"),
        ({"second": {**MARA, "who": "Gone"}}, "Gone is dead."),
        ({"second": {"who": "Gone", "pool": 2}}, "Gone is dead."),
        ({"second": {"who": "Mara", "pool": 2}}, "Only an opponent"),
        ({"second": {**MARA, "myth": "M"}}, "no Myth called"),
        ({"second": {"who": "Guard", "pool": 2, "exertion": 3}}, "from 0 to 2"),
        ({"second": MARA, "kind": "social", "axis": "Sail"}, "no axis called"),
        ({"second": MARA, "linked": True}, "No Tide"),
    ],
)
def test_an_opposed_roll_is_refused_before_any_die_is_asked_for(arguments, reason):
    table = KodranniParty(Leif={}, Mara={}, Gone={"dead": True})
    assert reason in table.refusal("oppose", first=LEIF, **arguments)


@pytest.mark.parametrize("second", [{"who": "Mara"}, {**MARA, "pool": 2}, {**MARA, "against": 1}])
def test_a_contender_has_either_a_foundation_or_a_pool(second):
    with pytest.raises(wherewithal.ScriptError, match=r"steps\[0\].second"):
        pair().do("oppose", first=LEIF, second=second)


def test_someone_with_no_sheet_rolls_any_pool_and_keeps_their_standing():
    table = pair({"ranks": {"Gunn": {"Faith": "acknowledged"}}})
    gunn = {"who": "gunn", "pool": 1, "tier": 12, "exertion": 1, "armour": "heavy"}
    faces = (5, 5, 2, 1, 1, 2)
    assert table.do("oppose", *faces, first=LEIF, second=gunn)["protection"] == 3
    result = table.do("oppose", *faces, first=LEIF, second=gunn, kind="mental", axis="Faith")
    assert (result["protection"], result["loser"], result["second"]["tier"]) == (2, None, 12)
    assert table.do("roll_for", 12, 4, 9, 7, pool=2, tier=12, exertion=1)["marks"] == 2
    assert table.message.startswith("The Storyteller: 2 Marks. Pool 2 + Exertion 1 = 3d12.")


def test_ruling_an_opponents_harm_takes_dice_only_from_the_track_that_is_named():
    table = KodranniParty(Wolf={"opponent": {"dice": 3}})
    table.do("harm", who="Wolf", track="bleeding", points=2)
    assert table.do("roll_pool", 5, 5, 5, 1, who="Wolf")["pool"] == 3
    assert table.do("roll_pool", 5, 1, who="Wolf", track="bleeding")["pool"] == 1
    assert table.do("roll_pool", 5, 1, who="Wolf", track="bleeding", pool=1)["pool"] == 1


def tide(marker=6):
    return pair({"tide": {"weight_a": 6, "weight_b": 6, "marker": marker}})


@pytest.mark.parametrize(
    ("first", "second", "marker"), [(WOLF, LEIF, 4), (LEIF, WOLF, 8), (LEIF, MARA, 6)]
)
def test_the_tide_moves_for_the_winners_side_whoever_rolls_first(first, second, marker):
    table = tide()
    table.do("oppose", 5, 5, 9, 1, 1, 9, first=first, second=second, linked=True)
    assert table.campaign["tide"]["marker"] == marker


def test_someone_who_changes_sides_stays_there_until_the_tide_ends():
    table, faces = tide(), (5, 1, 9, 1, 1, 9)
    table.do("oppose", *faces, first={**MARA, "side": "b"}, second=LEIF, linked=True)
    table.do("oppose", *faces, first=MARA, second=LEIF, linked=True)
    assert (table.campaign["tide"]["marker"], table.campaign["sides"]) == (4, {"Mara": "b"})
    table.do("end_tide")
    assert table.campaign["sides"] == {}


def test_a_rout_is_in_the_headline():
    table = tide(marker=1)
    table.do("oppose", 5, 5, 9, 1, 1, 9, first=WOLF, second=LEIF, linked=True)
    assert table.message.startswith("Wolf wins by 2. Rout: Side A.")


@pytest.mark.parametrize(
    ("kind", "mara", "protection"),
    [("physical", {}, 1), ("social", {}, 2), ("physical", {"armour": "heavy"}, 3)],
)
def test_the_odds_of_harm_are_those_of_playing_both_rolls(kind, mara, protection):
    sheets = {"Leif": {"foundations": {"guile": 2}}, "Mara": {"foundations": {"guile": 1}, **mara}}
    members = {name: load(Sheet, {**OATH, **each, "donned": True}) for name, each in sheets.items()}
    myth = {"title": "M", "free_exertion": True, "tier_step": -1}
    party = Party(members, load(Campaign, ranked("trusted", "honoured", myths=[myth])))
    first, second = {**LEIF, "myth": "M"}, {**MARA, "tier": 6}

    def maras_harm(dice):
        result = oppose(party, first, second, kind=kind, axis="Coin", dice=dice).result
        return result["harm"] * (result["loser"] == "Mara")

    assert odds.harm(1, 6, 3, 6, protection) == chances(maras_harm, ("the Omen",))
