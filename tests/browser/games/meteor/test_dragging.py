"""Dragging an item between slots, with a mouse and with a finger."""

from playwright.sync_api import expect

from browser.seats import open_with
from browser.steps import PHONE, control, expect_result, tap

ITEMS = [
    {"name": "Rope"},
    {"name": "Lamp", "zone": "hands"},
    {"name": "Implant", "kind": "augmentation", "zone": "body"},
]


def opened(page):
    return open_with(page, "character=Ada", {"Ada": ("meteor", {"items": ITEMS})})


def names_in(page, zone):
    return page.locator(f".zone.{zone} .pick b")


def centre(page, name):
    box = control(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def library_requests(page):
    return page.evaluate(
        "performance.getEntriesByType('resource').filter((e) => e.name.includes('sortable')).length"
    )


def drag_with_mouse(page, name, target):
    page.mouse.move(**centre(page, name))
    page.mouse.down()
    expect(page.locator(".sortable-chosen")).to_have_count(1)
    page.mouse.move(**centre(page, target), steps=8)
    expect(page.locator(".sortable-drag")).to_be_visible()
    page.mouse.up()


def test_a_mouse_moves_and_swaps_items_and_a_refused_drop_changes_nothing(page):
    drag_with_mouse(opened(page), "Rope", "Lamp")
    expect(names_in(page, "hands")).to_have_text(["Rope"])
    expect(names_in(page, "backpack")).to_have_text(["Lamp"])
    drag_with_mouse(page, "Lamp", "Empty slot on the body")
    expect(names_in(page, "body")).to_have_text(["Lamp", "Implant"])
    drag_with_mouse(page, "Rope", "Implant")
    expect_result(page, "Rope needs a slot")
    drag_with_mouse(page, "Rope", "Body Save")
    expect(names_in(page, "hands")).to_have_text(["Rope"])
    tap(page, "Undo")
    expect(names_in(page, "backpack")).to_have_text(["Lamp"])
    expect(page.locator(".sortable-drag, .sortable-ghost, [data-over]")).to_have_count(0)


def test_a_finger_drags_after_a_rest_and_otherwise_scrolls(new_context):
    page = opened(new_context(viewport=PHONE, is_mobile=True).new_page())
    assert library_requests(page) == 0
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    # The very first touch both fetches the library and drags.
    start, end = centre(page, "Rope"), centre(page, "Empty slot in the hands")
    touch("touchStart", start)
    expect(page.locator(".sortable-chosen")).to_have_count(1)
    for step in range(1, 9):
        touch("touchMove", {key: start[key] + (end[key] - start[key]) * step / 8 for key in start})
    expect(page.locator(".zone.hands [data-over]")).to_have_count(1)
    touch("touchEnd")
    expect(names_in(page, "hands")).to_have_text(["Rope", "Lamp"])
    assert (page.evaluate("scrollY"), library_requests(page)) == (0, 1)

    tap(page, "Rope", "Move here: backpack")
    scroll = {"yDistance": -120, "gestureSourceType": "touch", "preventFling": True}
    session.send("Input.synthesizeScrollGesture", {**centre(page, "Rope"), **scroll})
    assert page.evaluate("scrollY") > 50
    expect(names_in(page, "backpack")).to_have_text(["Rope"])
    expect(control(page, "Rope")).to_have_attribute("aria-pressed", "false")
