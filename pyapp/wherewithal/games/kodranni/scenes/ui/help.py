"""Help for the Tide, scene Omens and the Storyteller's rolls."""

from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import RULING, Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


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


@dialog
def storyteller(_screen: Screen, _form: Form) -> Dialog:
    shown = explain(
        "The Storyteller's rolls",
        "Someone with no sheet rolls the dice that you name, alone or in an opposed roll.",
        "The loser of an opposed roll risks the margin in Harm, divided by their protection: "
        "armour against physical Harm, and Reputation against the rest. Tap a track to apply it.",
        RULING(
            "an opponent keeps a usual pool, armour and the nine Harm tracks. You say which track, "
            "if any, takes dice from a roll. They have no Exertion to run out of."
        ),
    )
    topics = row(button("The Tide", tide()), button("Scene Omens", omens()), look="even")
    return shown._replace(body=[shown.body, topics])
