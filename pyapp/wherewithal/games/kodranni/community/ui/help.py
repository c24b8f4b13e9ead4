"""Help for the community's page."""

from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import RULING, Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


@dialog
def fortunes(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Fortunes",
        "Five measures of how the community fares, from Crisis at 0 to Abundance at 3. Tap one to "
        "set it.",
        "They colour the Storyteller's scenes. No roll depends on them.",
        RULING("all five begin at Steady."),
    )


@dialog
def diagram(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "The Hierarchy Diagram",
        "Tap a name, then a place. To give someone a tier on a second axis, switch on “Also stay” "
        "before the second tap. A diamond marks a character.",
        "Newcomers start at the bottom, and that includes an Outsider who is let in.",
        "Standing above the winner softens mental and social Harm: one tier halves it, and two or "
        "more cut it to a third. The Storyteller says which axis counts.",
        RULING(
            "the Ruler is a tier above Honoured everywhere, and keeps their own tiers. Outsiders, "
            "and anyone with no tier on the axis, count as Outcast."
        ),
        RULING("the dead stay on the Diagram until you take them off, under The dead."),
    )


@dialog
def myths(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Foundation Myths",
        "Only the newest three are active. Tag a roll with one, and its effects apply to that "
        "roll. Its Trait and its steps in a Tide need no tag.",
        RULING("a roll takes one Myth."),
        RULING(
            "a free die comes on top of the usual limit, and earns Practice as Exertion does. The "
            "Dying must still spend a point of their own."
        ),
        RULING("a drain comes after the roll and buys nothing. It can kill the Dying."),
        RULING("a tier step never goes below d6 or above d12, and Practice never below 0."),
        RULING(
            "quick study judges the Skill as if its ruling Foundation were 3, so it can rise on a "
            "roll that earns nothing."
        ),
        RULING("steps in a Tide are added to the weight of the community's side as it starts."),
    )


@dialog
def echoes(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Echoes over time",
        "Weight 1 is Individual, 2 Group and 3 Pivotal. The heavier two can be shared.",
        "When the table agrees that one is resolved, it leaves the sheet for a Trait, a new "
        "standing or a fact in the story. A Pivotal one also moves a Fortune and becomes a Myth.",
        "An heir can take one Echo from a dead character, as an Individual one.",
        RULING(
            "a shared Echo resolves for all its living carriers at once. Only the one who resolved "
            "it gains the Trait."
        ),
        RULING("the Fortune moves one step, up or down, and stays within 0 to 3."),
    )
