"""The roll that a player is putting together: their choices, and the roll that those make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.games import kodranni
from wherewithal.games.kodranni.lists import RULING_FOUNDATION, Foundation, Tier
from wherewithal.games.kodranni.rolls.pool import Pool, pool
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.schema import Name
from wherewithal.ui.kit.screen import Picks, Screen
from wherewithal.ui.kit.taps import Tap, do, harmless_action

if TYPE_CHECKING:
    from wherewithal.games.kodranni.myths import Myth


@dataclass(frozen=True)
class Chosen(Picks):
    foundation: Foundation | None = None
    skill: Name | None = None
    tier: Tier = 8
    # This is cleared after each roll, because an Echo is invoked for one roll that it matches.
    echo: Name | None = None
    # The opponent's pool, which only the odds use.
    their_dice: int | None = None
    their_tier: Tier = 8
    # Whether the Foundation was the last thing tapped.
    fresh_foundation: bool = False
    # This is cleared after each roll, because a Myth can cost Exertion.
    myth: Name | None = None

    transient = ("fresh_foundation", "echo", "myth")


@harmless_action
def pick_foundation(screen: Screen, foundation: Foundation) -> None:
    screen.pick(replace(screen.picked(Chosen), foundation=foundation, fresh_foundation=True))


@harmless_action
def pick_skill(screen: Screen, skill: Name | None) -> None:
    """A Skill brings its ruling Foundation, unless the player has only just tapped another."""
    now = screen.picked(Chosen)
    foundation = now.foundation if now.fresh_foundation or not skill else None
    screen.pick(replace(now, skill=skill, foundation=foundation, fresh_foundation=False))


@harmless_action
def pick_tier(screen: Screen, tier: Tier) -> None:
    screen.pick(replace(screen.picked(Chosen), tier=tier))


@harmless_action
def pick_echo(screen: Screen, echo: Name | None) -> None:
    screen.pick(replace(screen.picked(Chosen), echo=echo))


@harmless_action
def pick_myth(screen: Screen, myth: Name | None) -> None:
    screen.pick(replace(screen.picked(Chosen), myth=myth))


@harmless_action
def pick_opponent(screen: Screen, dice: int | None, tier: Tier) -> None:
    screen.pick(replace(screen.picked(Chosen), their_dice=dice, their_tier=tier))


class Plan(NamedTuple):
    foundation: Foundation
    skill: str | None
    tier: Tier
    echo: str | None
    # The opponent's dice and tier.
    opponent: tuple[int, Tier] | None
    myth: "Myth | None" = None

    @property
    def sides(self) -> Tier:
        """The tier that will be rolled."""
        return self.myth.stepped(self.tier) if self.myth else self.tier

    def cost(self, exertion: int) -> int:
        """The most that the roll takes from the Exertion pool."""
        return exertion + 1 if self.myth and self.myth.forced_exertion else exertion

    def pool(self, sheet: Sheet, exertion: int) -> Pool:
        return pool(sheet, self.foundation, self.skill, exertion, self.echo, self.myth)

    def roll(self, exertion: int) -> Tap:
        foundation, skill, tier, echo, _, myth = self
        if not myth:
            return do(kodranni.roll, foundation, skill, tier=tier, exertion=exertion, echo=echo)
        return do(
            kodranni.roll,
            foundation,
            skill,
            tier=tier,
            exertion=exertion,
            echo=echo,
            myth=myth.title,
        )


def read_plan(sheet: Sheet, chosen: Chosen, myths: "Sequence[Myth]" = ()) -> Plan:
    """The roll that the choices make. One that an undo or an edit has removed is ignored."""
    is_known = chosen.skill in sheet.skills or chosen.skill in RULING_FOUNDATION
    skill = chosen.skill if is_known else None
    return Plan(
        foundation=chosen.foundation or (sheet.ruling_foundation(skill) if skill else "strength"),
        skill=skill,
        tier=chosen.tier,
        echo=chosen.echo if chosen.echo in [each.title for each in sheet.echoes] else None,
        opponent=(chosen.their_dice, chosen.their_tier) if chosen.their_dice else None,
        myth=next((myth for myth in myths if myth.title == chosen.myth), None),
    )
