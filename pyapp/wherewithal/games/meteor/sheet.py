"""A Meteor character's sheet."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args

from wherewithal.games.core import Identified, name_key, sentence, settle_track
from wherewithal.games.meteor.gear.slots import MAX_ARMOR as MAX_ARMOR
from wherewithal.games.meteor.gear.slots import MAX_MONEY as MAX_MONEY
from wherewithal.games.meteor.gear.slots import MAX_PETTY, SLOTS, Armor, Item, assign_ids_and_zones
from wherewithal.games.meteor.labels import SHEET_LABELS, dice_text
from wherewithal.schema import AUTO, Checked, InvalidError, Line, Name, at_most, between, not_empty
from wherewithal.text.words import predicate

Ability = Literal["body", "resolve", "training"]
Response = Literal["fight", "flight", "freeze"]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
RESPONSES: tuple[Response, ...] = get_args(Response)
MAX_SCORE = 99
MAX_ATTACKS = 20
MAX_DICE = 20
MAX_SIDES = 100
# This keeps the exact odds of a strike quick to work out.
MAX_SUM = 200
UNNAMED_ATTACK = "Attack"
Score = Annotated[int, between(0, MAX_SCORE)]
Money = Annotated[int, between(0, MAX_MONEY)]


def _valid_notation(notation: str) -> str:
    if notation:
        from wherewithal.dice.notation import parse  # Few sheets have dice for money.

        parse(notation)
    return notation


@dataclass(frozen=True)
class Panic(Checked):
    response: Response
    rounds: Annotated[int, between(1, 99)]

    public = ("response", "rounds")
    counters = ("rounds",)


@dataclass(frozen=True)
class Attack(Identified):
    """An opponent's attack. `dice` holds the sides of each die.

    The highest face counts or, if it is `summed`, all of them. `bonus` is then added.
    """

    name: Name
    dice: Annotated[tuple[Annotated[int, between(2, MAX_SIDES)], ...], at_most(MAX_DICE), not_empty]
    blast: bool = False
    ignores_armor: bool = False
    summed: bool = False
    bonus: Annotated[int, between(-MAX_SCORE, MAX_SCORE)] = 0

    public = ("uid", "name", "dice", "blast", "ignores_armor", "summed", "bonus")
    omitted_by_default = ("uid", "summed", "bonus")

    def validate(self) -> None:
        if self.summed and sum(self.dice) > MAX_SUM:
            text = f"Dice that are added up can come to at most {MAX_SUM}."
            raise InvalidError(sentence("sum_too_large", text, limit=MAX_SUM), "dice")

    @property
    def notation(self) -> str:
        """As a stat block writes it: `d8+d8` keeps the higher die, and `2d6+1` is a sum."""
        if self.summed:
            text = "+".join(f"{self.dice.count(n)}d{n}" for n in dict.fromkeys(self.dice))
        else:
            text = dice_text(self.dice)
        return f"{text}{self.bonus:+}" if self.bonus else text

    @property
    def written(self) -> str:
        """The whole attack as a stat block writes it: `claws (d8+d8, blast)`."""
        details = [self.notation]
        if self.blast:
            details.append("blast")
        if self.ignores_armor:
            details.append("ignores Armor")
        return f"{self.name} ({', '.join(details)})"

    @property
    def throws(self) -> list[tuple[int, ...]]:
        """The groups of dice that each give one total. The highest total counts."""
        return [self.dice] if self.summed else [(sides,) for sides in self.dice]

    @property
    def most_damage(self) -> int:
        return self.total(max(map(sum, self.throws)))

    def total(self, faces: int) -> int:
        """The damage of one throw whose faces add up to this."""
        return max(0, faces + self.bonus)


@predicate
def responses_not_ranked() -> str:
    return "must list fight, flight and freeze, once each"


@dataclass(frozen=True)
class Sheet(Checked):
    body: Score = AUTO
    body_max: Score = AUTO
    resolve: Score = AUTO
    resolve_max: Score = AUTO
    training: Score = AUTO
    training_max: Score = AUTO
    hp: Score = AUTO
    hp_max: Score = AUTO
    armor: Armor = 0
    panic_order: Annotated[tuple[Response, ...], at_most(3)] = RESPONSES
    panic: Panic | None = None
    deprived: bool = False
    critical: bool = False
    dead: bool = False
    skills: Annotated[tuple[Name, ...], at_most(100)] = ()
    undefined_skills: Score = 0
    items: Annotated[tuple[Item, ...], at_most(SLOTS + MAX_PETTY)] = ()
    house_full_slots_drain_hp: bool = False
    house_deprived_night_clears_fatigue: bool = False
    opponent: bool = False
    attacks: Annotated[tuple[Attack, ...], at_most(MAX_ATTACKS)] = ()
    detachment: bool = False
    fled: bool = False
    money: Money = 0
    background: Annotated[str, at_most(120, "characters")] = ""
    # More money, which is rolled when the body is looted.
    money_dice: Annotated[str, _valid_notation] = ""
    trait: Line = ""

    omitted_by_default = ("money_dice", "trait")
    derived = ("hp_effective", "armor_effective", "slots_used", "fatigue")
    field_labels = SHEET_LABELS
    counters = (
        "body", "body_max", "resolve", "resolve_max", "training", "training_max", "hp", "hp_max",
        "undefined_skills", "money",
    )  # fmt: skip
    public = (
        *counters, "armor", "panic_order", "panic", "deprived", "critical", "dead", "skills",
        "items", "house_full_slots_drain_hp", "house_deprived_night_clears_fatigue", "opponent",
        "attacks", "detachment", "fled", "background", "money_dice", "trait",
    )  # fmt: skip

    def validate(self) -> None:
        for ability in ABILITIES:
            settle_track(self, ability, 10)
        settle_track(self, "hp", 3)
        if set(self.panic_order) != set(RESPONSES):
            raise InvalidError(responses_not_ranked(), "panic_order")
        self.fill(items=assign_ids_and_zones(self.items), dead=self.dead or self.body == 0)
        if self.is_full and self.house_full_slots_drain_hp:
            self.fill(hp=0)

    def score(self, track: Ability | Literal["hp"]) -> int:
        return int(getattr(self, track))

    def maximum(self, track: Ability | Literal["hp"]) -> int:
        return int(getattr(self, f"{track}_max"))

    def unharmed(self) -> "Sheet":
        tops: dict[str, Any] = {key: getattr(self, f"{key}_max") for key in (*ABILITIES, "hp")}
        return replace(self, **tops, critical=False, dead=False, fled=False, panic=None)

    def find_attack(self, wanted: int | str) -> Attack | None:
        """The attack with this `uid`, the first with this name, or one such as "#2" by place."""
        matches = [each for each in self.attacks if each.uid == wanted]
        if isinstance(wanted, str):
            matches += [each for each in self.attacks if name_key(each.name) == name_key(wanted)]
            matches += [each for n, each in enumerate(self.attacks, 1) if wanted == f"#{n}"]
        return matches[0] if matches else None

    @property
    def attacks_by_key(self) -> dict[str, Attack]:
        """The attacks by name. One whose name an earlier attack has is keyed like "#2"."""
        return {
            attack.name if self.find_attack(attack.name) is attack else f"#{place}": attack
            for place, attack in enumerate(self.attacks, 1)
        }

    @property
    def slots_used(self) -> int:
        return sum(item.size for item in self.items)

    @property
    def is_full(self) -> bool:
        return self.slots_used == SLOTS

    @property
    def hp_effective(self) -> int:
        return 0 if self.is_full else self.hp

    @property
    def armor_effective(self) -> int:
        return min(MAX_ARMOR, self.armor + sum(item.armor for item in self.items if item.protects))

    @property
    def is_routed(self) -> bool:
        return self.detachment and self.critical and not self.dead

    @property
    def is_casualty(self) -> bool:
        return self.dead or self.is_routed

    @property
    def can_fight(self) -> bool:
        return not (self.is_casualty or self.fled)

    @property
    def is_mindless(self) -> bool:
        return self.resolve_max == 0

    @property
    def fatigue(self) -> int:
        return sum(item.kind == "fatigue" for item in self.items)
