"""Help for Foundations, Skills and rolls."""

from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import RULING, Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


@dialog
def foundations(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Foundations and Harm",
        "Tap a Foundation to roll it. Any Foundation can pair with any Skill.",
        "Each has a Harm track, and each point of Harm takes one of its dice.",
        "Harm is the margin lost by, divided by protection: 1, 2 or 3 for no, light or heavy "
        "armour, or for your Reputation lead.",
        "Harm that leaves a track at 3 makes you Dying. Stabilising ends that, and the Harm stays.",
        RULING("someone who starts Dying with an empty pool cannot roll. The Storyteller decides."),
    )


@dialog
def skills(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Skills and Practice",
        "Tapping a Skill also picks its ruling Foundation. Tap another Foundation to change that.",
        "Losing an opposed roll, or an unopposed one in which most dice show no Mark, earns 2 "
        "Practice.",
        "With Exertion you also earn the margin, or half your Marks if unopposed.",
        "The next rating takes 24, 48 and then 72 Practice: half that with a ruling Foundation of"
        " 3 or more, and double with 1 or less.",
        RULING(
            "that Foundation counts before Harm, spare Practice carries over, and none is kept at"
            " rating 3."
        ),
    )


@dialog
def pool(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "The roll",
        "Roll a die for each point of Foundation and Skill: d6 at a Disadvantage, d8 as a rule, "
        "d12 with Advantage. A 5 or more is a Mark.",
        "One Exertion adds a die. Invoking an Echo that fits lets you spend two on that roll.",
        "An empty pool costs two dice, having no Echo costs one, and so does invoking while your "
        "Echoes are over capacity. You always roll at least one.",
        "The Omen d20 leaves the Marks alone. A 7 is a positive Consequence, a 13 a negative one.",
        "If the roll was opposed, add the opponent's Marks on the result.",
    )
