"""How many dice a roll takes, and why."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wherewithal.dice import RefusedError
from wherewithal.games.kodranni.lists import TRACK_OF, Foundation
from wherewithal.games.kodranni.sheet import Sheet
from wherewithal.text.words import phrase, sentence, terms

if TYPE_CHECKING:
    from wherewithal.games.kodranni.myths import Myth
MARK = 5

# A sum's parts, each with its cause.
Parts = Sequence[tuple[str, int]]


@phrase
def pool_explained(parts: Parts, size: int, tier: int) -> str:
    floor = " (never fewer than one)" if size != sum(dice for _, dice in parts) else ""
    return f"{terms(parts)} = {size}d{tier}{floor}"


class Pool(NamedTuple):
    """The dice of a roll, as pairs of a cause and the dice that it adds or takes."""

    parts: tuple[tuple[str, int], ...]

    @property
    def size(self) -> int:
        return max(1, sum(dice for _, dice in self.parts))

    def explained(self, tier: int) -> str:
        return pool_explained(self.parts, self.size, tier)


def exertion_limit(sheet: Sheet, echo: str | None) -> int:
    return min(sheet.exertion, 2 if echo else 1)


@phrase
def dying_without_exertion() -> str:
    return "Dying with no Exertion, there is no roll: the Storyteller decides."


@phrase
def too_little_exertion(wanted: int, held: int) -> str:
    return f"That takes {wanted} Exertion, and the pool holds {held}."


@phrase
def too_much_exertion() -> str:
    return "A roll takes one Exertion, or two when an Echo is invoked."


def check_spend(sheet: Sheet, exertion: int, echo: str | None) -> None:
    if sheet.dying and not sheet.exertion:
        raise RefusedError(dying_without_exertion())
    if exertion > sheet.exertion:
        raise RefusedError(too_little_exertion(exertion, sheet.exertion))
    if exertion > exertion_limit(sheet, echo):
        raise RefusedError(too_much_exertion())
    if sheet.dying and not exertion:
        raise RefusedError(
            sentence("dying_needs_exertion", "While Dying, every roll needs Exertion spent.")
        )


@phrase
def from_exertion() -> str:
    return "Exertion"


@phrase
def from_foundation(foundation: str) -> str:
    return foundation.title()


@phrase
def from_harm(track: str) -> str:
    return track.title()


@phrase
def from_skill(name: str) -> str:
    return name


def pool(
    sheet: Sheet,
    foundation: Foundation,
    skill: str | None = None,
    exertion: int = 0,
    echo: str | None = None,
    myth: "Myth | None" = None,
) -> Pool:
    """The dice that such a roll would take."""
    rating, track = sheet.foundations[foundation], TRACK_OF[foundation]
    parts: list[tuple[str, int]] = [(from_foundation(foundation), rating)]
    if harm := min(rating, sheet.harm[track]):
        parts.append((from_harm(track), -harm))
    if skill:
        name, state = sheet.skill(skill)
        parts.append((from_skill(name), state.rating))
    if exertion:
        parts.append((from_exertion(), exertion))
    if myth and myth.free_exertion:
        parts.append((sentence("from_free_exertion", "free Exertion"), 1))
    # This looks at the pool before the spend, so the last point buys its die with no penalty.
    if not sheet.exertion:
        parts.append((sentence("from_empty_pool", "empty pool"), -2))
    if not sheet.echoes:
        parts.append((sentence("from_decadence", "Decadence"), -1))
    if echo:
        sheet.echo(echo)  # This refuses an Echo that they do not carry.
    if echo and sheet.echo_weight > sheet.echo_capacity:
        parts.append((sentence("from_heavy_echoes", "Echoes over capacity"), -1))
    return Pool(tuple(parts))


@phrase
def pool_rolled(parts: Parts, size: int, tier: int, echo: str | None) -> str:
    return pool_explained(parts, size, tier) + (f", invoking “{echo}”." if echo else ".")
