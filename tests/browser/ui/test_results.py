"""A roll as an event: motion, the marks on what changed, sound, and the room that it takes."""

from playwright.sync_api import expect

from browser.audits import axe_faults, layout_faults, load_axe
from browser.seats import card, open_with
from browser.steps import PHONE, go, out_of_reach, tap

SHAKEN = ("meteor", {"resolve": 3, "resolve_max": 9})
# Motion is over too soon to be looked for, so it is written down as it starts.
RECORD = """
window.heard = { moved: [], notes: 0, pulses: 0, said: [] };
const { animate } = Element.prototype;
Element.prototype.animate = function (...given) {
  heard.moved.push(this.classList[0]);
  return animate.apply(this, given);
};
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };
navigator.vibrate = () => ++heard.pulses;
addEventListener("DOMContentLoaded", () => new MutationObserver((changes) => {
  for (const { addedNodes } of changes) heard.said.push(addedNodes[0].textContent);
}).observe(document.querySelector("#announcer"), { childList: true }));
"""


def since_last_look(page):
    return page.evaluate(
        "() => { const was = heard; heard = { moved: [], notes: 0, pulses: 0, said: [] };"
        " return was; }"
    )


def test_a_roll_moves_sounds_and_is_announced_once_and_only_as_asked(page):
    page.add_init_script(RECORD)
    open_with(page, "character=Ada", {"Ada": SHAKEN})
    tap(page, "Physical dice", "Stress Save d6", 15, 4, 1, 2)
    expect(page.locator("[data-changed]")).to_have_text(["0/9"])
    first = since_last_look(page)
    assert sorted(first["moved"]) == ["alert-strip"] + ["die"] * 4 + ["value"]
    assert (first["notes"], first["pulses"]) == (0, 0)
    [said] = first["said"]
    assert said.endswith("Panic: Fight. For 2 rounds, or until its source is gone.")

    tap(page, "Menu", "Sound", "Vibration", "Close")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("[data-changed]")).to_have_text(["0/9"])
    assert since_last_look(page) == {"moved": [], "notes": 0, "pulses": 0, "said": []}

    page.emulate_media(reduced_motion="reduce")
    tap(page, "Take damage", "Take 1")
    expect(page.locator("[data-changed]")).to_have_text(["2/3"])
    tap(page, "Body Save", 3)
    expect(page.locator(".result h2")).to_have_text("Body Save passed")
    expect(page.locator("[data-changed], .alert-strip")).to_have_count(0)
    still = since_last_look(page)
    assert (still["moved"], still["pulses"], len(still["said"])) == ([], 1, 2)
    assert still["notes"]

    tap(page, "Undo", "Show the last result")
    expect(page.locator(".change")).to_have_text(["HP 3 → 2"])
    assert since_last_look(page)["notes"] == 0


def test_on_a_phone_a_result_for_six_leaves_two_cards_and_none_takes_no_room(page):
    page.set_viewport_size(PHONE)
    open_with(page, "table", dict.fromkeys(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"], SHAKEN))
    load_axe(page)
    expect(page.locator(".card")).to_have_count(6)
    assert page.locator(".docked").bounding_box()["height"] == 0
    tap(page, "Physical dice", "Stress Save", "Stress Save d4", 2, 15, 1, 1, 18, 4, 2, 3, 1, 1)
    expect(page.locator(".turning")).to_contain_text("Di Panic")
    expect(card(page, "Di").locator("[data-changed]")).to_have_text(["0/9", "Panic: Fight (3)"])
    assert page.locator(".docked").bounding_box()["height"] < PHONE["height"] * 0.28
    assert not out_of_reach(page.locator(".turning, .gist"))
    working = page.locator(".working").first
    expect(working).to_be_hidden()
    faults = axe_faults(page)
    tap(page, "Working")
    expect(working).to_be_visible()
    faults += layout_faults(page) + axe_faults(page)
    go(page, "character=Di")
    expect(page.locator(".change")).to_have_count(2)
    assert faults + layout_faults(page) + axe_faults(page) == []
