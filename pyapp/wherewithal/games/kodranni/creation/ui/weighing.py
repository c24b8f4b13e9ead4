"""The Weighing at a table: everyone who is being made, and the claims between them."""

import htpy as h
from htpy import Node

from wherewithal.games.kodranni.campaign import Party
from wherewithal.games.kodranni.creation import weighing
from wherewithal.games.kodranni.creation.draft import Draft
from wherewithal.games.kodranni.creation.ui import help
from wherewithal.games.kodranni.creation.ui.dialogs import claim_fields
from wherewithal.games.kodranni.creation.ui.parts import claims, next_step
from wherewithal.schema import Name
from wherewithal.text.words import count, name_key
from wherewithal.ui.kit.controls import button, hint, row
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.game import show_page
from wherewithal.ui.kit.panels import Dialog, flag, panel
from wherewithal.ui.kit.screen import Screen, start_making_together
from wherewithal.ui.kit.taps import action, dialog, do

PAGE = "weighing"
_MOST_AT_ONCE = 12


@action
def begin(screen: Screen, names: tuple[Name, ...]) -> None:
    screen.run(start_making_together(names, Draft(words_earned=0)))
    screen.run(show_page(PAGE))


@dialog
def gather(screen: Screen, form: Form) -> Dialog:
    names = form.lines("Their names", "names", (), autofocus=True)
    seen = {name_key(name) for name in screen.party(Party).names.values()}
    for name in names.value:
        # Two drafts with one name could not be told apart when claims are made.
        if name_key(name) in seen:
            names.problem = f"There is already someone called {name}"
        seen.add(name_key(name))
    if not 0 < len(names.value) <= _MOST_AT_ONCE:
        names.problem = f"Give from 1 to {_MOST_AT_ONCE} names"
    about = hint("Each takes a seat, and is made step by step. A name can be changed later.")
    submit = form.submit("Begin the Weighing", lambda: begin(names.value))
    return Dialog("New Kodranni characters", [about, names, form.actions(submit)])


@dialog
def claim(screen: Screen, form: Form, target: Name) -> Dialog:
    party = screen.party(Party)
    title = f"A claim about {party.name(target)}"
    keys = weighing.speakers(party, target) if target in party.drafts else []
    if not keys:
        return Dialog(title, h.p["Nobody is left to make one."])
    speaker = form.choice("Speaker", "speaker", {key: party.name(key) for key in keys}, keys[0])
    fields, made = claim_fields(form)
    accept = form.submit("Accept", lambda: do(weighing.accept_claim, target, speaker.value, made()))
    about = hint("Accept it once another player has seconded it.")
    return Dialog(title, [speaker, fields, about, form.actions(accept)])


def claim_button(party: Party, target: str) -> Node:
    off = ""
    if not weighing.speakers(party, target):
        waits = (weighing.too_early(party, key) for key in (target, *party.drafts))
        off = next(filter(None, waits), "Nobody at the table is left to make one.")
    name = f"Accept a claim about {party.name(target)}"
    return button("Accept a claim", claim(target), name=name, off=off)


def _card(party: Party, key: str, draft: Draft) -> Node:
    name = party.name(key)
    left = [
        count(draft.foundation_points, "Foundation point"),
        count(draft.skill_points, "Skill point"),
    ]
    sheet = h.a(
        ".button.primary",
        href=f"#character={key}&from=table&page={PAGE}",
        aria_label=f"Open {name}",
    )
    return h.div(".card", role="group", aria_label=name, data_who=key)[
        h.header[h.h3(dir="auto")[name], flag(count(draft.words_left, "Word"), grave=False)],
        hint(h.b[f"Next: {next_step(draft)}."], f" {' and '.join(left)} to spend."),
        claims(draft, key),
        row(sheet["Open"], claim_button(party, key), look="even"),
    ]


def page(party: Party, _screen: Screen) -> Node:
    about = (
        "Each player takes the private steps on their own device, or on this one in turn. Come "
        "back here for the claims, one character at a time."
        if party.drafts
        else "Nobody is being made. Begin here for a new table, a newcomer or an heir."
    )
    add = row(button("Make new characters", gather(), "" if party.drafts else "primary"))
    cards = [_card(party, key, draft) for key, draft in party.drafts.items()]
    return [
        panel("weighing", "The Weighing", hint(about), add, help=help.order()),
        h.div(".cards.weighed", data_key="weighed")[cards] if cards else None,
    ]
