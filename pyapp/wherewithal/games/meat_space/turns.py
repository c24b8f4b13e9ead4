"""What the start and the end of a Turn clear."""

from dataclasses import replace

from wherewithal.games.core import Event, NoResult, Outcome, command
from wherewithal.games.meat_space.sheet import Sheet


@command
def start_turn(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """The character's own Turn starts."""
    after = replace(
        end_turn(sheet).sheet,
        exhaustion_die=sheet.ladder[0],
        action_points=sheet.action_points_max,
        quick_points=sheet.quick_points_max,
    )
    counted = sheet.action_points is not None or sheet.quick_points is not None
    text = f"Every Ability is fresh{', points refill' if counted else ''} and the die is a d4."
    return Outcome(after, "Turn starts", [Event(text)])


@command
def end_turn(sheet: Sheet) -> Outcome[Sheet, NoResult]:
    """Anyone's Turn ends. The upgraded die is kept until the character's own next Turn."""
    text = "Every Ability is fresh again."
    if sheet.exhaustion_die > sheet.ladder[0]:
        text += f" The die stays a d{sheet.exhaustion_die} until the character's own Turn."
    after = replace(sheet, performed=(), exhausted_this_turn=False)
    return Outcome(after, "Turn ends", [Event(text)])
