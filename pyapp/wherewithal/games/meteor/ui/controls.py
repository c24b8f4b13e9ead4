"""Controls that several of Meteor's features share."""

from collections.abc import Callable

from htpy import Node

from wherewithal.games.meteor.sheet import MAX_ARMOR
from wherewithal.ui.kit.controls import number_pad, row
from wherewithal.ui.kit.fields import Field
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Source
from wherewithal.ui.kit.taps import Tap

CAIRN = Source(
    "Cairn", "A Cairn default is borrowed from Cairn, the game that Meteor descends from."
)


def amount_pad(
    form: Form, verb: str, tap: Callable[[int], Tap], warning: Callable[[int], str] = lambda _n: ""
) -> Node:
    """Buttons for 1 to 12, and a field for any other amount."""
    more = form.number("Another amount", "amount", 13, 0, 9_999)
    return [
        number_pad(range(1, 13), tap, verb + " {}", warning=warning),
        row(
            more,
            form.submit(verb, tap(more.value), main=False, warning=warning(more.value)),
            look="inline",
        ),
    ]


def armor_field(form: Form, name: str, armor: int = 0) -> Field[int]:
    return form.number("Armor", name, armor, 0, MAX_ARMOR)
