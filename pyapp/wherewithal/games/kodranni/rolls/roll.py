"""A roll: its Marks, its Omen and its margin."""

from typing import TYPE_CHECKING, Literal, TypedDict

from wherewithal.dice import SECURE, Dice, Die, RefusedError
from wherewithal.games.core import Amount, Event, Outcome, command
from wherewithal.games.kodranni.lists import Foundation, Tier
from wherewithal.games.kodranni.rolls.exertion import spent
from wherewithal.games.kodranni.rolls.pool import MARK, check_spend, pool, pool_rolled
from wherewithal.games.kodranni.rolls.practice import add_practice, awards, can_practise
from wherewithal.games.kodranni.sheet import Marks, Sheet, harm_at_stake
from wherewithal.schema import Name
from wherewithal.text.words import count, phrase, remark, sentence

if TYPE_CHECKING:
    from wherewithal.games.kodranni.myths import Myth

Consequence = Literal["positive", "negative"]
CONSEQUENCES: dict[int, Consequence] = {7: "positive", 13: "negative"}


class Rolled(TypedDict):
    pool: int
    marks: int
    omen: int
    consequence: Consequence | None
    margin: int | None
    practice: int
    harm: int
    tier: int
    omen_meaning: str | None


@phrase
def for_pool(number: int, size: int) -> str:
    return f"the pool, die {number} of {size}"


@phrase
def for_omen() -> str:
    return "the Omen"


@remark
def consequence(omen: int, consequence: str) -> str:
    return f"Omen {omen}: a {consequence} Consequence."


@phrase
def usual_pool_rolled(size: int, tier: int) -> str:
    return f"{size}d{tier}."


def throw(
    size: int,
    tier: int,
    dice: Dice,
    why: str = "",
    *,
    exertion: int = 0,
    against: int | None = None,
) -> tuple[Rolled, list[Event]]:
    """Roll a pool and its Omen. The last `exertion` dice are the ones that Exertion bought."""
    thrown = []
    for index in range(size):
        die = dice.roll(tier, for_pool(index + 1, size))
        roles = []
        if die.face >= MARK:
            roles.append("mark")
        if index >= size - exertion:
            roles.append("exertion")
        thrown.append(die._replace(role=" ".join(roles)))
    omen = dice.roll(20, for_omen()).face
    marks = sum(die.face >= MARK for die in thrown)
    margin = None if against is None else marks - against
    omen_kind = CONSEQUENCES.get(omen)
    events = [Event(why or usual_pool_rolled(size, tier), (*thrown, Die(20, omen, "omen")))]
    if omen_kind:
        events.append(Event(consequence(omen, omen_kind)))
    result: Rolled = {
        "pool": size,
        "marks": marks,
        "omen": omen,
        "consequence": omen_kind,
        "margin": margin,
        "practice": 0,
        # This is before protection.
        "harm": harm_at_stake(size, marks, margin),
        "tier": tier,
        "omen_meaning": None,
    }
    return result, events


@phrase
def marks_rolled(marks: int, margin: int | None) -> str:
    if margin is None:
        return count(marks, "Mark")
    if margin > 0:
        lead = f"won by {margin}"
    elif margin < 0:
        lead = f"lost by {-margin}"
    else:
        lead = "a tie"
    return f"{count(marks, 'Mark')} against {marks - margin}: {lead}"


def verdict(result: Rolled) -> str:
    return marks_rolled(result["marks"], result["margin"])


@phrase
def myth_tagged(title: str, chosen: int, tier: int) -> str:
    if tier == chosen:
        return f"Myth: “{title}”."
    return f"Myth: “{title}”, which makes d{chosen} d{tier}."


@remark
def myth_omen(face: int, meaning: str) -> str:
    return f"Omen {face} under the Myth: {meaning}."


def rolled(
    sheet: Sheet,
    foundation: Foundation,
    skill: str | None = None,
    *,
    tier: Tier = 8,
    exertion: int = 0,
    echo: str | None = None,
    myth: "Myth | None" = None,
    against: int | None = None,
    dice: Dice,
) -> Outcome[Sheet, Rolled]:
    """What the sheet's `roll` and the party's have in common. Only a party can give a `myth`."""
    built = pool(sheet, foundation, skill, exertion, echo, myth)
    check_spend(sheet, exertion, echo)
    sides = myth.stepped(tier) if myth else tier
    exertion_dice = exertion + 1 if myth and myth.free_exertion else exertion
    why = pool_rolled(built.parts, built.size, sides, sheet.echo(echo).title if echo else None)
    result, events = throw(built.size, sides, dice, why, exertion=exertion_dice, against=against)
    if myth:
        events.insert(1, Event(myth_tagged(myth.title, tier, sides)))
        if meaning := myth.meaning(result["omen"]):
            result["omen_meaning"] = meaning
            events.append(Event(myth_omen(result["omen"], meaning)))
    if skill and can_practise(sheet, skill):
        bonus = myth.practice_for(skill) if myth else 0
        quick = myth.quickens(skill) if myth else False
        earned = awards(
            built.size, result["marks"], result["margin"], exerted=exertion_dice > 0, myth=bonus
        )
        result["practice"] = sum(points for _, points in earned)
        if result["practice"] or quick:
            sheet = add_practice(sheet, skill, earned, events, quick=quick)
        elif earned:
            events.append(Event(sentence("practice_taken", "The Myth takes this roll's Practice.")))
    if exertion:
        sheet = spent(sheet, exertion, events)
    if myth and myth.forced_exertion and sheet.exertion:
        events.append(Event(sentence("exertion_forced", "The Myth takes 1 Exertion.")))
        sheet = spent(sheet, 1, events)
    return Outcome(sheet, verdict(result), events, result)


@phrase
def myth_needs_party() -> str:
    return "Myths belong to a community, and this character is in no campaign."


@command
def roll(
    sheet: Sheet,
    foundation: Foundation,
    skill: Name | None = None,
    *,
    tier: Tier = 8,
    exertion: Amount = 0,
    echo: Name | None = None,
    myth: Name | None = None,
    against: Marks | None = None,
    dice: Dice = SECURE,
) -> Outcome[Sheet, Rolled]:
    """Roll a pool. `against` is the opponent's Marks; with no Skill the roll is Primitive."""
    if myth:
        raise RefusedError(myth_needs_party())
    return rolled(
        sheet,
        foundation,
        skill,
        tier=tier,
        exertion=exertion,
        echo=echo,
        against=against,
        dice=dice,
    )
