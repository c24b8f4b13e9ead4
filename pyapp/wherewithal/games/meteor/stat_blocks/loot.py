"""Loot in the middle of a sentence: "The chest holds 3d6 x 10 gp and a silver dagger (d6)"."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wherewithal.books.inline_dice import find_dice
from wherewithal.books.text import clean
from wherewithal.games.meteor.gear.slots import Item
from wherewithal.games.meteor.sheet import MAX_MONEY
from wherewithal.games.meteor.stat_blocks import attacks, scores
from wherewithal.games.meteor.stat_blocks.items import Gear, amount_of, has_traits, is_money

_MOST_FINDS = 12
_MOST_WORDS_IN_A_NAME = 4
_LONGEST_SENTENCE = 600
# A sum, and the words that make it a price, stand within this many characters of its coin.
_LOOK_BACK = 60
_END_OF_SENTENCE = re.compile(r"(?<=[.!?])\s")
_BRACKETS = re.compile(r"\([^()]{1,200}\)")
_NUMBER = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,9}"
# "30 gold" is money, and "3 gold rings" is not. Other metals have no rate, so they are items.
_COIN = re.compile(
    r"(?i)(?<![^\W\d])(?:(?P<other>[scep]p|(?:silver|copper) (?:pieces|coins))|gp|cr|credits?|creds"
    r"|pips|(?:gold )?coins|gold pieces|gold(?! (?!and\b|in\b|each\b|for\b|to\b)[a-z]))\b"
)
# In a rolled row, the total follows its dice in brackets.
_NUMBER_AT_END = re.compile(rf"(?:(?<![\w.,–-])({_NUMBER})|\(({_NUMBER})\))$")
_ROLLED_DAMAGE = re.compile(r"(?<=\d) \(\d+\)(?= damage)")
_VALUE_BEFORE = re.compile(
    r"(?i)\b(?:worth|valued at|costs?|for|price(?: is| of|:)?|fetch(?:es)?|charges?|demands?"
    r"|owes?|(?:toll|fine|fee|debt) of)(?: (?:about|around|some|up to|at least))? ?$"
)
_WORTH = re.compile(rf"(?i),? worth (?:about |around )?(?:{_NUMBER}) ?(?:gp|gold|cr|credits)\b")
_SELLING = re.compile(r"(?i)\b(?:sells?|sold|for sale|buy|bought|costs?)\b")
_HAVING = re.compile(
    r"(?i)\b(?:holds?|holding|contains?|containing|carr(?:y|ies|ying)|wields?|wears?|finds?|found"
    r"|takes?|gives?|gets?|receives?|start with|inside|lies|hides?|hidden|loot|treasure|reward)\b"
)
_WEAPON = re.compile(
    r"(?i)(?:sword|axe|knife|knives|dagger|spear|bow|mace|hammer|club|staff|sling|gun|pistol|rifle"
    r"|baton|shovel|spade|crowbar|machete|halberd|flail|whip)s?$"
)
_NO_THING = re.compile(
    r"(?i)\b(?:bite|claws?|fangs?|jaws|talons|tail|attacks?|damage|traps?|table|roll)$"
)
_ARTICLE = re.compile(r"(?i)an?|one")
# A name reaches back to one of these words, or to a verb of having.
_BEFORE_A_NAME = re.compile(
    r"(?i)an?|one|the|some|single|his|her|its|their|your|and|or|with|in|on|at|as|by|to|from|for"
    r"|is|are|has|have|sells?"
)
# A random table with such a heading has an item in each row.
_THINGS = re.compile(
    r"(?i)(?:random |magic )?(?:item|loot|treasure|trinket|relic|gear|weapon|tool)s?(?: \(\w+\))?"
    r"|you find"
)


class Find(NamedTuple):
    """One item, or one sum of money."""

    items: tuple[Item, ...] = ()
    money: int = 0
    dice: str = ""


def find_loot(text: str, headings: Sequence[str] = ()) -> list[Find]:
    """In the order of the text. `headings` are given for the rolled row of a random table."""
    finds = list(islice(_in_text(text), _MOST_FINDS))
    is_thing = any(map(_THINGS.fullmatch, headings))
    if is_thing and (not finds or " · " in text):
        finds = _whole_row(text) or finds
    return list(dict.fromkeys(finds))


def _in_text(text: str) -> Iterator[Find]:
    for line in text.split("\n"):
        for sentence in _END_OF_SENTENCE.split(clean(line)):
            if len(sentence) > _LONGEST_SENTENCE:
                continue
            found = sorted(_in_sentence(sentence), key=lambda each: each[0])
            # The brackets in a stat block are attacks.
            if found and not scores.is_any_in(sentence):
                yield from (find for _, find in found)


def _whole_row(text: str) -> list[Find]:
    entry = _ROLLED_DAMAGE.sub("", " ".join(text.split())).replace(" · ", ": ", 1)
    if re.match(r"(?i)nothing|none|empty|no |roll |re-?roll", entry):
        return []
    return [find for _, find in _item(0, entry)]


def _item(start: int, entry: str) -> Iterator[tuple[int, Find]]:
    gear = Gear()
    gear.add(0, entry[:1].upper() + entry[1:])
    if gear.items:
        yield start, Find(gear.items)


def _in_sentence(sentence: str) -> Iterator[tuple[int, Find]]:
    """Each find with its place. What is read as an item is blanked, so its value is no money."""
    rest = sentence
    for brackets in _BRACKETS.finditer(sentence):
        name, has_article = _name_before(sentence[: brackets.start()])
        details = brackets[0][1:-1]
        is_value = amount_of(details) is not None
        if not name or (is_value and not has_article) or not _is_gear(sentence, name, details):
            continue
        if is_value and not _SELLING.search(sentence):
            details = f"worth {details}"
        elif worth := _WORTH.match(sentence, brackets.end()):
            details += f", {worth[0].strip(', ')}"
        yield from _item(brackets.start(), f"{name} ({details})")
        rest = rest[: brackets.start()] + "~" * len(brackets[0]) + rest[brackets.end() :]
    for worth in _WORTH.finditer(rest):
        name, _ = _name_before(rest[: worth.start()])
        if name:
            yield from _item(worth.start(), f"{name} ({worth[0].strip(', ')})")
    yield from _money(rest)


def _name_before(text: str) -> tuple[str, bool]:
    """The words that end the text, and whether "a" stands before them."""
    words = re.split(r"[,;:.()~·—–“”\"]", text[-200:])[-1].split()
    start = len(words)
    while start and not _BEFORE_A_NAME.fullmatch(words[start - 1]):
        if _HAVING.fullmatch(words[start - 1]):
            break
        start -= 1
    name = words[start:]
    is_long = len(name) - name.count("of") > _MOST_WORDS_IN_A_NAME
    if is_long or not any(map(str.isalpha, "".join(name))):
        return "", False
    return " ".join(name), bool(start and _ARTICLE.fullmatch(words[start - 1]))


def _is_gear(sentence: str, name: str, details: str) -> bool:
    """A die alone may be a trap's or an attack's, so the sentence must say more."""
    if _NO_THING.search(name) or not has_traits(f"{name} ({details})"):
        return False
    found = attacks.traits(details)
    if not found.dice:
        return True
    if any(scores.WORD.match(other) for other in found.others):
        return False
    has_more = found.bulky or has_traits(f"{name} ({', '.join(found.others)})")
    return has_more or bool(_WEAPON.search(name) or _HAVING.search(sentence))


def _money(sentence: str) -> Iterator[tuple[int, Find]]:
    for coin in islice(_COIN.finditer(sentence), _MOST_FINDS):
        before = sentence[max(0, coin.start() - _LOOK_BACK) : coin.start()].rstrip()
        roll = next((each for each in find_dice(before) if each.end == len(before)), None)
        number = _NUMBER_AT_END.search(before)
        if roll:
            start, written = roll.start, before[roll.start :]
        elif number:
            start, written = number.start(), number[1] or number[2]
        else:
            continue
        if _VALUE_BEFORE.search(before[:start]) or not is_money(f"{written} gp"):
            continue
        if coin["other"]:
            yield from _item(coin.start(), f"{written} {coin[0]} (petty)")
        elif roll:
            yield coin.start(), Find(dice=roll.expression.text)
        elif 0 < (amount := int(written.replace(",", ""))) <= MAX_MONEY:
            yield coin.start(), Find(money=amount)
