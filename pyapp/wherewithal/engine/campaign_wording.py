"""Sentences about running a campaign. Each function's name is the kind of what it says."""

from collections.abc import Iterable

from wherewithal.text.words import count, listed, phrase


@phrase
def archived(*, on: bool) -> str:
    return "Archived" if on else "Out of the archive"


@phrase
def gm_notes_edited() -> str:
    return "The GM's notes edited"


@phrase
def attendance(name: str, *, absent: bool) -> str:
    return f"{name} is {'absent' if absent else 'back'}"


@phrase
def has_no_seat(name: str) -> str:
    return f"{name} is not one of this campaign's characters."


@phrase
def house_rules_set() -> str:
    return "House rules set"


@phrase
def sheets_follow(names: Iterable[str]) -> str:
    return f"The house rules now hold for {listed(names)}."


@phrase
def seats_freed(number: int) -> str:
    return f"{count(number, 'seat')} freed"


@phrase
def prepared(names: Iterable[str]) -> str:
    return f"In the roster: {listed(names)}"


@phrase
def struck_off(name: str) -> str:
    return f"Out of the roster: {name}"


@phrase
def not_in_roster() -> str:
    return "That is no longer in the roster."


@phrase
def empty_group() -> str:
    return "A group needs at least one opponent."


@phrase
def group_too_large(size: int, limit: int) -> str:
    return f"That group has {size} opponents, and a table takes {limit}."


@phrase
def roster_is_full(limit: int, things: str) -> str:
    return f"A roster holds up to {limit} {things}. Remove one first."


@phrase
def no_room(wanted: int, room: int, opponents: int, seats: int) -> str:
    limits = f"A table takes {opponents} opponents, and {seats} in all."
    return f"There is room for {count(room, 'more opponent')}, not {wanted}. {limits}"


@phrase
def arrive(names: Iterable[str]) -> str:
    return f"Opponents: {listed(names)}"
