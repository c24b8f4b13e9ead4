"""On a phone, what is used every minute shares the first screen with its result."""

import pytest
from playwright.sync_api import expect

from browser.seats import LOADED, SAMPLES, open_with
from browser.steps import BEFORE_TAP, PHONE, control, expect_result, go, out_of_reach, tap
from wherewithal.games.kodranni.lists import RULING_FOUNDATION

SHEETS = {
    **SAMPLES,
    "veteran": (
        "kodranni",
        {
            **SAMPLES["kodranni"][1],
            "skills": {name: {"rating": 1} for name in list(RULING_FOUNDATION)[:12]},
            "echoes": [{"title": "Keep the ford open"}, {"title": "Find the drowned bell"}],
        },
    ),
    "versatile": (
        "meat-space",
        {
            **LOADED["meat-space"],
            "conditions": [],
            "strain": 20,
            "abilities": [{"name": f"Feint {n}", "action_points": n % 2} for n in range(6)],
        },
    ),
    "free": ("meat-space", {"abilities": [{"name": f"Feint {n}"} for n in range(9)]}),
}
METEOR = ".tile button, .stress-dice button, .slots > .row button, .zone button"
KODRANNI = ".foundation, .skill-grid button, .tier, .echo, .option > button"
MEAT_SPACE = ".strain button, .exhaustion button, .points button, .ability > button"
# Whose sheet, the taps and faces, words of their result, and all that must still be in reach.
MINUTES = [
    ("meteor", ["Body Save", 16], "Body Save", METEOR),
    ("meteor", ["Attack with Cutting torch", 5], "Attack for", METEOR),
    ("meteor", ["Attack", "Roll the attack", 5], "Attack for", METEOR),
    ("meteor", ["Take damage", "Take 2"], "HP", METEOR),
    ("meteor", ["Stress Save d4", 15, 2], "Stress Save", METEOR),
    ("kodranni", ["Archery", "Guile", "d12", "Roll with Exertion", 8, 2, 3, 7], "Mark", KODRANNI),
    ("veteran", ["Thrown", "Guile", "Echo: Find", "Roll", 8, 2, 7], "Mark", KODRANNI),
    ("meat-space", ["Take cover", 3], "Take cover", MEAT_SPACE),
    ("versatile", ["Feint 4", "Feint 4", 3], "Feint 4", MEAT_SPACE),
    ("free", ["Feint 8", "Feint 8", 3], "Feint 8", MEAT_SPACE),
]


@pytest.fixture
def page(new_context):
    return open_with(new_context(viewport=PHONE, is_mobile=True).new_page(), "", SHEETS)


def thumb(page, *names):
    """Touch each where it is. Unlike `tap`, this never scrolls to it."""
    for name in names:
        found = control(page, name)
        expect(found).to_be_visible()
        assert not out_of_reach(found)
        found.evaluate(BEFORE_TAP)
        box = found.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_function("() => !window.isTapOnItsWay")


def test_the_usual_taps_and_their_results_need_no_scrolling(page):
    go(page, "character=meteor")
    tap(page, "Physical dice")
    go(page, "")
    for who, taps, told, usual in MINUTES:
        go(page, f"character={who}")
        expect(page.get_by_role("heading", level=1)).to_have_text(who)
        thumb(page, *taps)
        expect_result(page, told)
        assert page.evaluate("scrollY") == 0, taps
        assert out_of_reach(page.locator(usual)) == [], taps

    go(page, "character=meteor")
    thumb(page, "Cutting torch", "Edit Cutting torch")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Cutting torch")
    thumb(page, "Close", "Edit Abilities and HP")
    assert not out_of_reach(control(page, "Save"))
    thumb(page, "Close", "Take damage")
    expect(page.locator("dialog .pad")).to_be_visible()
    assert page.locator("dialog .pad").bounding_box()["y"] > PHONE["height"] / 2

    go(page, "make")
    thumb(page, "Raise Authority", "Add a Skill", "Slash", "Close")
    expect(page.locator(".budgets")).to_have_text("3 Foundation points11 Skill points")
    page.locator(".step-birth_omen").evaluate("(step) => step.scrollIntoView()")
    thumb(page, "Roll the Birth Omen", 9, "Roll the Guiding Hand", 9)
    expect_result(page, "Guiding Hand")
    assert not out_of_reach(page.locator(".progress button, .rolled button"))
