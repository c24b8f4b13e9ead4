"""Attacks as stat blocks and lists of gear write them: `claws (d8+d8, blast)` or `d6 nip`."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wherewithal.books.text import split
from wherewithal.games.meteor.sheet import MAX_ATTACKS, UNNAMED_ATTACK, Attack
from wherewithal.schema import InvalidError

LABEL = re.compile(r"(?i)(?:attacks?|weapons?) ?:")
_DIE = "[0-9]{0,2}d[0-9]{1,3}"
# Dice that are added, and a number after them. Any other arithmetic makes them no attack.
_DICE = re.compile(
    rf"(?i)(?<![\w+-])(?<!\+ )(?>(?P<dice>{_DIE}(?: ?\+ ?{_DIE})*)"
    r"(?: ?(?P<sign>[-+−–]) ?(?P<bonus>[0-9]{1,2})(?![0-9d]| ?armou?r))?)"
    r"(?!\w| ?[-+−×x*/] ?(?:[0-9]|d[0-9]))(?: damage| dmg)?"
)
_BLAST = re.compile(r"(?i)\bblast\b")
_PIERCING = re.compile(r"(?i)\b(?:ignor(?:es?|ing)|bypass(?:es)?) (?:all )?armou?r\b")
_BULKY = re.compile(r"(?i)\bbulky\b")
_FILLER = re.compile(r"(?i)(?:\W|\band\b|\bor\b)*")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LEAD = re.compile(r"(?i)(?:[\s/&+.:–—-]|(?:or|and)\b(?!-)|(?:attacks?|weapons?) ?:)*")
_DETACHMENT = re.compile(
    r"(?i)\W*(?:(?:treat(?:ed)?(?: it| them)?|fights?|counts?|acts?) as )?(?:an? )?detachments?\W*"
)
# Words that show dice to be a quantity: "2d6 credits", "Number appearing 1d4".
_QUANTITY = re.compile(
    r"(?i)\b(?:appear\w*|number|treasure|morale|loot|carr(?:y|ies)|rounds?|turns?|hours?|days?"
    r"|credits?|gp|gold|coins?|pips?|spells?|spellbooks?|hp|str|dex|wil|to|per|of them|in a)\b"
)
_MOST_WORDS_IN_A_NAME = 3


class Traits(NamedTuple):
    """What stands in the brackets after a weapon's name."""

    dice: tuple[int, ...] = ()
    summed: bool = False
    bonus: int = 0
    # The dice as they were written.
    notation: str = ""
    blast: bool = False
    ignores_armor: bool = False
    bulky: bool = False
    others: tuple[str, ...] = ()


def traits(text: str) -> Traits:
    """A trait counts only in a part that says nothing else, so "no blast" is no blast."""
    found = Traits()
    for part in split(text, ",;"):
        rest = part
        if not found.dice and (dice := _DICE.match(part)):
            found, rest = _with_dice(found, dice), part[dice.end() :]
        if _FILLER.fullmatch(_BULKY.sub("", _PIERCING.sub("", _BLAST.sub("", rest)))):
            found = found._replace(
                blast=found.blast or bool(_BLAST.search(rest)),
                ignores_armor=found.ignores_armor or bool(_PIERCING.search(rest)),
                bulky=found.bulky or bool(_BULKY.search(rest)),
            )
        else:
            found = found._replace(others=(*found.others, rest.strip()))
    return found


def _with_dice(found: Traits, dice: re.Match[str]) -> Traits:
    """Single dice joined by plus signs keep the highest. Anything else is a sum."""
    terms = [(int(n or 1), int(sides)) for n, sides in re.findall(r"(?i)(\d*)d(\d+)", dice["dice"])]
    bonus = int(dice["bonus"] or 0)
    return found._replace(
        dice=tuple(sides for number, sides in terms for _ in range(number)),
        summed=any(number > 1 for number, _ in terms) or (bonus != 0 and len(terms) > 1),
        bonus=bonus if dice["sign"] == "+" else -bonus,
        notation=dice[0],
    )


@dataclass
class Arms:
    """What a stat line holds beside its numbers."""

    attacks: list[Attack] = field(default_factory=list)
    detachment: bool = False
    # Traits that we have no rule for, each after its attack's name: "net: 3 uses".
    extras: list[str] = field(default_factory=list)
    # The parts that are no attack, and `extras`, in the order of the text.
    notes: list[str] = field(default_factory=list)

    @property
    def unread(self) -> list[str]:
        return [note for note in self.notes if note not in self.extras]


def has_dice(text: str) -> bool:
    return bool(_DICE.search(text))


def read(text: str) -> Arms:
    arms = Arms()
    for part in split(text, ",;|\t\n•·"):
        start = 0
        for brackets in _BRACKETS.finditer(part):
            found, name = traits(brackets[1]), part[start : brackets.start()]
            if found.dice:
                _add_attack(arms, name, found, part[start : brackets.end()])
                start = brackets.end()
        for piece in _one_attack_each(part[start:]):
            _add_unbracketed(arms, _without_lead(piece))
    return arms


def _without_lead(text: str) -> str:
    return _LEAD.sub("", text, count=1).strip()


def _one_attack_each(text: str) -> list[str]:
    """Splits "d6 nip or d8 tail" in two, and leaves "bite or lash d6" whole."""
    pieces: list[str] = []
    for piece in re.split(r"(?i)(?= (?:or|and|/) )", text):
        if pieces and not (has_dice(pieces[-1]) and has_dice(piece)):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _add_attack(arms: Arms, before: str, found: Traits, whole: str) -> None:
    name = _without_lead(before).rstrip(" :([") or UNNAMED_ATTACK
    try:
        attack = Attack(
            name, found.dice, found.blast, found.ignores_armor, found.summed, found.bonus
        )
    except InvalidError:
        attack = None
    if not attack or len(arms.attacks) == MAX_ATTACKS:
        arms.notes.append(_without_lead(whole))
        return
    arms.attacks.append(attack)
    if found.others:
        arms.extras.append(f"{name}: {', '.join(found.others)}")
        arms.notes.append(arms.extras[-1])


def _add_unbracketed(arms: Arms, text: str) -> None:
    if _FILLER.fullmatch(text):
        return
    if _DETACHMENT.fullmatch(text):
        arms.detachment = True
        return
    if named := _name_and_traits(text):
        _add_attack(arms, *named, text)
        return
    loose = traits(text.strip("()[]. "))
    if arms.attacks and not (loose.dice or loose.others):
        # In "spit (d6), blast" the trait belongs to the attack before it.
        last = arms.attacks[-1]
        blast, piercing = last.blast or loose.blast, last.ignores_armor or loose.ignores_armor
        arms.attacks[-1] = replace(last, blast=blast, ignores_armor=piercing)
    else:
        arms.notes.append(text)


def _name_and_traits(text: str) -> tuple[str, Traits] | None:
    """Reads "tail d6 (blast)" and "d6 tail"."""
    outside = _BRACKETS.sub("", text).strip(". ")
    dice = _DICE.search(outside)
    if not dice or _QUANTITY.search(outside):
        return None
    name, after = outside[: dice.start()].strip(), outside[dice.end() :].strip()
    if traits(after).others:
        if name:
            return None
        name, after = after, ""
    if len(name.split()) > _MOST_WORDS_IN_A_NAME or has_dice(name):
        return None
    return name, traits(", ".join([dice[0], after, *_BRACKETS.findall(text)]))
