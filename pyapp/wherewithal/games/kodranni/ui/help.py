"""Help for Echoes and gear."""

from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog


@dialog
def echoes(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Echoes",
        "An Echo weighs 1, 2 or 3. Capacity is the higher of Strength and Dexterity, plus "
        "Intellect and Authority.",
        "Over capacity, a roll that invokes an Echo loses a die. With no Echo, every roll does.",
    )


@dialog
def gear(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Gear and Traits",
        "Armour protects from physical Harm only while it is donned.",
        "Items and Traits are names. They have no weight and no rating.",
    )
