"""Makes an opponent's sheet from the scores, attacks and gear that were read."""

import re
from dataclasses import replace
from typing import Any

from wherewithal.dice import RefusedError
from wherewithal.games.meteor.gear import slots
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import MAX_ARMOR, MAX_MONEY, MAX_SCORE, Sheet
from wherewithal.games.meteor.stat_blocks import scores
from wherewithal.games.meteor.stat_blocks.attacks import Arms
from wherewithal.games.meteor.stat_blocks.items import Gear
from wherewithal.text.words import Phrase, listed, sentence

_CAIRN = {"body": "STR", "resolve": "WIL", "training": "DEX"}
_USUAL_ABILITY = 10
_UNKNOWN_ABILITY = re.compile(r"(\d{1,2}) ([A-Z]{3,4})\.?|([A-Z]{3,4}):? (\d{1,2})\.?")


def _both_names(score: str) -> str:
    return f"{label(score)} ({_CAIRN[score]})" if score in _CAIRN else label(score)


def no_block(missing: list[str]) -> Phrase:
    lacking = "a number for HP" if "hp" in missing else "the rest"
    text = f"A stat block needs HP with an Ability, Armor or an attack, and this lacks {lacking}."
    return sentence("stats_missing", text, stats=missing)


def make_sheet(text: str, group: scores.Group, arms: Arms) -> tuple[Sheet, list[str]]:
    """Also gives what was assumed. An unknown Ability that is not used goes to `arms.notes`."""
    missing = scores.missing(group)
    if "hp" in missing:
        raise RefusedError(no_block(missing))
    assumed = []
    if bare := [text[s.start : s.end] for s in group if text[s.start : s.end].isdecimal()]:
        order = listed(map(_both_names, scores.UNNAMED_ORDER))
        assumed.append(f"“{'/'.join(bare)}” is read as {order}.")
    known = [score for score in group if score.name != "other"]
    unknown = {text[score.start : score.end]: score for score in group if score.name == "other"}
    for note in arms.unread:
        if found := _UNKNOWN_ABILITY.fullmatch(note):
            value = int(found[1] or found[4])
            unknown[note] = scores.Score("other", value, value, 0, 0)
            arms.notes.remove(note)
    if len(missing) == 1 and len(unknown) == 1:
        written, score = unknown.popitem()
        known.append(score._replace(name=missing[0]))
        assumed.append(f"“{written}” is read as {label(missing[0])}.")
    elif missing:
        verb = "is" if len(missing) == 1 else "are"
        names = listed(map(_both_names, missing))
        assumed.append(f"{names} {verb} not given, and {verb} taken as {_USUAL_ABILITY}.")
    arms.notes += unknown
    values = _values(known)
    for name in missing:
        values.setdefault(name, _USUAL_ABILITY)
    sheet = Sheet(**values, opponent=True, detachment=arms.detachment, attacks=tuple(arms.attacks))
    return sheet, assumed


def _values(group: scores.Group) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, now, top, *_ in group:
        limit = MAX_ARMOR if name == "armor" else MAX_SCORE
        first = values.setdefault(name, now)
        if first != now:
            text = f"{_both_names(name)} is given twice, as {first} and as {now}."
            raise RefusedError(sentence("stat_twice", text, stat=name, first=first, second=now))
        if top > limit:
            text = f"{_both_names(name)} can be at most {limit}, not {top}."
            raise RefusedError(sentence("stat_too_high", text, stat=name, value=top, limit=limit))
        if now > top:
            text = f"{_both_names(name)} {now} is above its maximum of {top}."
            refusal = sentence("stat_above_maximum", text, stat=name, value=now, maximum=top)
            raise RefusedError(refusal)
        if name != "armor":
            values[f"{name}_max"] = top
    return values


def carrying(sheet: Sheet, gear: Gear) -> tuple[Sheet, list[slots.Item]]:
    """The opponent with its gear, and the items that did not fit.

    Gear must not change the numbers in the block. Armor therefore goes in the backpack, where
    it does not count again, and one slot stays free, since full slots would leave no HP.
    """
    carried: slots.Items = ()
    left = []
    for item in sorted(gear.items, key=lambda item: not item.armor):
        try:
            after, _ = slots.stow(carried, replace(item, zone="backpack") if item.armor else item)
        except RefusedError:
            left.append(item)
            continue
        is_full = sum(each.size for each in after) == slots.SLOTS
        if is_full or any(each.protects for each in after):
            left.append(item)
        else:
            carried = after
    money = min(gear.money, MAX_MONEY)
    return replace(sheet, items=carried, money=money, money_dice=gear.money_dice), left
