"""Attacks as stat blocks and lists of gear write them: `claws (d8+d8, blast)`."""

import re
from dataclasses import replace
from typing import NamedTuple

from wherewithal.games.meteor.labels import dice_text
from wherewithal.games.meteor.readers import wording as say
from wherewithal.games.meteor.readers.plain import split
from wherewithal.games.meteor.sheet import MAX_ATTACKS, Attack
from wherewithal.schema import InvalidError

_DIE = "1?d[0-9]{1,3}"
# Neither 2d6 nor d6+1, which are sums, and which an attack cannot be.
_DICE = re.compile(
    rf"(?i)(?<![\w+-])(?<!\+ )(?>{_DIE}(?: ?\+ ?{_DIE})*)(?!\w| ?[-+−×/] ?[0-9d])(?: damage| dmg)?"
)
_BLAST = re.compile(r"(?i)\bblast\b")
_PIERCING = re.compile(r"(?i)\b(?:ignor(?:es?|ing)|bypass(?:es)?) (?:all )?armou?r\b")
_BULKY = re.compile(r"(?i)\bbulky\b")
_FILLER = re.compile(r"(?i)(?:\W|\band\b|\bor\b)*")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LEAD = re.compile(r"(?i)(?:[\s/&+.:–—-]|(?:or|and)\b(?!-)|(?:attacks?|weapons?) ?:)*")
_DETACHMENT = re.compile(r"(?i)\W*detachment\W*")


class Traits(NamedTuple):
    dice: tuple[int, ...] = ()
    blast: bool = False
    ignores_armor: bool = False
    bulky: bool = False
    others: tuple[str, ...] = ()


def traits(text: str) -> Traits:
    """A trait counts only in a part that says nothing else, so "no blast" is no blast."""
    found = Traits()
    for part in split(text, ",;"):
        dice = None if found.dice else _DICE.match(part)
        rest = part[dice.end() :] if dice else part
        if dice:
            sides = re.findall("(?i)d([0-9]+)", dice[0])
            found = found._replace(dice=tuple(map(int, sides)))
        if _FILLER.fullmatch(_BULKY.sub("", _PIERCING.sub("", _BLAST.sub("", rest)))):
            found = found._replace(
                blast=found.blast or bool(_BLAST.search(rest)),
                ignores_armor=found.ignores_armor or bool(_PIERCING.search(rest)),
                bulky=found.bulky or bool(_BULKY.search(rest)),
            )
        else:
            found = found._replace(others=(*found.others, rest.strip()))
    return found


class Arms(NamedTuple):
    """What a stat line holds beside its numbers."""

    attacks: tuple[Attack, ...] = ()
    detachment: bool = False
    unread: tuple[str, ...] = ()

    def noting(self, text: str) -> "Arms":
        return self if _FILLER.fullmatch(text) else self._replace(unread=(*self.unread, text))


def has_dice(text: str) -> bool:
    return bool(_DICE.search(text))


def read(text: str, so_far: Arms | None = None) -> Arms:
    arms = so_far or Arms()
    for field in split(text, ",;|\t\n•·"):
        start = 0
        for brackets in _BRACKETS.finditer(field):
            if (found := traits(brackets[1])).dice:
                whole = field[start : brackets.end()]
                arms = _with_attack(arms, field[start : brackets.start()], found, whole)
                start = brackets.end()
        arms = _with_rest(arms, _without_lead(field[start:]))
    return arms


def _without_lead(text: str) -> str:
    return _LEAD.sub("", text, count=1).strip()


def _with_attack(arms: Arms, before: str, found: Traits, whole: str) -> Arms:
    name = _without_lead(before).rstrip(" :([") or say.UNNAMED_ATTACK
    if len(arms.attacks) == MAX_ATTACKS:
        return arms.noting(_without_lead(whole))
    try:
        attack = Attack(name, found.dice, found.blast, found.ignores_armor)
    except InvalidError:
        return arms.noting(_without_lead(whole))
    arms = arms._replace(attacks=(*arms.attacks, attack))
    return arms.noting(f"{name}: {', '.join(found.others)}") if found.others else arms


def _with_rest(arms: Arms, text: str) -> Arms:
    if _DETACHMENT.fullmatch(text):
        return arms._replace(detachment=True)
    if (dice := _DICE.search(text)) and not _BRACKETS.search(text):
        found = traits(text[dice.start() :])
        if not found.others and len(text[: dice.start()].split()) <= 3:
            return _with_attack(arms, text[: dice.start()], found, text)
    loose = traits(text.strip("()[]. "))
    if arms.attacks and not (loose.dice or loose.others):
        *earlier, last = arms.attacks
        blast, piercing = last.blast or loose.blast, last.ignores_armor or loose.ignores_armor
        return arms._replace(attacks=(*earlier, replace(last, blast=blast, ignores_armor=piercing)))
    return arms.noting(text)


def written(attack: Attack) -> str:
    marks = ", blast" * attack.blast + ", ignores Armor" * attack.ignores_armor
    return f"{attack.name} ({dice_text(attack.dice)}{marks})"
