"""One character for each game, as after a long campaign. Every field is off its default."""

from wherewithal.engine.model.character import Character

NOTES = (
    "Owes the harbourmaster forty, due by the thaw. Promised Wren not to open the grey case. "
    "Knows that the foreman lied about the second shaft; has told nobody yet."
)
SHEETS = {
    "meteor": {
        "body": 11, "body_max": 14, "resolve": 4, "resolve_max": 9, "training": 12,
        "training_max": 15, "hp": 2, "hp_max": 6, "armor": 2,
        "panic_order": ["freeze", "fight", "flight"], "panic": {"response": "freeze", "rounds": 3},
        "deprived": True, "critical": True,
        "skills": ["Salvage", "Zero-g", "Field medicine", "Cryptography", "Piloting"],
        "undefined_skills": 1,
        "items": [
            {"name": "Cutting torch", "zone": "hands", "id": 1, "damage": 6, "uses": 4},
            {"name": "Service revolver", "zone": "hands", "id": 2, "damage": 8, "uses": 5},
            {"name": "Optic implant", "zone": "body", "id": 3, "kind": "augmentation",
             "chargeable": True, "notes": "Sees heat through a bulkhead for one round"},
            {"name": "Flak vest", "zone": "body", "id": 4, "notes": "Cracked left plate"},
            {"name": "Vac suit", "zone": "backpack", "id": 5, "bulky": True},
            {"name": "Flares", "zone": "backpack", "id": 6, "uses": 3},
            {"name": "Grey case", "zone": "backpack", "id": 7,
             "notes": "Warm to the touch, and hums whenever the reactor is brought above half "
                      "power"},
            {"name": "Stimulants", "zone": "backpack", "id": 8, "uses": 2},
            {"name": "Fatigue", "zone": "backpack", "id": 9, "kind": "fatigue"},
        ],
        "house_deprived_night_clears_fatigue": True,
    },
    "kodranni": {
        "foundations": {
            "strength": 3, "dexterity": 1, "constitution": 3, "intellect": 1, "perception": 4,
            "resolve": 3, "charisma": 1, "guile": 0, "authority": 3,
        },
        "skills": {
            "Animal Handling": {"rating": 2, "practice": 31},
            "Archery": {"rating": 3}, "Scouting": {"rating": 2, "practice": 4},
            "Pierce": {"rating": 1, "practice": 9}, "Slash": {"rating": 2, "practice": 40},
            "Healing": {"rating": 1, "practice": 2}, "Negotiation": {"rating": 1, "practice": 12},
            "Bell casting": {"rating": 1, "practice": 5, "foundation": "intellect"},
            "Eel trapping": {"rating": 2, "practice": 17, "foundation": "guile"},
            "Skald's verse": {"practice": 11, "foundation": "charisma"},
        },
        "exertion": 2,
        "echoes": [
            {"title": "Keep the ford open", "weight": 2},
            {"title": "Bring my brother's bones home", "weight": 3},
            {"title": "Never kneel to the Reeve"},
        ],
        "harm": {"fog": 1}, "dying": True, "food_days": 3, "water_days": 0,
        "armour": "heavy", "donned": True,
        "traits": ["Weather-wise", "Lame in the left leg", "Known at every inn", "Oathbound"],
        "items": ["Ash spear", "Hunting bow", "Eleven arrows", "Rope", "Flint", "Salt", "Bedroll"],
    },
    "meat-space": {
        "strain": 5, "strain_max": 14, "action_points": 1, "action_points_max": 3,
        "quick_points": 0, "quick_points_max": 2, "conditions": ["flight"],
        "abilities": [
            {"name": "Move", "action_points": 1}, {"name": "Combat", "action_points": 2},
            {"name": "Dodge", "quick_points": 1}, {"name": "Take cover", "quick_points": 1},
            {"name": "Suppressing fire", "action_points": 2, "quick_points": 1},
            {"name": "Patch up", "action_points": 1}, {"name": "Jack in", "action_points": 3},
            {"name": "Shout a warning"},
        ],
        "performed": ["Move", "Dodge"], "exhausted_this_turn": True, "exhaustion_die": 12,
        "house_d20": True,
    },
}  # fmt: skip
NAMES = {"meteor": 'Zoë’s "Ünit" 🚀', "kodranni": "Sigrún Øxnadóttir", "meat-space": "Дез Марроу"}


def full(game):
    return Character(NAMES[game], {game: SHEETS[game]}, NOTES)


def store_full(tab, game):
    return tab.create(NAMES[game], game, **SHEETS[game]).write(NOTES)
