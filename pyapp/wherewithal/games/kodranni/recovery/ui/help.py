"""Help for Exertion and supplies."""

from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import RULING, Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


@dialog
def exertion(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Exertion",
        "The pool holds Resolve + Constitution + Charisma. Minus is for drains in the story.",
        "Your last point still buys its die. After that, every roll is two dice short.",
        "A short rest suggests 1 and a long one 2, with 1 more for a plentiful meal and 1 less "
        "for no food or water. The Storyteller sets the real number.",
        RULING(
            "a rest also offers to heal one track: 1 point for being long and 1 for being tended,"
            " less 1 with no food or water."
        ),
        "While Dying, every roll needs Exertion, and emptying the pool is death.",
    )


@dialog
def supplies(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Food and water",
        "Each day uses one day of food and one of water. A dash means that they are not counted.",
        RULING(
            "a rest suggests 1 less when either is at 0, and only 1 less when both are. So the "
            "night's rest is offered before the day's supplies are used."
        ),
        "When the Storyteller calls a time leap, an Omen can wear down some of the five Skills "
        "that are furthest from their next rating.",
        RULING(
            "only Skills rated 1 or 2 are at risk. Each drops one rating and loses its Practice."
        ),
    )
