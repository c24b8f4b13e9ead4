"""A list of gear: `Stun baton (d6), vac suit (1 Armor, bulky), flares (3 uses), 30 credits`."""

import re
from typing import Any, NamedTuple, get_args

from wherewithal.dice import RefusedError
from wherewithal.games.meteor.gear.slots import DamageDie, Item, Items
from wherewithal.games.meteor.labels import dice_text
from wherewithal.games.meteor.readers import attacks
from wherewithal.games.meteor.readers import wording as say
from wherewithal.games.meteor.readers.plain import BULLET, HEADING, depth, plain, split, unmarked
from wherewithal.schema import InvalidError

MAX_ITEMS = 100
_TITLE = re.compile(r"(?i)(?:starting )?(?:gear|equipment|inventory|items|loot)\s*(?::\s*|$)")
_SUM = r"([0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,12})"
_COIN = r"(?:money|credits?|creds?|cr|gp|gold(?: pieces?)?|coins?|[$€£¢₡])"
_MONEY = re.compile(rf"(?i){_SUM} ?{_COIN}|{_COIN}:? ?{_SUM}")
_COUNTED = {
    "armor": re.compile(r"(?i)\+?([0-9]{1,9}) ?armou?r|armou?r:? ?\+?([0-9]{1,9})"),
    "uses": re.compile(r"(?i)([0-9]{1,9}) ?(?:uses?|charges?)|(?:uses|charges):? ?([0-9]{1,9})"),
}
_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_LAST_AND = re.compile(r"(?i)(?<=[)\]]) (?:and|&) ")


class Gear(NamedTuple):
    items: Items
    money: int


def read(text: str) -> Gear:
    entries = [entry for line in _lines(plain(text)) for entry in _entries(line)]
    if len(entries) > MAX_ITEMS:
        raise RefusedError(say.too_much_gear(MAX_ITEMS))
    sums = [_MONEY.fullmatch(entry) for entry in entries]
    items = tuple(_item(entry) for entry, money in zip(entries, sums, strict=True) if not money)
    money = sum(int(re.sub("[,. ]", "", each[1] or each[2])) for each in sums if each)
    if not (items or money):
        raise RefusedError(say.no_gear())
    return Gear(items, money)


def _lines(text: str) -> list[str]:
    """With those joined that a narrow column has broken."""
    lines: list[str] = []
    is_open = is_in_a_name = False
    level = 0
    for line in text.split("\n"):
        is_marked = line.startswith((BULLET, HEADING))
        goes_on = is_open or line.startswith("(") or (is_in_a_name and line[:1].islower())
        if lines and goes_on and not is_marked:
            lines[-1] += f" {line}"
            level += depth(line)
        else:
            lines.append(unmarked(line))
            level = depth(line)
        is_open = level > 0
        is_in_a_name = line[-1:].isalpha() and "," in line and not is_marked
    return lines


def _entries(line: str) -> list[str]:
    title = _TITLE.match(line)
    parts = split(_LAST_AND.sub(", ", line[title.end() :] if title else line), ",;|\t•·")
    entries = (re.sub(r"(?i)^(?:and|&) ", "", part).rstrip(". ") for part in parts)
    return [entry for entry in entries if any(map(str.isalnum, entry))]


def _item(entry: str) -> Item:
    if depth(entry) > 0:
        raise RefusedError(say.bracket_left_open(entry))
    name, *rest = _BRACKETS.split(entry)
    if not name.strip():
        raise RefusedError(say.nameless_item(entry))
    found = attacks.traits(", ".join(part.strip(" :–—-") for part in rest))
    values: dict[str, Any] = {}
    notes = []
    if found.dice and found.dice[0] in get_args(DamageDie):
        values |= {"damage": found.dice[0], "paired": found.dice[1:] == found.dice[:1]}
    # An item rolls one die or a pair of it, so anything else is kept in words.
    if found.dice and not (values and (len(found.dice) == 1 or values["paired"])):
        notes.append(dice_text(found.dice))
    for other in found.others:
        counts = {key: n for key, form in _COUNTED.items() if (n := form.fullmatch(other))}
        if other.casefold() == "petty":
            values["petty"] = True
        elif counts and not counts.keys() & values.keys():
            values |= {key: int(number[1] or number[2]) for key, number in counts.items()}
        else:
            notes.append(other)
    try:
        return Item(
            name,
            bulky=found.bulky,
            blast=found.blast,
            ignores_armor=found.ignores_armor,
            notes=", ".join(notes),
            **values,
        )
    except InvalidError as error:
        raise RefusedError(say.bad_item(name, error.for_player())) from None
