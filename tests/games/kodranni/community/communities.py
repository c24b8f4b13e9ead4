"""A Kodranni campaign as large as a long story makes it."""

from driver import Store, Tab
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.games import rules
from wherewithal.games.kodranni.campaign import RANKS
from wherewithal.store.formats import FIRST_CAMPAIGN
from wherewithal.store.record import Record
from wherewithal.store.repository import Repository

MEMBERS = ["Leif", "Mara", "Sunniva", "Torvald", "Ylva", "Eirik"]
OTHERS = [
    "Old Gunn", "Astrid", "Bjorn", "Dagny", "Egil", "Freydis", "Gorm", "Halla", "Ingrid", "Jorunn",
    "Ketil", "Liv", "Njal", "Orm", "Ragna", "Sigrun", "Thyra", "Ulf", "Vigdis", "Yrsa", "Hakon",
]  # fmt: skip
AXES = ["Arms", "Faith", "Coin", "Blood"]
MYTHS = [
    {"title": "Break the slavers", "free_exertion": True, "trait": "Unbowed"},
    {"title": "The long winter", "forced_exertion": True, "tier_step": 1, "tide_steps": 2},
    {
        "title": "The ford held",
        "quick_study": True,
        "skills": ["Archery"],
        "omens": [{"face": 20, "meaning": "The river rises"}],
        "tale": "Nine stood in the water until dawn.",
    },
    *({"title": f"The {n}th harvest"} for n in range(4, 21)),
]
LARGE = {
    "fortunes": {"vitality": 3, "surplus": 0, "standing": 1},
    "ranks": {name: {AXES[n % 4]: RANKS[n // 4 % 4]} for n, name in enumerate([*MEMBERS, *OTHERS])},
    "ruler": "Queen Asa",
    "outsiders": ["The tinker", "Brother Odo"],
    "myths": MYTHS,
}


def community(fragment, members, campaign=None, opponents=None):
    """Each member's name is also their id."""
    characters = {name: Character(name, {"kodranni": sheet}) for name, sheet in members.items()}
    foes = {name: Character(name, {"kodranni": each}) for name, each in (opponents or {}).items()}
    table = Campaign(tuple(characters), foes, shared={"kodranni": campaign or {}})
    values = {**characters, FIRST_CAMPAIGN: table}
    Repository(store := Store()).save([Record(key, value, 1) for key, value in values.items()])
    return Tab(fragment, store)


def large(fragment=""):
    sample = rules("kodranni").sample
    pivotal = [*sample["echoes"], {"title": "Find the drowned bell", "weight": 3}]
    members = {
        name: {**sample, "echoes": pivotal[: 2 - n // 2 % 2]} for n, name in enumerate(MEMBERS)
    }
    raiders = {"opponent": {"dice": 4}, "armour": "light", "donned": True, "harm": {"bleeding": 1}}
    return community(fragment, members, LARGE, {"Raiders": raiders})
