"""The store's sentences. Each function's name is the kind of what it says."""

from collections.abc import Iterable

from wherewithal.text.words import listed, phrase, predicate


@phrase
def newer_format() -> str:
    return "it was made by a newer version of Wherewithal; update to open it"


@predicate
def bad_id() -> str:
    return "must be 1 to 40 letters, digits, dashes or underscores"


@phrase
def same_id() -> str:
    return "two records have the same id"


@phrase
def not_a_backup() -> str:
    return "it is not a Wherewithal backup"


@predicate
def damaged_block() -> str:
    return "is damaged"


@predicate
def two_logs() -> str:
    return "must be left out of a record that has blocks"


@phrase
def not_a_link() -> str:
    return "it is not a Wherewithal share link"


@phrase
def no_character() -> str:
    return "it does not hold a character"


@phrase
def incomplete() -> str:
    return "it is incomplete; it may have been cut short on the way, so ask for it again"


@phrase
def damaged() -> str:
    return "it is damaged or incomplete; ask for it again"


@phrase
def link_too_long(limit: int) -> str:
    return f"it is too long: the limit is {limit:,} characters"


@phrase
def too_large_to_share() -> str:
    return "This character is too large for any link. Export it to a file instead."


@phrase
def too_many_records(limit: int) -> str:
    return f"One device holds up to {limit:,} records. Nothing was imported."


@phrase
def too_many_campaigns(limit: int) -> str:
    return f"One device holds up to {limit} campaigns. Back one up and delete it first."


@phrase
def not_imported(*, is_outdated: bool) -> str:
    why = "A newer version saved a record in its place" if is_outdated else "Storage is full"
    return f"{why}, so nothing was imported."


@phrase
def replaced_from(source: str) -> str:
    return f"Replaced from {source}"


@phrase
def deleted(name: str) -> str:
    return f"{name} was deleted."


@phrase
def left_behind(headline: str, names: Iterable[str]) -> str:
    return f"“{headline}” cannot be undone for {listed(names)}, so nothing changes."


@phrase
def changed_since(headline: str, name: str) -> str:
    return f"“{headline}” cannot be undone: {name} has changed since, so it no longer applies."


@phrase
def no_roll() -> str:
    return "There is no roll to add that to."


@phrase
def not_applied(headline: str) -> str:
    return f"Not applied: {headline}"


@phrase
def crossed() -> str:
    return "Another tab changed this at the same moment, and the move no longer fits."


@phrase
def roll_from_another_tab() -> str:
    return "The last roll is from another tab. Tap again to add this to it."
