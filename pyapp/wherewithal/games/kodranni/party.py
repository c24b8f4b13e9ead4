"""A Kodranni party, and its commands."""

from wherewithal.engine.catalogue import PartyRules
from wherewithal.games.core import Commands
from wherewithal.games.kodranni.campaign import Campaign, Party
from wherewithal.games.kodranni.community.changes import changes
from wherewithal.games.kodranni.community.diagram import (
    add_axis,
    crown,
    identify_person,
    place,
    remove_axis,
    remove_person,
    rename_axis,
    rename_person,
    set_apart,
)
from wherewithal.games.kodranni.community.echoes import claim_legacy, resolve_echo, share_echo
from wherewithal.games.kodranni.community.fortunes import set_fortune
from wherewithal.games.kodranni.community.myths import add_myth, edit_myth, remove_myth
from wherewithal.games.kodranni.creation.weighing import accept_claim, withdraw_claim
from wherewithal.games.kodranni.myths import Myth, SceneOmen
from wherewithal.games.kodranni.recovery.between_scenes import rest_party, tend
from wherewithal.games.kodranni.scenes.answers import answer_roll, link_sent_roll
from wherewithal.games.kodranni.scenes.opposed import oppose
from wherewithal.games.kodranni.scenes.scene import (
    end_tide,
    link_roll,
    push_tide,
    roll,
    roll_for,
    roll_pool,
    set_omen,
    set_tide,
)

__all__ = [
    "Campaign",
    "Myth",
    "Party",
    "SceneOmen",
    "accept_claim",
    "add_axis",
    "add_myth",
    "answer_roll",
    "claim_legacy",
    "crown",
    "edit_myth",
    "end_tide",
    "identify_person",
    "link_roll",
    "link_sent_roll",
    "oppose",
    "place",
    "push_tide",
    "remove_axis",
    "remove_myth",
    "remove_person",
    "rename_axis",
    "rename_person",
    "resolve_echo",
    "rest_party",
    "roll",
    "roll_for",
    "roll_pool",
    "set_apart",
    "set_fortune",
    "set_omen",
    "set_tide",
    "share_echo",
    "tend",
    "withdraw_claim",
]  # fmt: skip

PARTY = PartyRules(Party, Campaign, Commands(globals()[name] for name in __all__), changes)
