"""Converts format 1's table to a campaign. Its opponents were a few numbers, and get sheets."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from wherewithal.schema import Checked, Json, Name, at_most, between, load

_MOST_HP = 99


@dataclass(frozen=True)
class _Opponent(Checked):
    id: Name
    name: Name
    game: Literal["meteor", "kodranni", "meat-space"]
    dice: Annotated[int, between(1, 20)] = 1
    sides: Annotated[int, between(2, 20)] = 8
    points: Annotated[int, between(0, 9_999)] = 0
    protection: Annotated[int, between(1, 3)] = 1


@dataclass(frozen=True)
class _Party(Checked):
    seats: Any = ()
    opponents: Annotated[tuple[_Opponent, ...], at_most(24)] = ()
    turn: Any = None
    omens: Any = ()
    tide: Any = None


def _meteor(old: _Opponent) -> Json:
    # It had no maximum. One of at least 6, the usual start, leaves room to count back up.
    hp = min(old.points, _MOST_HP)
    attack = {"name": "Attack", "dice": [old.sides] * old.dice}
    sheet = {"opponent": True, "hp": hp, "hp_max": max(hp, 6), "attacks": [attack]}
    notes = f"{old.points} HP" if old.points > hp else ""
    return {"sheets": {old.game: sheet}, "notes": notes}


def _kodranni(old: _Opponent) -> Json:
    sheet = {
        "opponent": {"dice": old.dice, "tier": old.sides, "harm": old.points},
        "armour": ("none", "light", "heavy")[old.protection - 1],
        "donned": old.protection > 1,
    }
    return {"sheets": {old.game: sheet}}


def _meat_space(old: _Opponent) -> Json:
    sheet = {"opponent": True, "strain": old.points, "strain_max": max(old.points, 6)}
    roll = f"{old.dice}d{old.sides}"
    if old.dice > 1:
        roll += "kh1"
    return {"sheets": {old.game: sheet}, "rolls": [roll]}


_SHEETS = {"meteor": _meteor, "kodranni": _kodranni, "meat-space": _meat_space}


def campaign(data: object) -> Json:
    old = load(_Party, data)
    opponents = {each.id: {"name": each.name, **_SHEETS[each.game](each)} for each in old.opponents}
    shared = {"kodranni": {"omens": old.omens, "tide": old.tide}, "meat-space": {"turn": old.turn}}
    return {"seats": old.seats, "opponents": opponents, "shared": shared}
