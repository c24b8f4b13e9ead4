"""A Meteor party, and its commands."""

from wherewithal.engine.catalogue import PartyRules
from wherewithal.games.core import Commands
from wherewithal.games.meteor.at_table import OPPONENTS_ONLY, SHEET_COMMANDS
from wherewithal.games.meteor.campaign import Campaign, Party
from wherewithal.games.meteor.fights.morale import damage, morale, reaction, stand_firm, with_morale
from wherewithal.games.meteor.fights.rolled_attacks import (
    apply_attack,
    dismiss_attack,
    report_attack,
)
from wherewithal.games.meteor.fights.rounds import end_fight, next_round, set_acted, start_fight
from wherewithal.games.meteor.fights.strikes import Attacker, strike
from wherewithal.games.meteor.gear.stash import (
    adjust_stash_money,
    discard,
    give,
    give_money,
    hand_out,
    loot,
    reveal_notes,
    share_money,
    stash_gear,
)

__all__ = [
    "Attacker",
    "Campaign",
    "Party",
    "adjust_stash_money",
    "apply_attack",
    "damage",
    "discard",
    "dismiss_attack",
    "end_fight",
    "give",
    "give_money",
    "hand_out",
    "loot",
    "morale",
    "next_round",
    "reaction",
    "report_attack",
    "reveal_notes",
    "set_acted",
    "share_money",
    "stand_firm",
    "start_fight",
    "stash_gear",
    "strike",
]  # fmt: skip

_COMMANDS = [*(globals()[name] for name in __all__), *SHEET_COMMANDS]
PARTY = PartyRules(
    Party, Campaign, Commands(_COMMANDS), opponents_only=OPPONENTS_ONLY, after_edit=with_morale
)
