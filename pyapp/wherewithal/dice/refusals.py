"""The messages for notation that is refused. Most show how to write the roll instead."""

from wherewithal.schema import InvalidError
from wherewithal.text.words import phrase

_OR_LABEL = "If it is a label, put # before it."


class NotationError(InvalidError):
    """Typed dice cannot be read, or are beyond the limits.

    The message is for the player. `kind` names its function here, and `values` its arguments.
    """


def _stuck(rest: str, advice: str) -> str:
    return f"“{rest}” cannot be read. {advice}" if rest else f"That stops too soon. {advice}"


@phrase
def nothing_typed() -> str:
    return "Type some dice, such as d20 or 3d6+2."


@phrase
def no_dice() -> str:
    return "There are no dice in that. Try d20 or 3d6+2."


@phrase
def sides_missing() -> str:
    return "Say how many sides the dice have, as in 2d6."


@phrase
def zero_dice() -> str:
    return "Roll at least one die."


@phrase
def zero_sides() -> str:
    return "A die needs at least one side."


@phrase
def zero_repeats() -> str:
    return "Roll at least once, as in 6x3d6."


@phrase
def too_long(limit: int) -> str:
    return f"That is too long: the limit is {limit} characters."


@phrase
def too_many_dice(limit: int) -> str:
    return f"That is too many dice: the limit is {limit} in one roll."


@phrase
def too_many_parts(limit: int) -> str:
    return f"That has too many parts: the limit is {limit} short ones."


@phrase
def too_many_brackets(limit: int) -> str:
    return f"That has too many brackets: the limit is {limit} pairs."


@phrase
def too_many_sides(limit: int) -> str:
    return f"That is too many sides: the limit is {limit:,}."


@phrase
def too_many_repeats(limit: int) -> str:
    return f"That is too many separate results: the limit is {limit}. To multiply, write 50*d6."


@phrase
def number_too_large(limit: int) -> str:
    return f"That number is too large: the limit is {limit:,}."


@phrase
def total_too_large(limit: int) -> str:
    return f"That could come to too much: the limit is {limit:,}."


@phrase
def divides_by_zero() -> str:
    return "That could divide by zero. Divide by something that is always 1 or more."


@phrase
def endless_explosion() -> str:
    return "A d1 cannot explode: it would never stop."


@phrase
def explosion_face() -> str:
    return "Dice explode only on their highest face, as in 3d6!."


@phrase
def exploding_count() -> str:
    return "Dice can explode or be counted against a target, but not both."


@phrase
def exploding_reroll() -> str:
    return "Dice can explode or be rerolled, but not both."


@phrase
def reroll_of_all(sides: int) -> str:
    return f"That would reroll every face of a d{sides}. Name the faces to lose, as in 4d6r1."


@phrase
def reroll_of_none(sides: int) -> str:
    return f"No face of a d{sides} would be rerolled. Name the faces to lose, as in 4d6r1."


@phrase
def fate_ending() -> str:
    return "Fate dice stand alone, and cannot explode or be rerolled or counted. Try 4dF+2."


@phrase
def bad_selection(keeps: bool, number: int, size: int) -> str:
    return (
        f"That would {'keep' if keeps else 'drop'} {number} of {size}. "
        "Keep at least one die, and no more than are rolled."
    )


@phrase
def target_missing() -> str:
    return "Give the target a number, as in 5d8>=5."


@phrase
def unclear_advantage() -> str:
    return "It is not clear which die to roll twice. Say what to keep, as in 2d20kh or 3d6kl2."


@phrase
def value_wanted(rest: str) -> str:
    return _stuck(rest, "Dice or a number go there, as in 2d6+1.")


@phrase
def bad_braces(rest: str) -> str:
    return _stuck(rest, "Braces hold dice with commas between them, as in {d6,d8}kh.")


@phrase
def bad_brackets(rest: str) -> str:
    return _stuck(rest, "Brackets come in pairs around dice and numbers, as in (2d6+1)*2.")


@phrase
def bad_tag(rest: str) -> str:
    return _stuck(rest, "Square brackets hold a name for one part, as in 2d6[fire]+d4[cold].")


@phrase
def loose_bracket(rest: str) -> str:
    return _stuck(rest, "To multiply, write 4*(d4+1). Leave out an average before the dice.")


@phrase
def not_whole(rest: str) -> str:
    return _stuck(
        rest, "Numbers are whole, with commas only in thousands: one and a half d6 is d6*3/2."
    )


@phrase
def stray_comparison(rest: str) -> str:
    return _stuck(
        rest, "Count dice as in 5d8>=5, or end with a test of the total, as in d20+5>=15."
    )


@phrase
def stray_advantage(rest: str) -> str:
    return _stuck(rest, f"Put adv or dis straight after the roll, as in d20+5 adv. {_OR_LABEL}")


@phrase
def stray_selection(rest: str) -> str:
    return _stuck(rest, f"Keep or drop straight after the dice, as in 4d6kh3+1. {_OR_LABEL}")


@phrase
def stray_reroll(rest: str) -> str:
    return _stuck(rest, f"Reroll straight after the dice, as in 4d6r1 or 2d6ro<=2. {_OR_LABEL}")


@phrase
def stray_explosion(rest: str) -> str:
    return _stuck(rest, f"Dice explode with one ! straight after them, as in 3d6!+1. {_OR_LABEL}")


@phrase
def stray_count(rest: str) -> str:
    return _stuck(rest, f"Count dice with one target straight after them: 6d10>=7. {_OR_LABEL}")


@phrase
def stray_arithmetic(rest: str) -> str:
    return _stuck(
        rest, f"Multiply as in 2d6*2, halve as in 2d6/2, or repeat as in 2x2d6. {_OR_LABEL}"
    )


@phrase
def stray_rounding(rest: str) -> str:
    return _stuck(rest, f"Division rounds down: half a d6, rounded up, is (d6+1)/2. {_OR_LABEL}")


@phrase
def stray_bound(rest: str) -> str:
    return _stuck(rest, f"There is no minimum or maximum, but d6r1 rerolls a 1. {_OR_LABEL}")


@phrase
def unknown_modifier(rest: str) -> str:
    return _stuck(rest, f"It looks like another roller's modifier, which we lack. {_OR_LABEL}")


@phrase
def early_label(rest: str) -> str:
    return _stuck(rest, f"Name one part in square brackets, as in d8[fire]+2. {_OR_LABEL}")


@phrase
def stray_text(rest: str) -> str:
    return _stuck(rest, f"Join dice with + or −. {_OR_LABEL}")


@phrase
def too_costly(notation: str) -> str:
    return f"The exact odds of {notation} would take too long. Try fewer or smaller dice."
