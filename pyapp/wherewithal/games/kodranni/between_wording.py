"""The sentences of resting and tending. A function's name is the kind of what it says."""

from wherewithal.text.words import phrase


@phrase
def nobody_to_rest() -> str:
    return "There is no living character to rest."


@phrase
def cannot_rest(name: str, reason: str) -> str:
    return f"{name}: {reason}"


@phrase
def party_rested(length: str) -> str:
    return f"The party takes a {length} rest"


@phrase
def not_dying(name: str) -> str:
    return f"{name} is not Dying, and only the Dying are tended with a roll."


@phrase
def tended(healer: str, patient: str, *, stabilised: bool) -> str:
    return f"{healer} {'stabilises' if stabilised else 'cannot stabilise'} {patient}"


@phrase
def still_dying() -> str:
    return "Still Dying: the Storyteller decides their fate."


@phrase
def leaves_trait(trait: str) -> str:
    return f"It leaves the Trait {trait}."
