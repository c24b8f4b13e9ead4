"""One character's roll, from their card."""

from driver import name_of
from games.kodranni.community.communities import community

LEIF = {
    "foundations": {"perception": 3, "guile": 1},
    "skills": {"Archery": {"rating": 1}},
    "echoes": [{"title": "Home"}],
}


def opened(**campaign):
    tab = community("table", {"Mara": {}, "Leif": LEIF}, campaign)
    return tab.tap("Physical dice").tap("Roll", who="Leif")


def test_a_skill_brings_its_foundation_and_the_roll_is_that_members():
    tab = opened().type({"skill": "Archery"})
    assert "Perception 3 + Archery 1 = 4d8" in tab.shown
    tab.tap("Roll with Exertion", 5, 6, 7, 8, 1, 2)
    assert (tab.fragment, tab.is_in_dialog) == ("table", False)
    assert "Leif: 4 Marks" in tab.part("dock")
    leif, mara = tab.sheet_of("Leif"), tab.sheet_of("Mara")
    assert (leif.exertion, leif.skills["Archery"].practice, mara.exertion) == (5, 2, 6)
    assert "lost by 1" in tab.tap("Opponent's Marks", "5 Marks").part("dock")


def test_any_foundation_pairs_with_a_skill_that_is_not_on_the_sheet():
    tab = opened().type({"foundation": "guile", "skill": "", "other_skill": "Healing", "tier": 6})
    assert "Guile 1 + Healing 0 = 1d6" in tab.shown


def test_an_echo_allows_two_exertion_and_a_myth_applies():
    tab = opened(myths=[{"title": "The flood", "tier_step": 1}])
    assert "Roll with 2 Exertion" not in map(name_of, tab.buttons())
    tab.type({"echo": "Home", "myth": "The flood"}).tap("Roll with 2 Exertion", 12, 1, 1, 1, 2)
    assert "4d12" in tab.part("dock")
    assert tab.sheet_of("Leif").exertion == 4


def test_the_choices_of_an_abandoned_roll_are_not_kept():
    tab = opened().type({"skill": "Archery", "tier": 12}).tap("Close").tap("Roll", who="Leif")
    assert "Strength 2 = 2d8" in tab.shown
