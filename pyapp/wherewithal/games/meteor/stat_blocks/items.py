"""One entry of a list of gear: `vac suit (1 Armor, bulky)`, `Iron axe: d10` or `3d6 credits`."""

import re
from dataclasses import dataclass, field
from typing import Any, get_args

from wherewithal.books.findings import Remark
from wherewithal.books.inline_dice import find_dice
from wherewithal.books.text import clipped, open_brackets, split
from wherewithal.dice import RefusedError, tree
from wherewithal.games.meteor.gear.slots import DamageDie, Item
from wherewithal.games.meteor.stat_blocks import attacks
from wherewithal.schema import InvalidError
from wherewithal.text.words import sentence

_AMOUNT = r"([0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,12})"
_COIN = r"(?:money|credits?|creds?|cr|gp|gold(?: pieces?| coins?)?|coins?|pips?|p|[$€£¢₡])"
MONEY = re.compile(rf"(?i){_AMOUNT} ?{_COIN}|{_COIN}:? ?{_AMOUNT}")
_PRICE_AT_END = re.compile(rf"(?i)[\s:,.…–—-]+({_AMOUNT} ?{_COIN}|[$€£] ?{_AMOUNT})$")
# "A purse with 30 credits" is not for sale.
_CONTAINS = re.compile(r"(?i)\b(?:with|of|and|worth|holding)$")
_CHOICE = re.compile(r"(?i)(?<=\)) or [^()]{1,60}\(")
_COUNTED = {
    "armor": re.compile(r"(?i)\+?([0-9]{1,9}) ?armou?r|armou?r:? ?\+?([0-9]{1,9})"),
    "uses": re.compile(
        r"(?i)([0-9]{1,9}) ?(?:uses?|charges?)(?: left)?|(?:uses|charges):? ?([0-9]{1,9})"
    ),
}
_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_END_OF_NAME = re.compile(r"[(\[]|: | [–—-] ")
_LONGEST_ENTRY = 2_000
_LONGEST_NAME = 120
_LONGEST_NOTES = 500


@dataclass
class Gear:
    """What has been read of a list so far."""

    # Each item with its line.
    lines: list[tuple[int, Item]] = field(default_factory=list)
    money: int = 0
    dice: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(item for _, item in self.lines)

    @property
    def money_dice(self) -> str:
        return "+".join(self.dice)

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.money or self.dice)

    def add(self, line: int, entry: str, price: int | None = None) -> None:
        """An entry that cannot be used becomes a remark, and the rest of the list is still read."""
        entry = entry.strip().removesuffix(".") if not entry.endswith("etc.") else entry
        if price is None and (money := amount_of(entry)) is not None:
            self.money += money
        elif price is None and (dice := _money_dice(entry)):
            self.dice.append(dice)
        else:
            try:
                self.lines.append((line, self._item(line, entry, price)))
            except RefusedError as refusal:
                self.remarks.append(Remark(line, entry, refusal.args[0], is_problem=True))

    def _item(self, line: int, entry: str, price: int | None) -> Item:
        if open_brackets(entry) > 0:
            text = f"“{clipped(entry)}” opens a bracket and does not close it."
            raise RefusedError(sentence("bracket_left_open", text, entry=entry))
        described = entry[:_LONGEST_ENTRY]
        if choice := _CHOICE.search(described):
            self.remarks.append(
                Remark(line, entry, "This is a choice, and its first item is taken.")
            )
            described = described[: choice.start()]
        priced = _PRICE_AT_END.search(described, max(0, len(described) - 60))
        if price is None and priced and not _CONTAINS.search(described[: priced.start()]):
            price, described = amount_of(priced[1]), described[: priced.start()]
        name, details = _name_and_details(described)
        if not name:
            text = f"“{clipped(entry)}” needs a name before its brackets."
            raise RefusedError(sentence("nameless_item", text, entry=entry))
        values = {"price": price, **_values(attacks.traits(details))}
        if len(values["notes"]) > _LONGEST_NOTES:
            values["notes"] = clipped(values["notes"], _LONGEST_NOTES)
            cut = f"Its notes are cut to {_LONGEST_NOTES} characters."
            self.remarks.append(Remark(line, entry, cut))
        try:
            return Item(name, **values)
        except InvalidError as error:
            text = f"“{clipped(name)}”: {error.for_player()}."
            refusal = sentence("bad_item", text, name=name, problem=error.for_player())
            raise RefusedError(refusal) from None


def amount_of(text: str) -> int | None:
    """The number in "1,200 credits"."""
    found = MONEY.fullmatch(text)
    return int(re.sub("[,. ]", "", found[1] or found[2])) if found else None


def _money_dice(entry: str) -> str:
    found = next(find_dice(entry), None)
    if not found or found.expression.formula.test:
        return ""
    rest = entry[: found.start] + entry[found.end :]
    is_money = re.fullmatch(rf"(?i) ?{_COIN}:? ?", rest)
    never_negative = tree.bounds(found.expression.formula.root)[0] >= 0
    return found.expression.text if is_money and never_negative else ""


def is_money(entry: str) -> bool:
    return amount_of(entry) is not None or bool(_money_dice(entry))


def has_traits(entry: str) -> bool:
    """Whether an entry has what only gear has: a die, Armor, uses, a size or a price."""
    name, details = _name_and_details(entry[:_LONGEST_ENTRY])
    values = _values(attacks.traits(details))
    return len(name.split()) <= 8 and any(value for key, value in values.items() if key != "notes")


def _name_and_details(entry: str) -> tuple[str, str]:
    end = _END_OF_NAME.search(entry)
    cut = end.start() if end else len(entry)
    # A name may be followed by its traits after a comma, or by a description after a full stop.
    for mark in re.finditer(r", |(?<=\w{4})\. ", entry[:cut]):
        following = split(entry[mark.end() :], ",.")[:1]
        if cut > _LONGEST_NAME or mark[0] != ", " or any(map(is_trait, following)):
            cut = mark.start()
            break
    parts = (part.strip(" :,.–—-") for part in _BRACKETS.split(entry[cut:]))
    return entry[:cut].strip(), ", ".join(_traits_first(part) for part in parts if part)


def _traits_first(description: str) -> str:
    """A trait may be a sentence of its own: "Glows in the dark. 3 uses. Bulky"."""
    sentences = description.split(". ")
    if not (traits := [each for each in sentences if is_trait(each)]):
        return description
    prose = ". ".join(each for each in sentences if each not in traits)
    return ", ".join(filter(None, [*traits, prose]))


def is_trait(text: str) -> bool:
    return not _values(attacks.traits(text))["notes"]


def _values(found: attacks.Traits) -> dict[str, Any]:
    values: dict[str, Any] = {}
    notes = []
    is_plain = not (found.summed or found.bonus)
    if is_plain and found.dice and found.dice[0] in get_args(DamageDie):
        values |= {"damage": found.dice[0], "paired": found.dice[1:] == found.dice[:1]}
    # An item rolls one die or a pair of it, so any other dice are kept in its notes.
    if found.dice and not (values and (len(found.dice) == 1 or values["paired"])):
        notes.append("+".join(f"d{sides}" for sides in found.dice) if is_plain else found.notation)
    for other in found.others:
        counts = {key: n for key, form in _COUNTED.items() if (n := form.fullmatch(other))}
        if other.casefold() == "petty":
            values["petty"] = True
        elif counts and not counts.keys() & values.keys():
            values |= {key: int(number[1] or number[2]) for key, number in counts.items()}
        elif "price" not in values and amount_of(other) is not None:
            values["price"] = amount_of(other)
        else:
            notes.append(other)
    flags = {"bulky": found.bulky, "blast": found.blast, "ignores_armor": found.ignores_armor}
    return values | flags | {"notes": ", ".join(notes)}
