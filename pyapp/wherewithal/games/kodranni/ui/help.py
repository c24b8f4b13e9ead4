"""Each panel's help."""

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
        "One Exertion adds a die. Invoking an Echo that fits the scene lets you spend two.",
        "An empty pool costs two dice, having no Echo costs one, and so does invoking while your "
        "Echoes are over capacity. You always roll at least one.",
        "The Omen d20 leaves the Marks alone. A 7 is a positive Consequence, a 13 a negative one.",
        "If the roll was opposed, add the opponent's Marks on the result.",
    )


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
def echoes(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Echoes",
        "An Echo weighs 1, 2 or 3. Capacity is the higher of Strength and Dexterity, plus "
        "Intellect and Authority.",
        "Over capacity, a roll that invokes an Echo loses a die. With no Echo, every roll does.",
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


@dialog
def gear(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Gear and Traits",
        "Armour protects from physical Harm only while it is donned.",
        "Items and Traits are names. They have no weight and no rating.",
    )


@dialog
def tide(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "The Tide",
        "One bar for a whole contest. A side routs when the marker reaches its end.",
        "A linked opposed roll moves it by the margin divided by the size: 1, 2 or 3.",
        "The lowest and the highest Omens move it one step more. A side at a disadvantage has "
        "fewer faces in its favour, but always one.",
        RULING("a weight is at least 2, and the Omen that counts is that of whoever rolls first."),
    )


@dialog
def omens(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Scene Omens",
        "An Omen of 7 or 13 is always a Consequence. Other faces can mean something for one scene.",
        "When a seated character rolls such a face, the result says so.",
    )
