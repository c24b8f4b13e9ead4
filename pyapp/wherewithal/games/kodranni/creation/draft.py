"""A character in the Weighing: what they have bought, what was claimed, and what is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from wherewithal.games.core import Identified
from wherewithal.games.kodranni.lists import (
    FOUNDATIONS,
    RULING_FOUNDATION,
    Foundation,
    Track,
    distinct,
)
from wherewithal.games.kodranni.sheet import TOP_HARM, Echo, Rating, Sheet, Skill
from wherewithal.schema import Checked, InvalidError, Line, Name, at_most, between
from wherewithal.text.words import count, listed, phrase, predicate, sentence, signed

FOUNDATION_POINTS = 4
SKILL_POINTS = 12
# What it costs in all to reach each rating.
FOUNDATION_COST = {1: 0, 2: 1, 3: 3}
SKILL_COST = {0: 0, 1: 1, 2: 3, 3: 6}
MAX_ECHOES = 2
MAX_WORDS = 20
MAX_CONCEPT = 2_000
# A full track would have them start play Dying.
MAX_STARTING_HARM = TOP_HARM - 1

Face = Annotated[int, between(1, 20)]
Bought = Annotated[int, between(1, 3)]
WordCount = Annotated[int, between(0, MAX_WORDS)]
Concept = Annotated[str, at_most(MAX_CONCEPT, "characters")]
FewNames = Annotated[tuple[Name, ...], at_most(50)]
WordKind = Literal["raise", "spread", "lower", "trait"]
MarkKind = Literal["skill_points", "foundation", "trait", "harm"]
Step = Literal[
    "concept", "foundations", "skills", "birth_omen", "guiding_hand",
    "claims", "wanting", "echoes", "belongings", "finish",
]  # fmt: skip
STEPS: tuple[Step, ...] = get_args(Step)
# These cannot be skipped. Each is also the name of the draft's field that it fills.
_REQUIRED_STEPS = ("birth_omen", "guiding_hand", "echoes")


def price(kind: WordKind, *, has_trait: bool) -> int:
    """The Skill points that a Word's bargain takes. Below 0, it gives them."""
    return {"raise": 3, "spread": 0 if has_trait else 5, "lower": -5, "trait": 3}[kind]


@phrase
def word_needs_two_foundations() -> str:
    return "the two points go on two different Foundations"


@phrase
def bargain(kind: str, foundations: Sequence[str], trait: str | None) -> str:
    names = listed(name.title() for name in foundations)
    return {
        "raise": f"+1 {names}",
        "spread": f"A point each on {names}" + (f", and the Trait {trait}" if trait else ""),
        "lower": f"−1 {names}, for 5 Skill points",
        "trait": f"The Trait {trait}",
    }[kind]


@dataclass(frozen=True)
class Word(Identified):
    """One Word's bargain. A `spread` with a `trait` is paid with that negative Trait."""

    kind: WordKind
    foundation: Foundation | None = None
    second: Foundation | None = None
    trait: Name | None = None
    # For a `spread`: those of its two Foundations that the player had raised before spending it.
    already_bought: Annotated[tuple[Foundation, ...], at_most(2)] = ()

    public = ("uid", "kind", "foundation", "second", "trait", "already_bought")

    def validate(self) -> None:
        if self.kind == "trait" and not self.trait:
            raise InvalidError(sentence("word_needs_trait", "name the Trait"))
        if self.kind != "trait" and not self.foundation:
            raise InvalidError(sentence("word_needs_foundation", "name the Foundation"))
        if self.kind == "spread" and self.second in (None, self.foundation):
            raise InvalidError(word_needs_two_foundations())
        if self.kind in ("raise", "lower"):
            self.fill(trait=None)

    @property
    def spread_over(self) -> tuple[Foundation, ...]:
        names = (self.foundation, self.second) if self.kind == "spread" else ()
        return tuple(name for name in names if name)

    @property
    def raised(self) -> set[Foundation]:
        """The Foundations that owe their first step to this Word."""
        return set(self.spread_over) - set(self.already_bought)

    @property
    def skill_points(self) -> int:
        return -price(self.kind, has_trait=bool(self.trait))

    @property
    def in_words(self) -> str:
        names = self.spread_over or tuple(filter(None, [self.foundation]))
        return bargain(self.kind, names, self.trait)


@phrase
def mark_needs(part: str) -> str:
    return f"name the {'Harm track' if part == 'track' else part.title()}"


def _mark_text(kind: str, subject: str, amount: int) -> str:
    text = {
        "skill_points": count(amount, "Skill point"),
        "foundation": f"{subject.title()} {signed(amount)}",
        "trait": f"The Trait {subject}",
        "harm": f"{amount} Harm on {subject.title()}",
    }[kind]
    return sentence("mark", text, kind=kind, subject=subject, amount=amount)


@dataclass(frozen=True)
class Claim(Identified):
    """An accepted claim, with the Storyteller's mark for it."""

    mark: MarkKind
    # These are Skill points or points of Harm, depending on the mark.
    points: Annotated[int, between(1, 20)] = 1
    foundation: Foundation | None = None
    shift: Literal[-1, 1] = 1
    trait: Name | None = None
    track: Track | None = None
    said: Line = ""
    # A claim that was accepted at a table has its speaker's key and name.
    speaker: Name | None = None
    speaker_name: Name | None = None

    public = (
        "uid", "mark", "points", "foundation", "shift", "trait", "track", "said", "speaker",
        "speaker_name",
    )  # fmt: skip

    def validate(self) -> None:
        needed = {"foundation": "foundation", "trait": "trait", "harm": "track"}.get(self.mark)
        if needed and not getattr(self, needed):
            raise InvalidError(mark_needs(needed))
        unused = {"foundation", "trait", "track"} - {needed}
        self.fill(**dict.fromkeys(unused), said=self.said.strip())

    @property
    def in_words(self) -> str:
        subject = self.foundation or self.trait or self.track or ""
        return _mark_text(self.mark, subject, self.shift if self.foundation else self.points)


@predicate
def not_a_listed_skill() -> str:
    return "is not a listed Skill"


@phrase
def foundation_out_of_range(foundation: str) -> str:
    return f"{foundation.title()} must stay from 0 to 4"


@predicate
def fewer_than_spent(spent: int) -> str:
    return f"cannot be fewer than the {spent} already spent"


@phrase
def too_much_starting_harm(track: str, most: int) -> str:
    return f"starting Harm on {track.title()} stops at {most}"


_LABELS = {
    "birth_omen": "Birth Omen",
    "guiding_hand": "Guiding Hand",
    "words_earned": "Words earned",
}


@dataclass(frozen=True)
class Draft(Checked):
    birth_omen: Face | None = None
    guiding_hand: Face | None = None
    foundations: Mapping[Foundation, Bought] = field(default_factory=dict)
    skills: Annotated[Mapping[Name, Rating], at_most(100)] = field(default_factory=dict)
    words: Annotated[tuple[Word, ...], at_most(MAX_WORDS)] = ()
    echoes: Annotated[tuple[Echo, ...], at_most(MAX_ECHOES)] = ()
    name: Name | None = None
    concept: Concept = ""
    tie: Line = ""
    claims: Annotated[tuple[Claim, ...], at_most(50)] = ()
    # None until they are counted, and until then any number may be spent.
    words_earned: WordCount | None = None
    # The axis of the Diagram that they enter.
    axis: Name | None = None
    traits: FewNames = ()
    items: FewNames = ()

    public = (
        "birth_omen", "guiding_hand", "foundations", "skills", "words", "echoes", "name", "claims",
        "words_earned", "axis", "traits", "items",
    )  # fmt: skip
    field_labels = _LABELS
    # The tie is written in private, as a part of the concept.
    player_only = ("concept", "tie")
    counters = ("words_earned",)

    def validate(self) -> None:
        self.fill(foundations={name: self.foundations.get(name, 1) for name in FOUNDATIONS})
        self.fill(concept=self.concept.strip(), tie=self.tie.strip())
        for name in self.skills.keys() - RULING_FOUNDATION.keys():
            raise InvalidError(not_a_listed_skill(), f"skills.{name}")
        for name in FOUNDATIONS:
            if not 0 <= self.rating(name) <= 4:
                raise InvalidError(foundation_out_of_range(name))
        for track, points in self.harm.items():
            if points > MAX_STARTING_HARM:
                raise InvalidError(too_much_starting_harm(track, MAX_STARTING_HARM))
        if self.words_left < 0:
            raise InvalidError(fewer_than_spent(len(self.words)), "words_earned")

    def rating(self, name: Foundation) -> int:
        kinds = [word.kind for word in self.words if word.foundation == name]
        shifts = sum(claim.shift for claim in self.claims if claim.foundation == name)
        return self.foundations[name] + kinds.count("raise") - kinds.count("lower") + shifts

    def earmarked(self, name: Foundation) -> int:
        """Points that Words put on this Foundation, and that nothing else can use."""
        return sum(name in word.spread_over for word in self.words)

    def has_claim_by(self, speaker: str) -> bool:
        return any(claim.speaker == speaker for claim in self.claims)

    @property
    def _spent_on_foundations(self) -> int:
        spent = 0
        for name, rating in self.foundations.items():
            cost = FOUNDATION_COST[rating]
            # A Word does not pay for a step that was bought before it. That would free a point
            # for any other Foundation.
            was_bought = any(name in word.already_bought for word in self.words)
            own = min(cost, FOUNDATION_COST[2]) if was_bought else 0
            spent += max(own, cost - self.earmarked(name))
        return spent

    @property
    def _spent_on_skills(self) -> int:
        return sum(SKILL_COST[rating] for rating in self.skills.values())

    @property
    def omen_points(self) -> int:
        return ((self.birth_omen or 0) + 1) // 2

    @property
    def foundation_points(self) -> int:
        return FOUNDATION_POINTS + self.omen_points - self._spent_on_foundations

    @property
    def skill_points(self) -> int:
        marked = sum(claim.points for claim in self.claims if claim.mark == "skill_points")
        bargained = sum(word.skill_points for word in self.words)
        return SKILL_POINTS + (self.guiding_hand or 0) + marked + bargained - self._spent_on_skills

    @property
    def words_left(self) -> int:
        return 0 if self.words_earned is None else self.words_earned - len(self.words)

    @property
    def can_spend_word(self) -> bool:
        return self.words_earned is None or self.words_left > 0

    @property
    def harm(self) -> dict[Track, int]:
        found: dict[Track, int] = {}
        for claim in self.claims:
            if claim.track:
                found[claim.track] = found.get(claim.track, 0) + claim.points
        return found

    @property
    def step(self) -> Step:
        """Where to carry on: the first thing left to do, from the furthest step that was begun."""
        # The table can make its claims before this player has finished the private steps.
        has_claims = bool(self.guiding_hand and (self.claims or self.words_earned))
        has_belongings = bool(self.axis or self.traits or self.items)
        # For each step, whether it is begun and whether it is done.
        states: dict[Step, tuple[object, object]] = {
            "concept": (True, self.concept),
            "foundations": (
                self._spent_on_foundations,
                self._spent_on_foundations >= FOUNDATION_POINTS,
            ),
            "skills": (self.skills, self._spent_on_skills >= SKILL_POINTS),
            "birth_omen": (self.birth_omen, self.birth_omen and not self.foundation_points),
            "guiding_hand": (self.guiding_hand, self.guiding_hand and not self.skill_points),
            "claims": (has_claims, has_claims),
            "wanting": (self.words, not self.words_left),
            "echoes": (self.echoes, self.echoes),
            "belongings": (has_belongings, has_belongings),
            "finish": (False, False),
        }
        furthest = max(index for index, step in enumerate(STEPS) if states[step][0])
        for index, step in enumerate(STEPS):
            is_skipped = step in _REQUIRED_STEPS and not getattr(self, step)
            _, is_done = states[step]
            if is_skipped or (index >= furthest and not is_done):
                return step
        return "finish"

    @property
    def missing(self) -> list[str]:
        """What must still be done before the character can be played."""
        steps = {
            sentence("to_roll_birth_omen", "roll the Birth Omen"): self.birth_omen,
            sentence("to_roll_guiding_hand", "roll the Guiding Hand"): self.guiding_hand,
            sentence("to_declare_echo", "declare an Echo"): self.echoes,
        }
        return [step for step, done in steps.items() if not done]

    @property
    def sheet(self) -> Sheet:
        won = [each.trait for each in self.claims] + [each.trait for each in self.words]
        return Sheet(
            foundations={name: self.rating(name) for name in FOUNDATIONS},
            skills={name: Skill(rating) for name, rating in self.skills.items()},
            echoes=self.echoes,
            harm=self.harm,
            traits=distinct(filter(None, [*won, *self.traits])),
            items=self.items,
        )
