"""A Kodranni character's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from wherewithal.games.core import Amount, Identified, NothingToDoError, name_key
from wherewithal.games.kodranni.lists import (
    FOUNDATIONS,
    RULING_FOUNDATION,
    TRACKS,
    Foundation,
    Track,
    spelled,
)
from wherewithal.schema import AUTO, Checked, InvalidError, Name, at_most, between
from wherewithal.text.problems import above_maximum
from wherewithal.text.words import phrase, predicate, sentence

TOP_RATING = 3
TOP_HARM = 3
# How many of a player's rolls can wait for an answer at once.
KEPT_ROLLS = 4
Marks = Annotated[int, between(0, 99)]
Rating = Annotated[int, between(0, TOP_RATING)]
Weight = Annotated[int, between(1, 3)]
Armour = Literal["none", "light", "heavy"]
Names = Annotated[tuple[Name, ...], at_most(200)]


@dataclass(frozen=True)
class Skill(Checked):
    rating: Rating = 0
    practice: Amount = 0
    # The ruling Foundation, for a Skill that is not on the game's list.
    foundation: Foundation | None = None

    public = ("rating", "practice", "foundation")
    counters = ("practice",)

    def validate(self) -> None:
        if self.rating == TOP_RATING:
            self.fill(practice=0)


@dataclass(frozen=True)
class Echo(Identified):
    title: Name
    weight: Weight = 1

    public = ("uid", "title", "weight")

    @property
    def key(self) -> str:
        """How a command refers to it: by id in the app, and by title in a script."""
        return self.uid or self.title


@dataclass(frozen=True)
class Opponent(Checked):
    """What the Storyteller keeps for someone with no ratings: a usual pool, and Harm taken."""

    dice: Annotated[int, between(1, 20)] = 3
    tier: Annotated[int, between(2, 20)] = 8
    harm: Amount = 0

    # These can be public, because the campaign hides an opponent's whole sheet from the players.
    public = ("dice", "tier", "harm")
    counters = ("harm",)


@dataclass(frozen=True)
class SentRoll(Identified):
    """A roll made on a player's own device, with all that its opponent's answer needs."""

    # It counts the character's rolls, which tells one that was undone from one that is too old.
    number: Amount
    pool: Marks
    marks: Marks
    omen: Annotated[int, between(1, 20)]
    exerted: bool = False
    skill: Name | None = None
    # The Skill as it was before the roll.
    rating: Rating = 0
    practice: Amount = 0
    # What a Myth adds to its Practice, and whether that Myth gives quick study.
    bonus: Annotated[int, between(-99, 99)] = 0
    quick: bool = False
    # The opponent's Marks, and whether the table rolled them.
    against: Marks | None = None
    answered: bool = False
    # Whether it counts for the Tide.
    linked: bool = False

    public = (
        "uid", "number", "pool", "marks", "omen", "exerted", "skill", "rating", "practice", "bonus",
        "quick", "against", "answered", "linked",
    )  # fmt: skip

    @property
    def margin(self) -> int | None:
        return None if self.against is None else self.marks - self.against

    @property
    def harm(self) -> int:
        return harm_at_stake(self.pool, self.marks, self.margin)


def harm_at_stake(size: int, marks: int, margin: int | None) -> int:
    """What a roll of `size` dice lost by. It applies only if the Storyteller calls for Harm."""
    failures = size - marks
    return max(0, failures - marks if margin is None else -margin)


@predicate
def needs_ruling_foundation() -> str:
    return "is not a listed Skill, so it must name its ruling foundation"


@phrase
def no_such_skill(name: str) -> str:
    return f"“{name}” is not a listed Skill, and is not on the sheet."


SHEET_LABELS = {
    "food_days": "Days of food",
    "water_days": "Days of water",
    "donned": "Armour donned",
}


@dataclass(frozen=True)
class Sheet(Checked):
    foundations: Mapping[Foundation, Annotated[int, between(0, 4)]] = field(default_factory=dict)
    skills: Annotated[Mapping[Name, Skill], at_most(200)] = field(default_factory=dict)
    exertion: Amount = AUTO
    echoes: Annotated[tuple[Echo, ...], at_most(50)] = ()
    harm: Mapping[Track, Annotated[int, between(0, TOP_HARM)]] = field(default_factory=dict)
    dying: bool = False
    dead: bool = False
    food_days: Amount | None = None
    water_days: Amount | None = None
    armour: Armour = "none"
    donned: bool = False
    traits: Names = ()
    items: Names = ()
    opponent: Opponent | None = None
    # The newest comes last. Only a device whose table is on another one adds to them.
    sent_rolls: Annotated[tuple[SentRoll, ...], at_most(KEPT_ROLLS)] = ()

    public = (
        "foundations", "skills", "exertion", "echoes", "harm", "dying", "dead", "food_days",
        "water_days", "armour", "donned", "traits", "items", "opponent", "sent_rolls",
    )  # fmt: skip
    omitted_by_default = ("sent_rolls",)
    counters = ("exertion", "harm", "food_days", "water_days")
    derived = ("exertion_max", "echo_capacity")
    field_labels = SHEET_LABELS

    def validate(self) -> None:
        skills = {spelled(name): skill for name, skill in self.skills.items()}
        if len(set(map(name_key, skills))) < len(self.skills):
            raise InvalidError(sentence("skill_listed_twice", "a Skill is listed twice"), "skills")
        for name, skill in skills.items():
            if not skill.foundation and name not in RULING_FOUNDATION:
                problem = needs_ruling_foundation()
                raise InvalidError(problem, f"skills.{name}")
        self.fill(
            foundations={name: self.foundations.get(name, 2) for name in FOUNDATIONS},
            harm={track: self.harm.get(track, 0) for track in TRACKS},
            skills=skills,
        )
        if self.exertion is AUTO:
            self.fill(exertion=self.exertion_max)
        elif self.exertion > self.exertion_max:
            problem = above_maximum(self.exertion, self.exertion_max)
            raise InvalidError(problem, "exertion")

    def unharmed(self) -> "Sheet":
        opponent = replace(self.opponent, harm=0) if self.opponent else None
        return replace(self, opponent=opponent, harm={}, dying=False, dead=False)

    @property
    def exertion_max(self) -> int:
        rated = self.foundations
        return rated["resolve"] + rated["constitution"] + rated["charisma"]

    @property
    def echo_capacity(self) -> int:
        rated = self.foundations
        return max(rated["strength"], rated["dexterity"]) + rated["intellect"] + rated["authority"]

    @property
    def echo_weight(self) -> int:
        return sum(echo.weight for echo in self.echoes)

    @property
    def is_lacking(self) -> bool:
        """Whether they have run out of food or of water."""
        return 0 in (self.food_days, self.water_days)

    def skill(self, wanted: str) -> tuple[str, Skill]:
        """A Skill's proper name and state. A listed one that is not on the sheet is at 0."""
        if wanted in self.skills:
            return wanted, self.skills[wanted]
        for name, skill in self.skills.items():
            if name_key(name) == name_key(wanted):
                return name, skill
        if spelled(wanted) not in RULING_FOUNDATION:
            raise NothingToDoError(no_such_skill(wanted))
        return spelled(wanted), Skill()

    def ruling_foundation(self, skill: str) -> Foundation:
        name, state = self.skill(skill)
        return state.foundation or RULING_FOUNDATION[name]

    def echo(self, title: str) -> Echo:
        """The Echo with this id or title."""
        for echo in self.echoes:
            if echo.uid == title:
                return echo
        for echo in self.echoes:
            if name_key(echo.title) == name_key(title):
                return echo
        raise NothingToDoError(
            sentence("no_such_echo", f"No Echo called “{title}” is carried.", title=title)
        )
