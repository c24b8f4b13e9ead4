"""The builder keeps an author's work, and its snippets are short and say all that was set up."""

import json

import pytest

import wherewithal
from driver import FakeHost, Store, Tab, seated
from wherewithal.embed.builder import page as builder_page
from wherewithal.embed.widget.changes import changed, changes_between
from wherewithal.embed.widget.views import show_sheet
from wherewithal.embed.widget.widget import Widget
from wherewithal.engine.model.character import Character
from wherewithal.games import meteor
from wherewithal.schema import InvalidError
from wherewithal.ui.kit.taps import do

RECORD = "Record an example from here"


def options(tab):
    tab.render()
    return tab.page.options


def steps(tab):
    return json.loads(options(tab)["script"])["steps"]


def note(tab, number, text):
    name = tab.front.css('[name^="notes."]')[number - 1].attributes["name"]
    return tab.type({name: text})


def read_back(tab):
    return Widget(FakeHost(), options(tab))


@pytest.fixture
def recording():
    tab = Tab("builder").type({"kind": "meteor/saves", "title": "Nerves", "platform": "jekyll"})
    return note(tab.tap("Lower Body", RECORD, "Body Save", "Lower HP"), 1, "She ducks.")


@pytest.mark.parametrize(
    "upset",
    [
        lambda tab: tab.tap("Reset"),
        lambda tab: tab.at("demo=meteor").at("builder"),
        lambda tab: tab.reloaded(),
        lambda tab: tab.type({"kind": "/dice"}).type({"kind": "meteor/saves"}),
        lambda tab: (
            tab.type({"kind": "/dice"}).tap("Roll d6").reloaded().type({"kind": "meteor/saves"})
        ),
        lambda tab: tab.tap("Discard the recording", "Bring it back"),
    ],
    ids=["reset", "navigation", "reload", "another kind", "both", "discard"],
)
def test_a_recording_outlasts(recording, upset):
    options(recording)
    before = recording.page.snippets
    assert "She ducks." in before[-1].text
    tab = upset(recording)
    options(tab)
    assert tab.page.snippets == before
    assert [step["do"] for step in steps(tab.tap("Undo", "Training Save"))] == ["save", "save"]


def test_reset_says_that_the_recording_is_kept_and_works_once_it_is_discarded(recording):
    assert "Your recording is kept" in recording.tap("Reset").shown
    assert options(recording.tap("Discard the recording", "Reset")).keys() == {
        "game",
        "widget",
        "name",
    }


def test_an_idle_tab_does_not_write_over_a_recording(recording):
    options(recording)
    idle = recording.reloaded()
    options(recording.tap("Training Save"))
    options(idle)
    assert len(steps(recording.reloaded())) == 3


def test_a_note_stays_with_a_roll_that_is_amended():
    tab = Tab("builder").type({"kind": "kodranni/sheet"}).tap(RECORD, "Roll")
    [step] = steps(note(tab, 1, "She looks.").tap("Opponent's Marks", "2 Marks"))
    assert (step["note"], step["against"]) == ("She looks.", 2)


def test_steps_past_100_are_kept_and_past_the_limit_the_author_is_told(monkeypatch):
    tab = Tab("builder").tap(RECORD)
    for _ in range(103):
        tab.page.widget.handle(do(meteor.save, "body").data)
    assert len(steps(tab)) == len(steps(tab.reloaded())) == 103
    monkeypatch.setattr(builder_page, "MAX_EXAMPLE_STEPS", 101)
    assert "the snippet leaves out the last 2" in tab.shown


def test_a_full_device_says_that_the_work_is_not_stored():
    tab = Tab("builder", Store(quota=0)).tap(RECORD, "Body Save")
    assert "will not store your work" in tab.shown
    assert len(steps(tab)) == 1


def test_picks_reach_the_reader_and_outlast_a_reload():
    tab = Tab("builder").type({"kind": "kodranni/sheet"}).tap("Guile", "Archery", "d12")
    assert "Guile" in (played := tab.page.widget.render())
    assert read_back(tab).render() == played
    assert read_back(tab.reloaded()).render() == played


def test_a_label_in_the_tray_is_kept_and_bad_dice_are_not_dropped_in_silence():
    tab = Tab("builder").type({"kind": "/dice", "text": "D8 disarm"})
    assert options(tab)["dice"] == options(tab.reloaded())["dice"] == "d8 disarm"
    assert "the snippet leaves it out" in tab.type({"text": "2d"}).shown


def test_a_characters_snippet_has_every_sheet_and_no_notes():
    ada = Character("Ada", {"meteor": {}, "meat-space": {"strain": 7}}, notes="A secret")
    tab = seated("builder", {"ada": ada}).type({"kind": "ada/character", "preview": True})
    widget = read_back_without_preview(tab)
    assert widget.character().notes == ""
    assert "Body Save" in widget.render()
    widget.handle(show_sheet("meat-space").data)
    assert widget.send({"do": "end_turn"})["sheet"]["strain"] == 7


def read_back_without_preview(tab):
    return Widget(FakeHost(), {k: v for k, v in options(tab).items() if k != "preview"})


@pytest.mark.parametrize(
    ("kind", "tap"),
    [
        ("meteor/sheet", "Lower Body"),
        ("meteor/slots", "Add Fatigue"),
        ("kodranni/sheet", "Lower Exertion"),
        ("kodranni/tide", "A step for The ford"),
        ("meat-space/exhaustion", "Lower Strain"),
    ],
)
def test_one_changed_value_costs_tens_of_characters(kind, tap):
    tab = Tab("builder").type({"kind": kind})
    options(tab)
    plain = len(tab.page.snippets[-1].text)
    assert read_back(tab.tap(tap)).state() == tab.page.widget.state()
    assert 10 < len(tab.page.snippets[-1].text) - plain < 100


def test_a_partys_recording_is_a_script_that_names_its_members():
    tab = Tab("builder").type({"kind": "kodranni/opposed"})
    tab.tap(RECORD, "Roll both", "Lower Exertion").render()
    script = json.loads(options(tab.reloaded())["script"])
    assert (script["steps"][0]["first"]["who"], script["steps"][1]["who"]) == ("Sunniva",) * 2
    assert wherewithal.run(script)[-1]["members"] == tab.page.widget.state()["members"]


@pytest.mark.parametrize(
    ("base", "target", "changes"),
    [
        ({"a": 1, "b": 2}, {"a": 1, "c": 3}, {"b": None, "c": 3}),
        ({"a": [{"n": 1}, {"n": 2}]}, {"a": [{"n": 1}, {"n": 5}]}, {"a": {"1": {"n": 5}}}),
        ({"a": ["x", "y", "z"]}, {"a": ["y", "z"]}, {"a": {"0": None}}),
        ({"a": ["x"]}, {"a": ["x", "y"]}, {"a": {"1": "y"}}),
        ({}, {"a": ["x"]}, {"a": ["x"]}),
    ],
)
def test_changes_name_only_what_differs(base, target, changes):
    assert changes_between(base, target) == changes
    assert changed(base, changes) == target


def test_a_change_to_a_list_needs_a_number():
    with pytest.raises(InvalidError, match=r"changes\.items: must be one of"):
        Widget(FakeHost(), {"game": "meteor", "changes": '{"items": {"rope": {}}}'})


def test_each_widget_has_its_own_title():
    tab = Tab("builder").type({"title": "My sheet"}).type({"kind": "meteor/stat-block"})
    assert "name" not in options(tab)
    tab = tab.reloaded().type({"kind": "meteor/sheet"})
    assert options(tab)["name"] == "My sheet"
