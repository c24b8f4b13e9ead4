"""Widgets and their snippets, without a browser."""

import json
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from markupsafe import escape
from selectolax.lexbor import LexborHTMLParser

import wherewithal
from driver import FakeHost, Tab, message_of
from paths import TESTS
from ui.button_walk import kind_of
from wherewithal.embed.builder.snippets import PLATFORMS, snippets
from wherewithal.embed.widget.options import mechanics
from wherewithal.embed.widget.views import step_example
from wherewithal.embed.widget.widget import Widget
from wherewithal.engine.model.ids import without_ids
from wherewithal.games import TITLES, rules
from wherewithal.schema import InvalidError, dump
from wherewithal.ui.shell.tray.tray import throw

SCRIPTS = sorted((TESTS / "scripts").glob("*.json"))
SCRIPTS = [path for path in SCRIPTS if "sheet" in json.loads(path.read_bytes())]
SITE = "https://example.org/app/"
AWKWARD = {"game": "meteor", "name": "a'b\"c <i> & ]] | }} {% endraw %} 100% + é\n🚀"}


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_an_example_shows_the_sheets_that_run_gives(path):
    script = json.loads(path.read_text())
    widget = Widget(FakeHost(), {"script": path.read_text()})
    for number, entry in enumerate(wherewithal.run(script), 1):
        widget.handle(step_example(1).data)
        shown = without_ids(widget.page.subject().value.sheets[script["game"]])
        assert dump(shown) == entry["sheet"]
        assert entry["message"] in widget.announcement()
        assert f"Step {number} of" in widget.render()


def test_rolled_dice_stay_the_same_when_an_example_is_stepped_back_over():
    steps = [{"do": "roll_character"}]
    widget = Widget(
        FakeHost(), {"script": json.dumps({"game": "meteor", "sheet": {}, "steps": steps})}
    )
    widget.show(1)
    first = widget.render()
    widget.show(0)
    widget.show(1)
    assert widget.render() == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "meteor", "sheet": '{"bodi": 3}'}, "sheet.bodi: is not known"),
        ({"game": "meteor", "sheet": "{}", "script": "{}"}, "only one of sheet and script"),
        ({"script": '{"game": "meteor", "sheet": {}, "steps": [{"do": "fly"}]}'}, r"steps\[0\].do"),
        ({"game": "kodranni", "script": SCRIPTS[-1].read_text()}, "for another game"),
        ({"widget": "exertion", "script": SCRIPTS[-1].read_text()}, "sheet, saves, slots"),
        ({"share": "1.eNpV"}, "share: it is incomplete"),
        ({"widget": "dice", "dice": "d0"}, "dice: "),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(InvalidError, match=message):
        Widget(FakeHost(), options)


def test_the_tray_widget_shows_its_roll():
    widget = Widget(FakeHost(), {"widget": "dice"})
    widget.handle(throw("3d1+2", "").staying().data)
    assert "<b>5</b>" in widget.render()


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_snippet_carries_any_text_unchanged(platform):
    text = snippets(platform, SITE, AWKWARD, "Title")[-1].text
    tags = {}
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update({tag: dict(attributes)})
    parser.feed(text)
    if "wherewithal-widget" in tags:
        assert tags["wherewithal-widget"] == AWKWARD
        assert text.count("{%") == (2 if platform == "jekyll" else 0)
    else:
        link = tags["iframe"]["src"] if tags else text.replace("|", " ").split()[0]
        pairs = (pair.split("=") for pair in link.partition("#")[2].split("&"))
        assert {key: unquote(value) for key, value in pairs} == AWKWARD


def test_a_recording_replays_to_the_sheet_that_was_played():
    tab = Tab("builder").type({"kind": "kodranni/sheet"})
    tab.tap("Lower Exertion", "Record an example from here", "Guile", "Roll with Exertion")
    tab.tap("Opponent's Marks", "4 Marks", "Lower Exertion", "Undo")
    tab.tap("Pass a day", "Rest, then pass the day").render()
    script = json.loads(tab.page.options["script"])
    assert [step["do"] for step in script["steps"]] == ["roll", "rest", "pass_day"]
    assert (script["sheet"]["exertion"], script["steps"][0]["against"]) == (3, 4)
    played = tab.page.widget.page.subject().value.sheets["kodranni"]
    assert wherewithal.run(script)[-1]["sheet"] == dump(without_ids(played))
    assert not tab.repo.ids()


PARTIES = sorted((TESTS / "scripts").glob("*.json"))
PARTIES = [path for path in PARTIES if "members" in json.loads(path.read_bytes())]


@pytest.mark.parametrize("path", PARTIES, ids=lambda path: path.stem)
def test_a_partys_example_shows_what_run_gives_and_so_does_sending_its_steps(path):
    script = json.loads(path.read_text())
    stepped, sent = (Widget(FakeHost(), {"script": path.read_text()}) for _ in range(2))
    for step, entry in zip(script["steps"], wherewithal.run(script), strict=True):
        stepped.handle(step_example(1).data)
        state = {key: entry[key] for key in ("members", "campaign")}
        assert stepped.state() == state
        assert entry["message"] in stepped.announcement()
        assert sent.send(step)["status"] == entry["status"]
        assert sent.state() == state
    assert all(escape(name) in stepped.render() for name in script["members"])


def taps_in(widget):
    root = LexborHTMLParser(widget.render()).body
    buttons = (root.css_first("dialog") or root).css("button[data-do]:not([aria-disabled])")
    return {kind_of(*message): message for message in map(message_of, buttons)}


FORMS = [{"widget": name, "size": size} for name in mechanics() for size in ("full", "compact")]
FORMS += [
    {"script": json.dumps({"game": game, "members": {"A": each, "B": each}, "steps": []})}
    for game in TITLES
    for each in [rules(game).sample]
]


@pytest.mark.parametrize("options", FORMS, ids=lambda each: "-".join(each.values())[:24])
def test_no_button_of_a_mechanic_or_a_party_leads_to_an_unexpected_error(options):
    seen, paths = set(), [()]
    for path in paths:
        widget = Widget(FakeHost(), options)
        for message in path:
            widget.handle(*message)
        new = {kind: each for kind, each in taps_in(widget).items() if kind not in seen}
        assert "Something went wrong" not in widget.render(), path
        seen |= new.keys()
        paths += [(*path, message) for message in new.values() if len(path) < 3]
    assert len(paths) > 3
