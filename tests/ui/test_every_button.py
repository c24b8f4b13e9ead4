"""Every button of every page and dialog is tapped, from sheets in calm and in dire states."""

import pytest

from driver import Store, Tab
from ui.button_walk import PAGES, Walker, reading_once, slips, stored, walk
from wherewithal.dice import RefusedError
from wherewithal.dice.notation import NotationError
from wherewithal.engine.catalogue import making_rules, party_rules
from wherewithal.games import TITLES, meteor, rules
from wherewithal.games.kodranni.wounds.ui import harm
from wherewithal.games.meteor.ui import sheet
from wherewithal.ui.kit.controls import button
from wherewithal.ui.kit.game import table_ui
from wherewithal.ui.kit.screen import close
from wherewithal.ui.kit.taps import do

pytestmark = pytest.mark.slow

TEXT = "Hálf a thought <b> 🚀"


def faults(walked):
    """The rules may refuse a tap. A tap whose arguments do not fit its function is a fault."""
    return [
        (each.path[-1], error)
        for each in walked
        for error in each.errors
        if not isinstance(error, RefusedError | NotationError)
    ]


@pytest.mark.parametrize("fragment", PAGES)
def test_no_button_leads_to_an_unexpected_error(fragment):
    walked = walk(fragment)
    assert walked
    assert faults(walked) == []


@pytest.mark.parametrize("fragment", PAGES)
def test_no_page_or_dialog_has_a_stray_number_or_lacks_a_field(fragment):
    found = {
        (slip, each.opened and each.opened.path) for each in walk(fragment) for slip in each.slips
    }
    assert found == set()


def test_the_walk_finds_a_number_in_the_place_of_a_field(monkeypatch):
    monkeypatch.setattr("wherewithal.games.kodranni.wounds.ui.grid", lambda lost, _: [lost, 0])
    tab = Tab().create(game="kodranni").tap(harm())
    assert [slip.partition(" in ")[0] for slip in slips(tab)] == ["A stray 0", "No field lead"]


@pytest.mark.parametrize("broken", [{"ability": "luck"}, {"abilty": "body"}, {}])
def test_the_walk_finds_a_broken_argument(monkeypatch, broken):
    monkeypatch.setattr(sheet, "_ATTACK", button("Broken", do(meteor.treat, **broken)))
    monkeypatch.setattr("ui.button_walk.DEPTH", 1)
    found = faults(walk.__wrapped__("character=calm-meteor"))
    assert {action["play"]["do"] for (action, _), _ in found} == {"treat"}


def commands_sent(game, *fragments):
    steps = [step for fragment in fragments for each in walk(fragment) for step in each.steps]
    steps += [inner for step in steps if step["do"] == "in_turn" for inner in step["steps"]]
    return {step["do"] for step in steps if step.get("game") == game}


@pytest.mark.parametrize("game", TITLES)
def test_every_command_of_a_game_has_a_button(game):
    pages = [page for page in PAGES if page.endswith(game)]
    pages += [f"table&page={key}" for key in table_ui(game).pages]
    commands = {*rules(game).commands.by_name, *party_rules(game).commands.by_name}
    # A player's device sends this one by itself.
    commands -= {"report_attack"}
    # Only the whole party eats, with a group action that test_at_the_table.py taps.
    commands -= {"eat_and_pass_day"}
    # Its buttons are in a book's lists of gear, which tests/books taps.
    commands -= {"hand_out"}
    # They follow a roll on a phone, and tests/sync/test_sent_rolls.py taps them.
    commands -= {"settle_roll", "offer_to_tide", "answer_roll", "link_sent_roll"}
    assert commands - commands_sent(game, "", "table", *pages) == set()


@pytest.mark.parametrize("game", [game for game in TITLES if rules(game).has_making])
def test_every_step_of_making_a_character_has_a_button(game):
    assert making_rules(game).commands.by_name.keys() - commands_sent(game, "make") == set()


def dialogs_with_text(fragment):
    """A tab with each such dialog open, and the name of its first text field."""
    for path in {each.opened.path: each.path for each in walk(fragment) if each.opened}.values():
        tab = Walker(fragment, Store(stored()))
        for message in path:
            tab.handle(*message)
        tab.render()
        form = tab.dialogs.opened and tab.dialogs.form_state(tab.dialogs.opened.form).form
        if form and form.is_kept and not tab.question:
            shown = (name for name in form.fields if tab.front.css_first(f'[name="{name}"]'))
            name = next((name for name in shown if form.fields[name].is_text), None)
            if name and not form.fields[name].autosave:
                yield tab, name


def reopened(tab, opened):
    tab.dialogs.open(opened.path, opened.args, opened.who)
    return tab


@reading_once()
def test_only_cancel_throws_typed_text_away():
    tried = 0
    for fragment in PAGES:
        for tab, name in dialogs_with_text(fragment):
            opened, tried = tab.dialogs.opened, tried + 1
            tab.type({name: TEXT})
            assert reopened(tab.reloaded(), opened).field(name) == TEXT, opened
            assert reopened(tab.tap(close()), opened).field(name) == TEXT, opened
            assert reopened(tab.tap("Cancel").reloaded(), opened).field(name) != TEXT, opened
    assert tried > 20
