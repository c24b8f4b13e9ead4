"""The roll that a player is putting together, read from what they have picked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from wherewithal.games.kodranni.lists import RULING_FOUNDATION, Foundation
from wherewithal.games.kodranni.pool import Pool, Tier, pool
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.schema import Json
from wherewithal.views.controls import do


class Plan(NamedTuple):
    foundation: Foundation
    skill: str | None
    tier: Tier
    echo: str | None
    # The opponent's pool, which only the odds use: (dice, tier).
    opponent: tuple[int, Tier] | None

    def pool(self, sheet: Sheet, exertion: int) -> Pool:
        return pool(sheet, self.foundation, self.skill, exertion, self.echo)

    def step(self, exertion: int) -> Json:
        named = {"skill": self.skill, "echo": self.echo, "exertion": exertion}
        given = {key: value for key, value in named.items() if value}
        return do("roll", foundation=self.foundation, tier=self.tier, **given)


def read_plan(sheet: Sheet, picks: Mapping[str, Any]) -> Plan:
    """A pick that an undo or an edit has since removed is passed over."""
    skill, echo = picks.get("skill"), picks.get("echo")
    skill = skill if skill in sheet.skills or skill in RULING_FOUNDATION else None
    usual = sheet.ruling_foundation(skill) if skill else "strength"
    against = picks.get("their_dice")
    return Plan(
        foundation=picks.get("foundation") or usual,
        skill=skill,
        tier=picks.get("tier", 8),
        echo=echo if echo in [each.title for each in sheet.echoes] else None,
        opponent=(against, picks.get("their_tier", 8)) if against else None,
    )
