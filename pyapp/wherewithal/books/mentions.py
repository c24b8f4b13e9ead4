"""The creatures that a passage names, such as "1d4 pruners", wherever their stat blocks stand."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wherewithal.books.findings import Creature
from wherewithal.books.inline_dice import find_dice
from wherewithal.books.outline import Outline, plain_title
from wherewithal.books.reader import game_modules
from wherewithal.engine.catalogue import TITLES
from wherewithal.text.words import capitalised

# At most this many characters from elsewhere in the book are parsed for one passage.
_MOST_LOOKED_UP = 15_000
_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split(), 1)}
_NUMBERS |= {"a dozen": 12, "half a dozen": 6, "half-dozen": 6}
# A rolled row has its total in brackets: "1d4 (3) pruners".
_NUMBER_AT_END = re.compile(
    rf"(?i)(?:\((\d{{1,2}})\)|(?<![\w.,–-])(\d{{1,2}})(?: ?[x×])?"
    rf"|(?<![\w-])({'|'.join(_NUMBERS)}))$"
)
_RANGE_AT_END = re.compile(r"(?<![\w.,–-])(\d{1,2})(?: ?[–-] ?| to )(\d{1,2})$")
_SOME_OF = re.compile(r"(?i) of(?: the| these| those)?(?: \w+)?$")
# What follows is not there to be fought.
_DEAD = re.compile(
    r"(?i)\b(?:dead|slain|(?:remains|corpses?|bod(?:y|ies)|bones|statues?) of(?: [\w-]+){0,3})$"
)
_NUMBER_AFTER = re.compile(r" ?(?:\((\d{1,2})\)|[x×] ?(\d{1,2})\b)")
_END_OF_NAME = re.compile(r"[:(,|–—\d]")
_PLURALS = (("man", "men"), ("y", "ies"), ("fe", "ves"), ("f", "ves"), ("s", ""))
_SINGULARS = (
    (r"men$", "man"),
    (r"(?<=[lr])ves$", "f"),
    (r"(?<=[^b])ies$", "y"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(?<![su])s$", ""),
)


class Mention(NamedTuple):
    creature: Creature
    # A number or dice. It is blank where the passage does not say.
    number: str


def _key(name: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", " ".join(name.lower().split()))


def _forms(key: str) -> list[str]:
    """A name in the singular and the plural."""
    odd = [key.removesuffix(one) + many for one, many in _PLURALS if key.endswith(one)]
    return [f"{key}es", f"{key}s", key, *odd]


def _count_before(text: str) -> str:
    """In "one of the three", it is one. A range becomes the dice that cover it evenly."""
    if (some := _SOME_OF.search(text)) and (count := _count_before(text[: some.start()])):
        return count
    if (span := _RANGE_AT_END.search(text)) and (low := int(span[1])) < (high := int(span[2])):
        return f"d{high - low + 1}{low - 1:+}".removesuffix("+0")
    if found := _NUMBER_AT_END.search(text):
        number = found[1] or found[2] or _NUMBERS[found[3].lower()]
        rolls = [each for each in find_dice(text) if each.end == len(text)]
        return rolls[0].expression.text if rolls else str(number)
    return next((each.expression.text for each in find_dice(text) if each.end == len(text)), "")


def _singular(name: str) -> str:
    for many, one in _SINGULARS:
        if re.search(many, name):
            return re.sub(many, one, name)
    return name


def counted_name(text: str) -> tuple[str, str]:
    """One creature's name, and how many there are: "Two clerks" gives "Clerk" and "2"."""
    first, _, rest = text.partition(" ")
    if rest and (count := _count_before(first)):
        name = rest.removeprefix("× ").removeprefix("x ")
    elif after := re.search(rf"(?:{_NUMBER_AFTER.pattern})$", text):
        name, count = text[: after.start()], after[1] or after[2]
    else:
        return text, ""
    # "One Eye" is a name.
    if count == "1" and first.lower() == "one" and name[:1].isupper():
        return text, ""
    return capitalised(name if count == "1" else _singular(name)), count


def count_in(text: str, name: str) -> str | None:
    """How many of them the text first speaks of. It is None if it does not name them at all."""
    lowered, forms = text.lower(), _forms(_key(name))
    if len(lowered) != len(text):
        text = lowered
    # "The king's crown" does not put the king here.
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w|['’]s\b)"
    count = None
    for found in re.finditer(pattern, lowered):
        before = text[max(0, found.start() - 40) : found.start()].rpartition("\n")[2].rstrip()
        if _DEAD.search(before):
            continue
        # One word may stand between, as in "three hungry wolves".
        further, _, word = before.rpartition(" ")
        is_adjective = word.isalpha() and len(word) > 3 and not word.endswith("s")
        after = _NUMBER_AFTER.match(lowered, found.end())
        count = _count_before(before) or (after[1] or after[2] if after else "")
        if not count and is_adjective and found[0].endswith(("s", "men")):
            count = _count_before(further)
        if count and count != "0":
            return count
        count = ""
    return count


@lru_cache(maxsize=3)
def _likely_names(outline: Outline) -> dict[str, list[int]]:
    """What stands before each stat block, with its part. Only parsing tells if it is a name."""
    text, names = outline.text, dict[str, list[int]]()
    for module in game_modules(TITLES).values():
        for found in module.STAT_BLOCK_SIGN.finditer(text):
            index = outline.part_at_offset(found.start())
            part = outline.parts[index]
            lines = text[max(part.start, found.start() - 200) : found.start()].split("\n")
            nearest = [line for line in lines if line.strip()][-2:]
            parent = outline.parts[part.parent].title if part.parent is not None else ""
            for each in (part.title, parent, *map(plain_title, nearest)):
                key = _key(_END_OF_NAME.split(each.lstrip("#>|-+. 0123456789"))[0].strip(" .-"))
                if 2 < len(key) < 50 and index not in names.setdefault(key, [])[-1:]:
                    names[key].append(index)
    return names


@lru_cache(maxsize=3)
def game_of_book(outline: Outline) -> str | None:
    """The game whose stat blocks it seems to have."""
    modules = game_modules(TITLES).items()
    return next((game for game, each in modules if each.STAT_BLOCK_SIGN.search(outline.text)), None)


@lru_cache(maxsize=64)
def _creatures_in(outline: Outline, index: int) -> tuple[Creature, ...]:
    excerpt = outline.read(index, outline.family_end(index))
    return tuple(each for each in excerpt.book.creatures if excerpt.parts[each.section] == index)


def mentions(outline: Outline, index: int, text: str) -> Iterator[Mention]:
    """For `text` in the part at `index`. Of two creatures with one name, the nearer is meant."""
    lowered, looked_up = text.lower(), dict[int, int]()
    named = []
    for key, places in _likely_names(outline).items():
        # The last letters may differ in the plural.
        if (at := lowered.find(key[: max(3, len(key) - 2)])) >= 0:
            named.append((at, key, places))
    keys = [key for _, key, _ in named]
    for _, key, places in sorted(named):
        # "Blood Olms" does not also speak of plain Olms.
        longer = [each for each in keys if each.endswith(f" {key}") or each.startswith(f"{key} ")]
        forms = "|".join(re.escape(form) for each in longer for form in _forms(each))
        own = re.sub(f"(?i){forms}", "", text) if longer else text
        if (count := count_in(own, key)) is None:
            continue
        place = min(places, key=lambda each: abs(each - index))
        looked_up[place] = outline.size(place, outline.family_end(place))
        if sum(looked_up.values()) > _MOST_LOOKED_UP and len(looked_up) > 1:
            return
        for creature in _creatures_in(outline, place):
            if creature.sheet and _key(creature.name or "") == key:
                yield Mention(creature, count)
                break
