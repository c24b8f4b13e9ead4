"""How many dice a roll takes, and why."""

from typing import Literal, NamedTuple

from wherewithal.dice import RefusedError
from wherewithal.games.kodranni.lists import TRACK_OF, Foundation
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.words import terms

Tier = Literal[6, 8, 12]
TIERS: dict[Tier, str] = {6: "Disadvantage", 8: "Ordinary", 12: "Advantage"}
MARK = 5


class Pool(NamedTuple):
    parts: tuple[tuple[str, int], ...]

    @property
    def size(self) -> int:
        return max(1, sum(dice for _, dice in self.parts))

    def explained(self, tier: int) -> str:
        floor = " (never fewer than one)" if self.size != sum(n for _, n in self.parts) else ""
        return f"{terms(self.parts)} = {self.size}d{tier}{floor}"


def exertion_limit(sheet: Sheet, echo: str | None) -> int:
    return min(sheet.exertion, 2 if echo else 1)


def check_spend(sheet: Sheet, exertion: int, echo: str | None) -> None:
    if sheet.dying and not sheet.exertion:
        raise RefusedError("Dying with no Exertion, there is no roll: the Storyteller decides.")
    if exertion > sheet.exertion:
        raise RefusedError(f"That takes {exertion} Exertion, and the pool holds {sheet.exertion}.")
    if exertion > exertion_limit(sheet, echo):
        raise RefusedError("A roll takes one Exertion, or two when an Echo is invoked.")
    if sheet.dying and not exertion:
        raise RefusedError("While Dying, every roll needs Exertion spent.")


def pool(
    sheet: Sheet,
    foundation: Foundation,
    skill: str | None = None,
    exertion: int = 0,
    echo: str | None = None,
) -> Pool:
    """The dice that such a roll would take."""
    rating, track = sheet.foundations[foundation], TRACK_OF[foundation]
    parts = [(foundation.title(), rating)]
    if harm := min(rating, sheet.harm[track]):
        parts.append((track.title(), -harm))
    if skill:
        name, state = sheet.skill(skill)
        parts.append((name, state.rating))
    if exertion:
        parts.append(("Exertion", exertion))
    # Judged before the spend: the last point buys its die without the penalty.
    if not sheet.exertion:
        parts.append(("empty pool", -2))
    if not sheet.echoes:
        parts.append(("Decadence", -1))
    if echo and sheet.echo(echo) and sheet.echo_weight > sheet.echo_capacity:
        parts.append(("Echoes over capacity", -1))
    return Pool(tuple(parts))
