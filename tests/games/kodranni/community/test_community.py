"""Fortunes, the Hierarchy Diagram, and Echoes over time."""

import pytest

import wherewithal
from games.players import KodranniParty

BELL = {"title": "The bell", "weight": 3}


def test_a_community_starts_steady_with_four_empty_axes():
    campaign = KodranniParty({"fortunes": {"surplus": 0}}).campaign
    assert list(campaign["fortunes"].values()) == [2, 2, 0, 2, 2]
    assert campaign["axes"] == ["Arms", "Faith", "Coin", "Blood"]
    assert [campaign[key] for key in ("ranks", "ruler", "outsiders")] == [{}, None, []]


@pytest.mark.parametrize(
    ("campaign", "message"),
    [
        ({"fortunes": {"luck": 1}}, "campaign.fortunes.luck: must be one of"),
        ({"fortunes": {"surplus": 4}}, "campaign.fortunes.surplus: must be from 0 to 3"),
        ({"axes": list("ABCDEF")}, "campaign.axes: has 6 entries"),
        ({"axes": ["Arms", "arms"]}, "campaign.axes: lists “arms” twice"),
        ({"ranks": {"Gunn": {"Sail": "trusted"}}}, "campaign.ranks.Gunn: names “Sail”"),
        ({"myths": [{"title": "A"}, {"title": "a"}]}, "campaign.myths: lists “a” twice"),
        (
            {"myths": [{"title": "A", "omens": [{"face": 2, "meaning": "x"}] * 2}]},
            "campaign.myths[0].omens: give face 2 two meanings",
        ),
    ],
)
def test_a_malformed_community_names_the_place(campaign, message):
    with pytest.raises(wherewithal.ScriptError) as caught:
        KodranniParty(campaign)
    assert str(caught.value).startswith(message)


def test_names_on_the_diagram_match_whatever_their_case_or_spacing():
    table = KodranniParty()
    table.do("place", person="leif", axis="COIN", tier="trusted")
    table.do("place", person="Old Gunn", axis="Arms", tier="outcast")
    table.do("place", person="old  gunn", axis="Faith", tier="honoured")
    table.do("crown", person="OLD GUNN")
    gunn = {"Arms": "outcast", "Faith": "honoured"}
    assert table.campaign["ranks"] == {"Leif": {"Coin": "trusted"}, "Old Gunn": gunn}
    assert table.campaign["ruler"] == "Old Gunn"
    table.do("place", person="Leif", axis="Coin", tier=None)
    table.do("crown", person=None)
    assert (table.campaign["ranks"], table.campaign["ruler"]) == ({"Old Gunn": gunn}, None)
    assert "no axis called “Sail”" in table.refusal("place", person="A", axis="Sail", tier=None)


def test_an_outsider_has_no_place_until_they_are_given_one():
    table = KodranniParty({"ranks": {"Gunn": {"Arms": "trusted"}}, "ruler": "Gunn"})
    table.do("set_apart", person="gunn")
    assert [table.campaign[key] for key in ("ranks", "ruler", "outsiders")] == [{}, None, ["Gunn"]]
    table.do("place", person="Gunn", axis="Coin", tier="outcast")
    assert table.campaign["outsiders"] == []


def test_a_person_is_renamed_or_removed_everywhere():
    table = KodranniParty(
        {"ranks": {"Gunn": {"Arms": "trusted"}}, "ruler": "Gunn", "outsiders": ["Odo"]}
    )
    assert "already on" in table.refusal("rename_person", person="Gunn", name="odo")
    table.do("rename_person", person="Gunn", name="Gunnhild")
    assert (list(table.campaign["ranks"]), table.campaign["ruler"]) == (["Gunnhild"], "Gunnhild")
    table.do("remove_person", person="Gunnhild")
    assert (table.campaign["ranks"], table.campaign["ruler"]) == ({}, None)
    assert "not on the Diagram" in table.refusal("remove_person", person="Gunnhild")


def test_tiers_follow_a_renamed_axis_and_go_with_a_removed_one():
    table = KodranniParty({"ranks": {"Gunn": {"arms": "trusted", "Coin": "outcast"}}})
    assert "already has" in table.refusal("add_axis", name="coin")
    assert "already has" in table.refusal("rename_axis", axis="Arms", name="coin")
    table.do("add_axis", name="Sail")
    assert "at most 5" in table.refusal("add_axis", name="Song")
    table.do("rename_axis", axis="Arms", name="Spear")
    table.do("remove_axis", axis="Coin")
    assert table.campaign["axes"] == ["Spear", "Faith", "Blood", "Sail"]
    assert table.campaign["ranks"] == {"Gunn": {"Spear": "trusted"}}


def titles(table):
    return {
        name: [echo["title"] for echo in each["echoes"]] for name, each in table.members.items()
    }


def bell_ringers(weight, **campaign):
    return KodranniParty(
        campaign,
        Leif={"echoes": [{**BELL, "weight": weight}]},
        Mara={"echoes": [{"title": "the BELL", "weight": 2}]},
        Own={"echoes": [{**BELL, "weight": 1}]},
        Gone={"echoes": [BELL], "dead": True},
    )


@pytest.mark.parametrize(("weight", "maras"), [(1, ["the BELL"]), (2, [])])
def test_ruling_a_shared_echo_leaves_all_the_living_who_share_it(weight, maras):
    table = bell_ringers(weight)
    before = table.campaign
    table.do("resolve_echo", who="Leif", echo="the bell", trait="Deaf", fortune="surplus", shift=1)
    assert titles(table) == {"Leif": [], "Mara": maras, "Own": ["The bell"], "Gone": ["The bell"]}
    assert (table["Leif"]["traits"], table["Mara"]["traits"]) == (["Deaf"], [])
    assert table.campaign == before


@pytest.mark.parametrize(("rating", "shift", "after"), [(2, -1, 1), (3, 1, 3), (0, -1, 0)])
def test_a_pivotal_echo_shifts_a_fortune_and_becomes_the_newest_myth(rating, shift, after):
    table = bell_ringers(3, fortunes={"cohesion": rating}, myths=[{"title": "Old"}])
    table.do("resolve_echo", who="Leif", echo="The bell", fortune="cohesion", shift=shift)
    assert table.campaign["fortunes"]["cohesion"] == after
    assert [myth["title"] for myth in table.campaign["myths"]] == ["The bell", "Old"]


def test_a_pivotal_echo_needs_a_fortune_a_shift_and_a_new_title():
    table = bell_ringers(3, myths=[{"title": title} for title in ("A", "B", "C", "the bell")])
    step = {"who": "Leif", "echo": "The bell", "fortune": "surplus"}
    assert "shifts a Fortune" in table.refusal("resolve_echo", **step)
    assert "already has a Myth" in table.refusal("resolve_echo", shift=1, **step)
    assert table.refusal("resolve_echo", who="Gone", echo="The bell") == "Gone is dead."
    table.do("resolve_echo", shift=1, myth={"title": "The second bell"}, **step)
    assert table.campaign["myths"][0]["title"] == "The second bell"


def test_only_a_heavier_echo_is_shared_and_only_with_the_living_who_lack_it():
    table = KodranniParty(Leif={"echoes": [BELL, {"title": "Mine"}]}, Mara={}, Gone={"dead": True})
    assert "Only a Group" in table.refusal("share_echo", who="Leif", echo="Mine", to=["Mara"])
    assert "dead" in table.refusal("share_echo", who="Leif", echo="The bell", to=["Mara", "Gone"])
    table.do("share_echo", who="Leif", echo="The bell", to=["mara"])
    assert table["Mara"]["echoes"][-1] == BELL
    assert "already carries" in table.refusal(
        "share_echo", who="Leif", echo="The bell", to=["Mara"]
    )


def test_a_legacy_is_an_individual_echo_from_the_dead_and_brings_no_rank():
    ranks = {"Gone": {"Arms": "honoured"}}
    table = KodranniParty(
        {"ranks": ranks}, Heir={}, Own={"echoes": [BELL]}, Gone={"echoes": [BELL], "dead": True}
    )

    def refusal(who, ancestor, echo="The bell"):
        return table.refusal("claim_legacy", who=who, ancestor=ancestor, echo=echo)

    assert "is alive" in refusal("Heir", "Own")
    assert "already carries" in refusal("Own", "Gone")
    assert "is dead" in refusal("Gone", "Own")
    assert "No Echo called" in refusal("Heir", "Gone", "Oath")
    table.do("claim_legacy", who="Heir", ancestor="gone", echo="the bell")
    assert table["Heir"]["echoes"][-1] == {"title": "The bell", "weight": 1}
    assert (table["Gone"]["echoes"], table.campaign["ranks"]) == ([], ranks)
