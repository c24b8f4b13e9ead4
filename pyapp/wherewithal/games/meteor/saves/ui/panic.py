"""The dialog that starts a Panic by hand."""

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.sheet import RESPONSES, Sheet
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.fields import titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@dialog
def panic(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    now = sheet.panic or meteor.Panic(sheet.panic_order[0], 1)
    body: Node = [
        row(button("Roll a Panic", do(meteor.start_panic), "primary")),
        form.choice(
            "Or set the response", "values.panic.response", titled(RESPONSES), now.response
        ),
        form.number("Rounds", "values.panic.rounds", now.rounds, 1),
        form.actions(form.submit("Set Panic", do(meteor.edit, form.values()), main=False)),
    ]
    return Dialog("Panic", body)
