"""A Foundation Myth, and what it does to a roll that is tagged with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from wherewithal.games.core import Identified, name_key
from wherewithal.games.kodranni.lists import TIERS, Tier, spelled
from wherewithal.schema import Checked, InvalidError, Line, Name, at_most, between
from wherewithal.text.words import count, listed, phrase, predicate, sentence, signed

Face = Annotated[int, between(1, 20)]
MOST_PRACTICE = 99
MOST_TIDE_STEPS = 20


@dataclass(frozen=True)
class SceneOmen(Checked):
    face: Face
    meaning: Name

    public = ("face", "meaning")


Omens = Annotated[tuple[SceneOmen, ...], at_most(20)]


def meaning_of(omens: Omens, face: int | None) -> str | None:
    return next((omen.meaning for omen in omens if omen.face == face), None)


@phrase
def omen_set(face: int, meaning: str | None) -> str:
    return f"Omen {face}: {meaning or 'no meaning'}"


@predicate
def face_listed_twice(face: int) -> str:
    return f"give face {face} two meanings"


def _tier_step_text(step: int) -> str:
    text = f"Dice one tier {'up' if step > 0 else 'down'}"
    return sentence("tier_step", text, step=step)


@phrase
def myth_practice(points: int, skills: Sequence[str]) -> str:
    return f"{signed(points)} Practice in {listed(skills or ['any Skill'])}"


def _quick_study_text(skills: Sequence[str]) -> str:
    text = f"Quick study in {listed(skills or ['any Skill'])}"
    return sentence("quick_study", text, skills=skills)


def _tide_steps_text(steps: int) -> str:
    text = f"{count(steps, 'step')} when a Tide starts"
    return sentence("tide_steps", text, steps=steps)


@phrase
def myth_trait(trait: str) -> str:
    return f"Everyone has the Trait {trait}"


@dataclass(frozen=True)
class Myth(Identified):
    title: Name
    free_exertion: bool = False
    forced_exertion: bool = False
    tier_step: Literal[-1, 0, 1] = 0
    practice: Annotated[int, between(-MOST_PRACTICE, MOST_PRACTICE)] = 0
    quick_study: bool = False
    # The Skills that `practice` and `quick_study` apply to. If it is empty, they apply to all.
    skills: Annotated[tuple[Name, ...], at_most(200)] = ()
    omens: Omens = ()
    tide_steps: Annotated[int, between(0, MOST_TIDE_STEPS)] = 0
    trait: Name | None = None
    tale: Line = ""

    public = (
        "uid", "title", "free_exertion", "forced_exertion", "tier_step", "practice", "quick_study",
        "skills", "omens", "tide_steps", "trait", "tale",
    )  # fmt: skip

    def validate(self) -> None:
        faces = [omen.face for omen in self.omens]
        if len(set(faces)) < len(faces):
            raise InvalidError(face_listed_twice(max(faces, key=faces.count)), "omens")
        self.fill(skills=tuple(dict.fromkeys(map(spelled, self.skills))))

    def stepped(self, tier: Tier) -> Tier:
        """The tier that is rolled when the player has chosen `tier`."""
        tiers = list(TIERS)
        return tiers[max(0, min(len(tiers) - 1, tiers.index(tier) + self.tier_step))]

    def meaning(self, face: int) -> str | None:
        return meaning_of(self.omens, face)

    def _covers(self, skill: str) -> bool:
        return not self.skills or name_key(skill) in map(name_key, self.skills)

    def practice_for(self, skill: str) -> int:
        return self.practice if self._covers(skill) else 0

    def quickens(self, skill: str) -> bool:
        return self.quick_study and self._covers(skill)

    @property
    def on_a_roll(self) -> list[str]:
        """What tagging a roll with it does, in words."""
        effects: list[str] = []
        if self.free_exertion:
            effects.append(sentence("free_exertion", "One free Exertion die"))
        if self.forced_exertion:
            effects.append(sentence("forced_exertion", "Drains 1 Exertion"))
        if self.tier_step:
            effects.append(_tier_step_text(self.tier_step))
        if self.practice:
            effects.append(myth_practice(self.practice, self.skills))
        if self.quick_study:
            effects.append(_quick_study_text(self.skills))
        return effects + [omen_set(omen.face, omen.meaning) for omen in self.omens]

    @property
    def effects(self) -> list[str]:
        """Everything that it does, in words."""
        effects = self.on_a_roll
        if self.tide_steps:
            effects.append(_tide_steps_text(self.tide_steps))
        if self.trait:
            effects.append(myth_trait(self.trait))
        return effects
