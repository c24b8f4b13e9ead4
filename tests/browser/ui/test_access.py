"""For everyone: screen readers, keyboards, small screens, zoom and any name."""

from importlib import import_module
from pkgutil import iter_modules

import pytest
from playwright.sync_api import expect

from browser.audits import axe_faults, dialogs, layout_faults, load_axe
from browser.seats import LOADED, NOTES, SAMPLES, open_with
from browser.steps import control, expect_result, expect_track, go, open_app, tap
from wherewithal.engine.catalogue import package_of
from wherewithal.ui.kit.taps import Target

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 3
MIXED = "محمد الخوارزمي 山田太郎 Zoë’s <b>“Ünit”</b> 👩🏽‍🚀🚀"
ODD = {
    "meteor": {"skills": [LONG, MIXED], "items": [{"name": LONG, "damage": 6}, {"name": MIXED}]},
    "kodranni": {
        "skills": {LONG: {"foundation": "guile"}, MIXED: {"foundation": "guile"}},
        "echoes": [{"title": LONG}, {"title": MIXED}],
        "items": [LONG, MIXED],
    },
    "meat-space": {"abilities": [{"name": LONG}, {"name": MIXED}], "performed": [LONG]},
}
# What to tap first, so that a result and the dialogs that follow from it are there too.
FIRST = {"meteor": ["Body Save", "Flares"], "kodranni": ["Roll"], "meat-space": ["Take cover"]}


SHARED_DIALOGS = [
    "sync.ui.share:share",
    "ui.shell.sidebar.log:whole_log",
    "ui.kit.name_dialogs:rename_dialog",
]


def own_dialogs(game):
    """Those of the game's sheet, which are in its `dialogs` and `editors`."""
    package = import_module(f"{package_of(game)}.ui")
    names = {each.name for each in iter_modules(package.__path__)} & {"dialogs", "editors"}
    found = [
        each
        for name in names
        for each in vars(import_module(f"{package.__name__}.{name}")).values()
    ]
    return {each.head["open"] for each in found if isinstance(each, Target) and "open" in each.head}


def faults_here(page, where):
    return [f"{where}: {fault}" for fault in (*layout_faults(page), *axe_faults(page))]


def faults_in_and_under(page, where, seen):
    faults = faults_here(page, where)
    for name in dialogs(page, seen):
        faults += faults_here(page, name)
    return faults


@pytest.mark.parametrize("game", SAMPLES)
def test_a_sheet_and_its_dialogs_pass_axe_fit_small_screens_and_have_big_controls(page, game):
    open_with(page, "character=calm", {"calm": SAMPLES[game], "dire": (game, LOADED[game])})
    load_axe(page)
    tap(page, *FIRST[game])
    seen = set() if game == "meteor" else set(SHARED_DIALOGS)
    faults = faults_in_and_under(page, "calm", seen)
    go(page, "character=dire")
    faults += faults_in_and_under(page, "dire", seen)
    assert not faults, "\n".join(faults)
    assert own_dialogs(game) - seen == set()


def test_the_other_pages_and_their_dialogs_do_too(page):
    sheets = {game: (game, sheet) for game, sheet in LOADED.items()}
    open_with(page, "table", {**sheets, "calm": SAMPLES["kodranni"]})
    load_axe(page)
    tap(page, "Add someone", "Add an opponent")
    page.get_by_label("Name").fill("Raiders")
    tap(page, "Save", "Start a Tide", "Start", "Next Turn", "Short rest")
    seen = {*own_dialogs("meteor"), *own_dialogs("kodranni")}
    faults = faults_in_and_under(page, "table", seen)
    tap(page, "Dice tray", "Roll d20")
    faults += faults_here(page, "tray")
    tap(page, "Close", "Physical dice", "Stress Save", "Stress Save d4")
    faults += faults_here(page, "asking for a die")
    tap(page, "Close", "More for everyone", "Pass a day")
    faults += faults_here(page, "asking for a choice")
    go(page, "character=calm")
    tap(page, "Menu", "Delete")
    faults += faults_in_and_under(page, "front", seen)
    for fragment in ("make", "character=calm", "character=missing"):
        go(page, fragment)
        faults += faults_in_and_under(page, fragment, seen)
    assert not faults, "\n".join(faults)


def test_long_names_other_scripts_and_emoji_break_no_layout(page):
    sheets = {game: (game, sheet) for game, sheet in ODD.items()}
    names = {"meteor": LONG, "kodranni": LONG, "meat-space": MIXED, "other": MIXED}
    open_with(page, "table", {**sheets, "other": sheets["kodranni"]}, names, LONG + NOTES)
    tap(page, "Next Turn", "Short rest")
    faults, seen = [], set()
    for fragment in ("table", "", *(f"character={game}" for game in ODD)):
        go(page, fragment)
        faults += [f"{fragment}: {fault}" for fault in layout_faults(page)]
        for name in dialogs(page, seen):
            faults += [f"{name}: {fault}" for fault in layout_faults(page)]
    assert not faults, "\n".join(faults)
    expect(page.get_by_role("heading", level=1)).to_have_text(MIXED)


def press(page, name, key="Enter"):
    """Tab to a control, and press it."""
    wanted = control(page, name).element_handle()
    for _ in range(120):
        if wanted.evaluate("(element) => element === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_the_keyboard_alone_plays_and_the_focus_stays_where_it_was(page):
    open_app(page)
    press(page, "Try Meteor")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    press(page, "Lower Resolve", "Space")
    for _ in range(7):
        page.keyboard.press("Enter")
    expect_track(page, "Resolve", "0/9")
    expect(control(page, "Lower Resolve")).to_be_focused()

    press(page, "Take damage")
    press(page, "Take 2")
    expect(control(page, "Take damage")).to_be_focused()
    press(page, "Flares")
    press(page, "Move here: hands")
    expect_result(page, "Flares")
    expect(page.locator(".slots :focus")).to_have_count(1)
    press(page, "Add item")
    page.keyboard.type("Rope\n")
    expect(control(page, "Add item")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(control(page, "Add item")).to_be_focused()

    press(page, "End Panic")
    expect_result(page, "The Panic is over")
    # Not on the next banner's button, which a second press would then play.
    expect(page.locator(".dock")).to_be_focused()


def test_no_button_of_any_page_drops_the_focus(page):
    open_with(page, "", SAMPLES)
    for fragment in ("table", "make", *(f"character={game}" for game in SAMPLES)):
        go(page, fragment)
        pressed, dropped = page.evaluate(
            """() => {
              const dropped = [];
              const buttons = () => document.querySelectorAll(".sheet button:not([aria-disabled])");
              let pressed = 0;
              for (let button; (button = buttons()[pressed]); pressed++) {
                const action = button.dataset.do;
                button.focus();
                button.click();
                document.querySelector('dialog [aria-label="Close"]')?.click();
                if (!document.activeElement.closest("main")) dropped.push(action);
              }
              return [pressed, dropped];
            }"""
        )
        assert pressed > 10
        assert not dropped


def test_results_are_announced_and_the_same_one_twice_is_announced_twice(page):
    open_app(page, "demo=kodranni")
    page.evaluate(
        """() => {
          window.heard = [];
          new MutationObserver((changes) => changes
            .filter(({ target }) => target.matches?.("[aria-live]"))
            .forEach(({ addedNodes }) => addedNodes.forEach((node) => heard.push(node.textContent)))
          ).observe(document.body, { childList: true, subtree: true });
        }"""
    )
    tap(page, "Physical dice", "Roll", 8, 8, 2, "Roll", 8, 8, 2, "Archery")
    assert page.evaluate("heard") == ["2 Marks. Strength 2 = 2d8."] * 2
    tap(page, "Harm and healing", "Raise Fog")
    expect(page.locator("dialog [aria-live]")).to_contain_text("Fog 0 → 1")
