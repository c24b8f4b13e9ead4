"""The Rest panel, and treatment."""

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.sheet import ABILITIES, Ability
from wherewithal.ui.kit.controls import button, hint, row, switch
from wherewithal.ui.kit.fields import titled
from wherewithal.ui.kit.forms import Form, amount_pad
from wherewithal.ui.kit.memo import remembered
from wherewithal.ui.kit.panels import HOUSE_RULE, RULING, Dialog, explain, panel
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do


@dialog
def rest_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Rest and Deprivation",
        "A short rest restores HP. A night clears Fatigue and gives back d6 Resolve "
        "and 1 Body. A week restores Training.",
        RULING("a night also restores HP and ends a Panic, and a week counts as seven nights."),
        "While deprived nothing recovers, and each day adds a Fatigue.",
        RULING("a deprived night clears no Fatigue, and a deprived week is played day by day."),
        HOUSE_RULE("a deprived night does clear Fatigue."),
    )


@dialog
def treat(_screen: Screen, form: Form, ability: Ability = "body") -> Dialog:
    about = hint("A medic restores Body or Resolve, a counsellor Training.")
    which = form.choice("Ability", "ability", titled(ABILITIES), ability)
    amount = amount_pad(form, "Treat", lambda n: do(meteor.treat, which.value, n))
    return Dialog("Treat", [about, which, amount])


@remembered()
def rest_panel(*, deprived: bool) -> Node:
    rests = [
        button("Short rest", do(meteor.rest, "moment")),
        button("Night's rest", do(meteor.rest, "night")),
        button("Week's rest", do(meteor.rest, "week")),
    ]
    needs = [
        switch("Deprived", deprived, do(meteor.set_deprived, not deprived)),
        button("Pass a day", do(meteor.pass_day)),
    ]
    aside = "Deprived: nothing recovers" if deprived else None
    buttons = row(rests, needs)
    return panel("rest", "Rest", buttons, aside=aside, help=rest_help())
