"""An app on an iPhone's Home Screen, against stand-ins for its share sheet and its wake lock."""

import json

import pytest
from playwright.sync_api import expect

from browser.steps import PHONE, go, open_app, sees, tap

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
# As the Web Share specification has it: one share at a time, each using up a recent tap.
# `sheet.close(name)` ends one, with that error if there is a name. Downloads save nothing.
HOME_SCREEN = """
navigator.standalone = true;
HTMLAnchorElement.prototype.click = () => {};
window.sheet = { takesFiles: true, tapExpires: false, saved: [] };
let isActive = false;
addEventListener("click", (event) => {
    isActive = event.isTrusted && !sheet.tapExpires;
    sheet.tapExpires = false;
}, true);
navigator.canShare = ({ files }) =>
    sheet.takesFiles && files.length > 0 && files.every((file) => file instanceof File);
navigator.share = async (data) => {
    if (sheet.close) throw new DOMException("Already sharing", "InvalidStateError");
    if (!isActive) throw new DOMException("No recent tap", "NotAllowedError");
    isActive = false;
    if (!navigator.canShare(data)) throw new TypeError("Cannot be shared");
    const error = await new Promise((closed) => (sheet.close = closed));
    delete sheet.close;
    if (error) throw new DOMException("Not shared", error);
    for (const file of data.files) sheet.saved.push([file.name, await file.text()]);
};
"""
REFUSE_LOCK = """
window.asked = 0;
navigator.wakeLock.request = async () => {
    asked++;
    throw new DOMException("Disallowed by permissions policy", "NotAllowedError");
};
"""
GRANT_LOCK = "navigator.wakeLock.request = async () => ({ released: false, async release() {} })"


def installed(new_context, version="18_4"):
    page = new_context(user_agent=IPHONE.format(version), viewport=PHONE).new_page()
    page.add_init_script(HOME_SCREEN)
    return page


def close_sheet(page, error=None):
    page.wait_for_function("() => sheet.close")
    page.evaluate("(error) => sheet.close(error)", error)


def test_a_backup_counts_only_once_the_share_sheet_has_saved_it(new_context):
    page = open_app(installed(new_context), "#demo=meteor")
    tap(page, "Lower HP", "All characters")
    for error, said in [("AbortError", "share sheet was closed"), ("DataError", "device refused")]:
        tap(page, "Back up everything")
        close_sheet(page, error)
        sees(page, f"The file was not saved: the {said}")
        sees(page, "No backup made yet")

    page.evaluate("sheet.takesFiles = false")
    tap(page, "Back up everything")
    sees(page, "cannot say if it was saved")
    sees(page, "No backup made yet")

    # Writing a long backup outlasts the tap that asked for it.
    page.evaluate("Object.assign(sheet, { takesFiles: true, tapExpires: true })")
    tap(page, "Back up everything")
    sees(page, "The file is ready")
    tap(page, "Save the file")
    sees(page, "No backup made yet")
    close_sheet(page)
    sees(page, "Last backup:")

    go(page, "demo=meteor")
    tap(page, "Whole log", "Export as Markdown")
    close_sheet(page)
    page.wait_for_function("() => sheet.saved.length === 2")
    (backup_name, backup), (log_name, log) = page.evaluate("sheet.saved")
    assert (backup_name[-5:], log_name) == (".json", "wherewithal-Ines-Okoro-log.md")
    assert json.loads(backup)["records"][0]["value"]["sheets"]["meteor"]["hp"] == 3
    assert "HP 4 → 3" in log


@pytest.mark.parametrize(("version", "warnings"), [("18_3_2", 1), ("18_4", 0)])
def test_a_wake_lock_that_is_granted_and_does_nothing_is_called_dead(
    new_context, version, warnings
):
    page = installed(new_context, version)
    page.add_init_script(GRANT_LOCK)
    tap(open_app(page), "Menu", "Keep the screen awake")
    expect(page.get_by_role("switch", name="Keep the screen awake")).to_be_checked()
    expect(page.get_by_text("Before iOS 18.4")).to_have_count(warnings)


def test_a_refused_wake_lock_says_so_until_it_is_granted(page):
    page.add_init_script(REFUSE_LOCK)
    tap(open_app(page), "Menu", "Keep the screen awake")
    sees(page, "The browser refused, so the screen may still sleep")
    assert page.evaluate("asked") == 1
    page.evaluate(f"() => void ({GRANT_LOCK})")
    tap(page, "Close", "Menu")
    expect(page.get_by_text("The browser refused")).to_have_count(0)
