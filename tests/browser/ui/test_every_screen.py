"""A campaign's own pages and their dialogs, and every page with a keyboard and large text."""

from playwright.sync_api import expect

from browser.audits import (
    VIOLATIONS,
    axe_faults,
    dialogs,
    layout_faults,
    load_axe,
    phone_faults,
)
from browser.steps import go, open_app, store
from ui.button_walk import stored
from wherewithal.store.transfer.links import pack

BLOCK = "Drone: 2 HP, 6 STR, 12 DEX, 8 WIL, cutters (d6)"
FROM_A_WIKI = pack({"game": "meteor", "widget": "stat-block", "text": BLOCK, "name": "Drone"})
TABS = ["community", "weighing", "gear", "roster", "notes"]
# No other test audits these.
OWN = [
    *(f"table&page={tab}" for tab in TABS),
    *("table&opponent=foe-meteor", f"opponent={FROM_A_WIKI}", "blank=kodranni"),
]
AUDITED_ELSEWHERE = [
    *("", "table", "make", "builder"),
    *("character=calm-kodranni", "character=dire-meteor", "character=calm-meat-space"),
]


def test_no_page_has_a_fault_of_access_and_nor_has_a_dialog_of_a_campaigns_tabs(page):
    store(page, stored())
    load_axe(open_app(page, "table"))
    faults = {}
    for fragment in (*AUDITED_ELSEWHERE, *OWN):
        go(page, fragment)
        expect(page.locator(".message-page")).to_have_count(0)
        faults[fragment] = phone_faults(page)
        if fragment in OWN:
            faults[fragment] += layout_faults(page) + axe_faults(page)
    # Those of the top bar and the sidebar are toured with the table.
    seen = {
        "pages.campaign.menu:menu",
        "ui.shell.tray.dialog:tray_dialog",
        "ui.shell.sidebar.log:whole_log",
    }
    for tab in TABS:
        go(page, f"table&page={tab}")
        for name in dialogs(page, seen):
            faults[name] = (
                phone_faults(page) + layout_faults(page) + page.evaluate(VIOLATIONS, None)
            )
    assert {where: found for where, found in faults.items() if found} == {}
    assert len(seen) > 15
