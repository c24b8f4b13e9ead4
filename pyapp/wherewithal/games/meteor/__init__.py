"""Meteor: Saves, Panic, ten slots and Fatigue."""

from wherewithal.games.core import Commands, Game
from wherewithal.games.meteor.advancement.growth import advance, define_skill
from wherewithal.games.meteor.changes import changes
from wherewithal.games.meteor.editing import edit, roll_character
from wherewithal.games.meteor.fights.combat import attack, damage, roll_attack
from wherewithal.games.meteor.gear.fatigue import add_fatigue, charge, pass_day
from wherewithal.games.meteor.gear.inventory import (
    add_item,
    drop_item,
    edit_item,
    install,
    move_item,
    remove_item,
    swap_items,
    use_item,
)
from wherewithal.games.meteor.gear.money import adjust_money
from wherewithal.games.meteor.gear.slots import Item
from wherewithal.games.meteor.recovery.rations import eat_and_pass_day
from wherewithal.games.meteor.recovery.rest import rest, set_deprived, treat
from wherewithal.games.meteor.saves.panic import act, end_panic, end_round, start_panic
from wherewithal.games.meteor.saves.rolls import save, stress_save
from wherewithal.games.meteor.saves.tracks import adjust, lose
from wherewithal.games.meteor.sheet import Attack, Panic, Sheet
from wherewithal.games.meteor.stat_blocks.commands import add_gear, read_stat_block

__all__ = [
    "Attack",
    "Item",
    "Panic",
    "Sheet",
    "act",
    "add_fatigue",
    "add_gear",
    "add_item",
    "adjust",
    "adjust_money",
    "advance",
    "attack",
    "charge",
    "damage",
    "define_skill",
    "drop_item",
    "eat_and_pass_day",
    "edit",
    "edit_item",
    "end_panic",
    "end_round",
    "install",
    "lose",
    "move_item",
    "pass_day",
    "read_stat_block",
    "remove_item",
    "rest",
    "roll_attack",
    "roll_character",
    "save",
    "set_deprived",
    "start_panic",
    "stress_save",
    "swap_items",
    "treat",
    "use_item",
]  # fmt: skip

GAME = Game(
    Sheet,
    Commands(globals()[name] for name in __all__),
    changes=changes,
    unharmed=Sheet.unharmed,
    sample_name="Ines Okoro",
    sample={
        "body": 12,
        "resolve": 7,
        "resolve_max": 9,
        "training": 13,
        "hp": 4,
        "armor": 1,
        "panic_order": ["freeze", "flight", "fight"],
        "skills": ["Salvage", "Zero-g"],
        "items": [
            {"name": "Cutting torch", "zone": "hands", "damage": 6},
            {"name": "Optic implant", "zone": "body", "kind": "augmentation", "chargeable": True},
            {"name": "Vac suit", "bulky": True},
            {"name": "Flares", "uses": 3},
            {"kind": "fatigue"},
        ],
    },
)
