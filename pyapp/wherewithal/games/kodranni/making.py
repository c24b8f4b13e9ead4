"""Making a character: two budgets of points, two rolls that add to them, Words and Echoes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from wherewithal.dice import SECURE, Dice, RefusedError
from wherewithal.games.core import Amount, Commands, Event, NoResult, Outcome, bookkeeping
from wherewithal.games.kodranni.by_hand import add_echo
from wherewithal.games.kodranni.lists import FOUNDATIONS, RULING_FOUNDATION, Foundation
from wherewithal.games.kodranni.sheet import Echo, Rating, Sheet, Skill, Weight
from wherewithal.schema import Checked, InvalidError, Name, T, at_most, between
from wherewithal.words import count

Face = Annotated[int, between(1, 20)]
Bought = Annotated[int, between(1, 3)]
WordKind = Literal["raise", "spread", "lower", "trait"]

# What it costs in all to reach each rating.
FOUNDATION_COST = {1: 0, 2: 1, 3: 3}
SKILL_COST = {0: 0, 1: 1, 2: 3, 3: 6}
MAX_ECHOES = 2


@dataclass(frozen=True)
class Word(Checked):
    """One Word's bargain. A `spread` with a `trait` is paid with that negative Trait."""

    kind: WordKind
    foundation: Foundation | None = None
    second: Foundation | None = None
    trait: Name | None = None

    def settle(self) -> None:
        if self.kind == "trait" and not self.trait:
            raise InvalidError("name the Trait")
        if self.kind != "trait" and not self.foundation:
            raise InvalidError("name the Foundation")
        if self.kind == "spread" and self.second in (None, self.foundation):
            raise InvalidError("the two points go on two different Foundations")
        if self.kind in ("raise", "lower"):
            self.fill(trait=None)

    @property
    def skill_points(self) -> int:
        return {"raise": -3, "spread": 0 if self.trait else -5, "lower": 5, "trait": -3}[self.kind]


@dataclass(frozen=True)
class Draft(Checked):
    """A character in the making."""

    birth_omen: Face | None = None
    guiding_hand: Face | None = None
    foundations: Mapping[Foundation, Bought] = field(default_factory=dict)
    skills: Annotated[Mapping[Name, Rating], at_most(100)] = field(default_factory=dict)
    words: Annotated[tuple[Word, ...], at_most(20)] = ()
    echoes: Annotated[tuple[Echo, ...], at_most(MAX_ECHOES)] = ()
    name: Name | None = None

    def settle(self) -> None:
        self.fill(foundations={name: self.foundations.get(name, 1) for name in FOUNDATIONS})
        for name in self.skills.keys() - RULING_FOUNDATION.keys():
            raise InvalidError("is not a listed Skill", f"skills.{name}")
        for name in FOUNDATIONS:
            if not 0 <= self.rating(name) <= 4:
                raise InvalidError(f"{name.title()} must stay from 0 to 4")

    def rating(self, name: Foundation) -> int:
        kinds = [word.kind for word in self.words if word.foundation == name]
        return self.foundations[name] + kinds.count("raise") - kinds.count("lower")

    def earmarked(self, name: Foundation) -> int:
        """Points that Words put on this Foundation, and that nothing else can use."""
        spreads = [word for word in self.words if word.kind == "spread"]
        return sum(name in (word.foundation, word.second) for word in spreads)

    @property
    def foundation_points(self) -> int:
        costs = (FOUNDATION_COST[n] - self.earmarked(name) for name, n in self.foundations.items())
        return 4 + ((self.birth_omen or 0) + 1) // 2 - sum(max(0, cost) for cost in costs)

    @property
    def skill_points(self) -> int:
        budget = 12 + (self.guiding_hand or 0) + sum(word.skill_points for word in self.words)
        return budget - sum(SKILL_COST[rating] for rating in self.skills.values())

    @property
    def missing(self) -> list[str]:
        """What must still be done before the character can be played."""
        steps = {
            "roll the Birth Omen": self.birth_omen,
            "roll the Guiding Hand": self.guiding_hand,
            "declare an Echo": self.echoes,
        }
        return [step for step, done in steps.items() if not done]

    @property
    def sheet(self) -> Sheet:
        return Sheet(
            foundations={name: self.rating(name) for name in FOUNDATIONS},
            skills={name: Skill(rating) for name, rating in self.skills.items()},
            echoes=self.echoes,
            traits=tuple(word.trait for word in self.words if word.trait),
        )


Drafted = Outcome[Draft, NoResult]


def _within_budget(draft: Draft, headline: str, *events: Event, **changes: Any) -> Drafted:
    after = replace(draft, **changes)
    for kind, left in (("Foundation", after.foundation_points), ("Skill", after.skill_points)):
        if left < 0:
            raise RefusedError(f"That would be {count(-left, f'{kind} point')} over budget.")
    return Outcome(after, headline, events)


def _without(entries: tuple[T, ...], index: int, kind: str) -> tuple[T, ...]:
    if index >= len(entries):
        raise RefusedError(f"There is no such {kind} to take back.")
    return entries[:index] + entries[index + 1 :]


@bookkeeping
def roll_birth_omen(draft: Draft, *, dice: Dice = SECURE) -> Drafted:
    if draft.birth_omen:
        raise RefusedError("The Birth Omen is rolled once.")
    die = dice.roll(20, "the Birth Omen")
    gain = replace(draft, birth_omen=die.face).foundation_points - draft.foundation_points
    event = Event(f"Half of {die.face}, rounded up: {count(gain, 'Foundation point')}.", (die,))
    return _within_budget(draft, f"Birth Omen {die.face}", event, birth_omen=die.face)


@bookkeeping
def roll_guiding_hand(draft: Draft, *, dice: Dice = SECURE) -> Drafted:
    if draft.guiding_hand:
        raise RefusedError("The Guiding Hand is rolled once.")
    die = dice.roll(20, "the Guiding Hand")
    event = Event(f"{count(die.face, 'more Skill point')}.", (die,))
    return _within_budget(draft, f"Guiding Hand {die.face}", event, guiding_hand=die.face)


@bookkeeping
def buy_foundation(draft: Draft, foundation: Foundation, rating: Bought) -> Drafted:
    ratings = {**draft.foundations, foundation: rating}
    return _within_budget(draft, f"{foundation.title()} {rating}", foundations=ratings)


@bookkeeping
def buy_skill(draft: Draft, skill: Name, rating: Rating) -> Drafted:
    name, _ = Sheet().skill(skill)
    ratings = {each: n for each, n in {**draft.skills, name: rating}.items() if n}
    return _within_budget(draft, f"{name} {rating}", skills=ratings)


@bookkeeping
def spend_word(draft: Draft, word: Word) -> Drafted:
    ratings = dict(draft.foundations)
    if word.kind == "spread":
        # A point on a Foundation at 1 buys its first step outright.
        ratings |= {name: max(2, ratings[name]) for name in (word.foundation, word.second) if name}
    return _within_budget(draft, "Word spent", words=(*draft.words, word), foundations=ratings)


@bookkeeping
def take_back_word(draft: Draft, index: Amount) -> Drafted:
    words = _without(draft.words, index, "Word")
    return _within_budget(draft, "Word taken back", words=words)


@bookkeeping
def declare_echo(draft: Draft, title: Name, weight: Weight = 1) -> Drafted:
    if len(draft.echoes) == MAX_ECHOES:
        raise RefusedError("A new character declares one or two Echoes.")
    echoes = add_echo(draft.sheet, title, weight).sheet.echoes
    return _within_budget(draft, f"Echo: {title}", echoes=echoes)


@bookkeeping
def take_back_echo(draft: Draft, index: Amount) -> Drafted:
    echoes = _without(draft.echoes, index, "Echo")
    return _within_budget(draft, "Echo taken back", echoes=echoes)


COMMANDS = Commands([
    roll_birth_omen, roll_guiding_hand, buy_foundation, buy_skill,
    spend_word, take_back_word, declare_echo, take_back_echo,
])  # fmt: skip
