"""Help for the Weighing."""

from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import RULING, Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


@dialog
def order(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "The Weighing",
        "Alone, each player writes a concept, places 4 Foundation points and 12 Skill points, "
        "and then rolls and spends the Birth Omen and the Guiding Hand in turn.",
        "Together, the table makes its claims, one character at a time. Then everyone spends "
        "their Words, and ends with Echoes, a place, Traits and items.",
        "Everything is saved as you go, and Next leads to where you left off.",
        RULING(
            "you may go back to any step. Only the two rolls and an Echo are needed to finish, "
            "and points that are unspent by then are lost."
        ),
    )


@dialog
def claims(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Claims and marks",
        "Another player says something that is true of this character. If someone seconds it and "
        "it is accepted, the speaker gains a Word. Once for each speaker and target.",
        "The Storyteller answers with a mark: Skill points, a shift in a Foundation, a Trait, or "
        "Harm to start with.",
        "Making a character by yourself, enter the Words and the marks that the table gave you.",
        RULING(
            "a shift is one step and costs no points. Marked Skill points are placed like any "
            "others. Starting Harm stops at 2 on a track, so nobody begins Dying."
        ),
        RULING("the player of a finished character may make a claim, but gains no Word."),
    )


@dialog
def wanting(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "The Wanting",
        "Each Word buys one bargain for your own character. Any that you keep are lost.",
        "You choose which Skills go down to pay a price in Skill points.",
        RULING(
            "points not yet placed pay first, and what a Skill frees beyond the price comes back."
        ),
        RULING(
            "a Word's two Foundation points are tied to the Foundations named. Taking the Word "
            "back undoes the steps that they bought."
        ),
    )


@dialog
def belongings(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Place, Traits and items",
        "A new character starts at the foot of the Hierarchy Diagram, as an Outcast.",
        "On finishing, the concept, the tie, the place and the claims go into the sheet's Notes.",
        RULING(
            "they enter on one axis. At a table, finishing puts them there, and the Storyteller "
            "can add others on the Diagram."
        ),
    )
