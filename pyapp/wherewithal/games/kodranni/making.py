"""How the engine makes a Kodranni character, and the names that programs use for that."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wherewithal.games.core import Commands, Making, NoResult, Outcome
from wherewithal.games.kodranni.creation.draft import Claim, Draft, Word
from wherewithal.games.kodranni.creation.steps import (
    buy_foundation,
    buy_skill,
    count_words,
    declare_echo,
    finish,
    restart,
    roll_birth_omen,
    roll_guiding_hand,
    spend_word,
    take_back_echo,
    take_back_mark,
    take_back_word,
    take_mark,
    write_down,
)
from wherewithal.text.words import phrase

if TYPE_CHECKING:
    from wherewithal.games.kodranni.campaign import Party

__all__ = [
    "COMMANDS",
    "MAKING",
    "Claim",
    "Draft",
    "Word",
    "buy_foundation",
    "buy_skill",
    "count_words",
    "declare_echo",
    "finish",
    "restart",
    "roll_birth_omen",
    "roll_guiding_hand",
    "spend_word",
    "take_back_echo",
    "take_back_mark",
    "take_back_word",
    "take_mark",
    "write_down",
]


@phrase
def story(concept: str, tie: str, axis: str | None, claims: Sequence[str]) -> str:
    lines = [
        concept,
        tie and f"Tie to the community: {tie}",
        axis and f"Began as an Outcast on {axis}.",
        *(f"Claimed at the Weighing: {said}" for said in claims),
    ]
    return "\n".join(filter(None, lines))


def _notes(draft: Draft) -> str:
    said = [claim.said for claim in draft.claims if claim.said]
    return story(draft.concept, draft.tie, draft.axis, said)


def _join(party: "Party", key: str, draft: Draft) -> "Outcome[Party, NoResult] | None":
    # It is not loaded for a character who is made alone.
    from wherewithal.games.kodranni.creation.weighing import enter

    return enter(party, key, draft.axis) if draft.axis else None


COMMANDS = Commands([
    write_down, buy_foundation, buy_skill, roll_birth_omen, roll_guiding_hand,
    take_mark, take_back_mark, count_words, spend_word, take_back_word,
    declare_echo, take_back_echo,
])  # fmt: skip
MAKING = Making(Draft, COMMANDS, finish, restart=restart, notes=_notes, join=_join)
