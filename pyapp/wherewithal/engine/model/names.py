"""The names of characters and campaigns that nobody has named."""

from wherewithal.text.words import phrase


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
