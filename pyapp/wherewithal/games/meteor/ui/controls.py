"""Controls that several of Meteor's features share."""

from wherewithal.games.meteor.sheet import MAX_ARMOR
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Source

CAIRN = Source(
    "Cairn", "A Cairn default is borrowed from Cairn, the game that Meteor descends from."
)


def armor_field(form: Form, name: str, armor: int = 0) -> Field[int]:
    return form.number("Armor", name, armor, 0, MAX_ARMOR)
