"""Characters put straight into the browser's storage, all seated at the GM's table."""

from browser.steps import go, open_app
from driver import seated
from wherewithal.engine.model.character import Character
from wherewithal.games import rules
from wherewithal.games.kodranni.lists import RULING_FOUNDATION

SAMPLES = {game: (game, rules(game).sample) for game in ("meteor", "kodranni", "meat-space")}
NOTES = "Owes the harbour master forty marks, and has promised to be back before the thaw. " * 8

# As much as a long campaign puts on a sheet, with every banner showing.
LOADED = {
    "meteor": {
        "resolve": 0,
        "resolve_max": 9,
        "panic": {"response": "flight", "rounds": 2},
        "critical": True,
        "deprived": True,
        "skills": [f"Speciality {n}" for n in range(12)],
        "undefined_skills": 1,
        "items": [
            {"name": "Plasma cutter", "damage": 8, "uses": 3, "notes": "Jams in the cold."},
            {"name": "Reflex lattice", "kind": "augmentation", "chargeable": True},
            {"name": "Vac suit", "bulky": True},
            {"kind": "fatigue"},
            *({"name": f"Sample case {n}", "notes": "Sealed. Do not open."} for n in range(5)),
        ],
    },
    "kodranni": {
        **rules("kodranni").sample,
        "skills": {name: {"rating": 1, "practice": 7} for name in list(RULING_FOUNDATION)[:20]},
        "echoes": [{"title": f"Keep oath number {n}", "weight": n} for n in (1, 2, 3)],
        "harm": {"bleeding": 3, "fog": 1},
        "dying": True,
        "items": [f"Trade good {n}" for n in range(20)],
        "traits": [f"Habit {n}" for n in range(6)],
    },
    "meat-space": {
        "strain": 4,
        "strain_max": 20,
        "action_points": 3,
        "quick_points": 2,
        "conditions": ["flight", "trauma"],
        "abilities": [{"name": f"Manoeuvre {n}", "action_points": n % 3} for n in range(20)],
        "performed": ["Manoeuvre 1"],
    },
}


def open_with(page, fragment, sheets, names=None, notes=""):
    """`sheets` gives a (game, sheet) for each id, which is also the name unless `names` has one."""
    characters = {
        key: Character((names or {}).get(key, key), dict([sheet]), notes)
        for key, sheet in sheets.items()
    }
    open_app(page, "nowhere")
    page.evaluate(
        "(texts) => Object.assign(localStorage, texts)", seated("", characters).store.texts
    )
    go(page, fragment)
    return page


def card(page, name):
    return page.get_by_role("group", name=name, exact=True)
