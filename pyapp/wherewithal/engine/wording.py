"""The engine's sentences. Each function's name is the kind of what it says."""

from collections.abc import Iterable, Mapping, Sequence

from wherewithal.text.problems import clause, shown
from wherewithal.text.words import listed, phrase, predicate, with_full_stop


@predicate
def unknown_game(key: str, known: Iterable[str]) -> str:
    return f"must be one of {', '.join(known)}, not {shown(key)}"


@predicate
def needs_a_sheet() -> str:
    return "must hold at least one game's sheet"


@phrase
def no_sheet(titles: Iterable[str]) -> str:
    return f"There is no {' or '.join(titles)} sheet."


@phrase
def lacks_sheet(titles: Iterable[str]) -> str:
    return f"No {' or '.join(titles)} sheet."


@phrase
def character_dead() -> str:
    return "This character is dead. Undo, or edit the sheet, to change that."


@phrase
def does_not_fit(problem: str, subject: str) -> str:
    return f"That does not fit: {clause(problem, subject)}."


@phrase
def faces_left_over(faces: Iterable[int]) -> str:
    return f"The rules had no use for these faces: {', '.join(map(str, faces))}."


@phrase
def gone() -> str:
    return "That character is no longer on this device."


@phrase
def no_member(name: str) -> str:
    return f"Nobody called “{name}” is at the table."


@phrase
def no_campaign() -> str:
    return "That takes a party, and there is none here."


@phrase
def two_roles(name: str) -> str:
    return f"{name} cannot take two parts in this."


@phrase
def same_name() -> str:
    return "two members have the same name"


@phrase
def table_is_full(seats: int) -> str:
    return f"the table is full: it has {seats} seats"


@phrase
def changed_since(name: str) -> str:
    return f"{name} has changed since, in a way that this would overwrite."


@phrase
def about(name: str, text: str) -> str:
    return f"{name}: {text}"


@phrase
def whose_die(purpose: str, name: str) -> str:
    return f"{purpose} ({name})"


@phrase
def part_played(names: Sequence[str], headline: str) -> str:
    return as_sentence(about(listed(names), headline) if names else headline)


@phrase
def as_sentence(headline: str) -> str:
    return with_full_stop(headline)


@phrase
def several(headlines: Iterable[str]) -> str:
    return ". ".join(headlines)


@phrase
def details(texts: Iterable[str]) -> str:
    return " ".join(texts)


@phrase
def skipped(names: Iterable[str]) -> str:
    return f"Skipped {listed(names)}."


@phrase
def nobody_can(reasons: Mapping[str, list[str]]) -> str:
    return " ".join(["Nobody can.", *(f"{listed(who)}: {why}" for why, who in reasons.items())])


@phrase
def everyone() -> str:
    return "Everyone"


@phrase
def unnamed() -> str:
    return "Unnamed"


@phrase
def being_made() -> str:
    return "A new character"


@phrase
def the_table() -> str:
    return "The GM's table"


@phrase
def copy_of(name: str) -> str:
    return f"{name[:110]} (copy)"


@phrase
def emblem_chosen() -> str:
    return "New emblem and colour"


@phrase
def renamed(name: str) -> str:
    return f"Renamed to {name}"


@phrase
def roll_kept(text: str) -> str:
    return f"Roll kept: {text}"


@phrase
def roll_forgotten(text: str) -> str:
    return f"Roll removed: {text}"


@phrase
def roll_is_kept(text: str) -> str:
    return f"{text} is on the sheet already."


@phrase
def too_many_rolls(limit: int) -> str:
    return f"A character keeps at most {limit} rolls. Remove one first."


@phrase
def notes_edited() -> str:
    return "Notes edited"


@phrase
def both_notes_kept() -> str:
    return "They had also changed elsewhere, so both texts are kept."


@phrase
def sheet_added(title: str) -> str:
    return f"Added a {title} sheet"


@phrase
def sheet_removed(title: str) -> str:
    return f"Removed the {title} sheet"


@phrase
def no_draft() -> str:
    return "This character is not being made."


@phrase
def started_again() -> str:
    return "Started again"


@phrase
def join(names: list[str]) -> str:
    return f"{listed(names)} join the table"


@phrase
def joins(name: str) -> str:
    return f"{name} joins the table"


@phrase
def leaves(name: str) -> str:
    return f"{name} leaves the table"


@phrase
def has_left() -> str:
    return "They have left the table."


@phrase
def is_absent(name: str) -> str:
    return f"{name} is absent."


@phrase
def changes_seats(name: str, other: str) -> str:
    return f"{name} changes seats with {other}"


@phrase
def opponent(name: str) -> str:
    return f"Opponent: {name}"


@phrase
def thrown(notation: str, outcome: str) -> str:
    return f"{notation}: {outcome}"


@phrase
def one_die_shows(total: int, *, of_several: bool) -> str:
    return f"The {'kept ' * of_several}die shows {total}."


@phrase
def undone() -> str:
    return "Undone"


@phrase
def redone() -> str:
    return "Redone"


@predicate
def entry_too_long(limit: int) -> str:
    return f"is too long: the limit is {limit:,} characters"


@predicate
def too_many_dice(number: int, limit: int) -> str:
    return f"has {number:,} dice; the limit is {limit:,}"


@predicate
def impossible_die() -> str:
    return "holds a die that cannot be rolled"


@phrase
def sheet_or_members() -> str:
    return "give either a sheet or members, not both"


@predicate
def needs_members() -> str:
    return "is for a party, so the script needs members"
