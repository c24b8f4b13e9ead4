"""Backup files, through the browser's own downloads, picker and drop."""

import json
import re

from playwright.sync_api import expect

from browser.steps import (
    FROZEN,
    STORED,
    ZOE,
    cards,
    confirm_import,
    download,
    expect_value,
    go,
    open_app,
    pick,
    sees,
    store,
    stored,
    tap,
)
from store.test_restoring import crowd
from wherewithal.store.transfer.backups import MAX_BACKUP_BYTES, read_backup

BACKUP = (FROZEN / "backup.json").read_bytes()
NAMES = ["Дез Марроу", "Sigrún Øxnadóttir", 'Zoë’s "Ünit" 🚀']
MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>\"'>&amp;"

# From inside the page, where the import cannot end between the look and the key.
ESCAPE_ONCE_THE_BAR_MOVES = """() => {
    const shares = new Set();
    const look = () => {
        shares.add(document.querySelector("dialog progress")?.value);
        if (shares.size <= 3 || !localStorage.length) return requestAnimationFrame(look);
        const escape = new KeyboardEvent("keydown", { key: "Escape", bubbles: true });
        document.querySelector("dialog").dispatchEvent(escape);
        window.hasEscaped = true;
    };
    look();
}"""


def drop(page, data):
    carried = page.evaluate_handle(
        """(bytes) => {
            const carried = new DataTransfer();
            carried.items.add(new File([new Uint8Array(bytes)], "backup.json"));
            return carried;
        }""",
        list(data),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": carried})


def values(backup):
    incoming = read_backup(backup)
    return {each.id: (each.value, each.log) for each in incoming}


def test_after_all_site_data_is_wiped_one_backup_restores_everything(page):
    store(page, {key: text for key, text in STORED.items() if "last_backup" not in key})
    sees(open_app(page), "No backup made yet")
    backup = download(page, "Back up everything")
    sees(page, re.compile(r"Last backup: \d+ \w+ \d{4}"))

    page.goto("licences.txt")
    page.evaluate("localStorage.clear()")
    expect(cards(open_app(page))).to_have_count(0)
    pick(page, backup)
    confirm_import(page)
    expect(cards(page)).to_have_text(NAMES)
    open_app(page)
    assert values(download(page, "Back up everything")) == values(BACKUP)
    go(page, "table")
    sees(page, "Raiders")


def test_a_backup_saved_again_with_a_byte_order_mark_and_crlf_imports_unchanged(page):
    text = BACKUP.decode().replace("\n", "\r\n")
    pick(open_app(page), text.encode("utf-8-sig"))
    confirm_import(page)
    assert values(download(page, "Back up everything")) == values(BACKUP)
    for encoding in ("utf-16", "utf-16-be", "utf-32"):
        drop(page, text.encode(encoding))
        expect(page.get_by_text("the same as yours")).to_have_count(5)
        tap(page, "Close")


def test_a_backup_imported_twice_or_over_newer_play_changes_nothing_unasked(page):
    drop(open_app(page), BACKUP)
    confirm_import(page)
    go(page, f"character={ZOE}")
    tap(page, "Lower Body")

    def import_again(choice=None):
        drop(page, BACKUP)
        row = page.get_by_role("group", name="older than yours")
        if choice:
            row.get_by_label(choice).check()
        confirm_import(page)
        names = cards(page).all_text_contents()
        go(page, f"character={ZOE}")
        return sorted(names)

    assert import_again() == sorted(NAMES)
    expect_value(page, "Body", "10/14")
    assert import_again("Keep both") == sorted([*NAMES, f"{NAMES[2]} (copy)"])
    expect_value(page, "Body", "10/14")
    assert len(import_again("Replace")) == 4
    expect_value(page, "Body", "11/14")
    tap(page, "Undo")
    expect_value(page, "Body", "10/14")


def test_bad_files_are_refused_whole_and_python_lives_on(page, tmp_path):
    huge = tmp_path / "backup.json"
    with huge.open("wb") as file:
        file.truncate(MAX_BACKUP_BYTES + 1)
    open_app(page)
    for data, reason in [
        (BACKUP.replace(b'"strain": 5', b'"strain": "5"'), "sheets.meat-space.strain: must be a"),
        (b'{"wherewithal":' + b"[" * 1_000_000, "nested too deeply"),
        (b'{"wherewithal":' * 33 + b"1" + b"}" * 33, "nested too deeply"),
        (BACKUP[:3_000], "not valid JSON"),
        ('{"wherewithal": "Zoë"}'.encode("cp1252"), "save it as UTF-8"),
        (b"# Notes", "Pick a file made by"),
        (huge, "too large"),
    ]:
        pick(page, data)
        sees(page, reason)
        tap(page, "Close")
    assert stored(page) == {}
    pick(page, BACKUP)
    confirm_import(page)
    expect(cards(page)).to_have_count(3)


def test_a_large_import_paints_its_progress_and_can_be_stopped(page):
    pick(open_app(page), json.dumps(crowd(200, log=100)).encode())
    page.locator("dialog .import-list").wait_for(timeout=60_000)
    page.evaluate(ESCAPE_ONCE_THE_BAR_MOVES)
    tap(page, "Import")
    page.wait_for_function("() => window.hasEscaped")
    sees(page, "Stopped. Nothing has changed.")
    expect(cards(page)).to_have_count(0)
    assert [key for key in stored(page) if ":setting:" not in key] == []


def test_markup_in_any_name_note_or_log_line_is_text(page):
    text, markup = BACKUP.decode(), json.dumps(MARKUP)[1:-1]
    for name in (
        *("Дез", "Sigrún", "Zoë", "Owes", "Salvage", "Flares", "Cracked", "Bell casting", "Rope"),
        *("Keep the ford", "Oathbound", "Dodge", "Wolf", "Raiders", "The ice", "Proud"),
        *("Find the well", "Notes edited", "7 is at", "4 Marks", "Words spoken"),
    ):
        assert f'"{name}' in text
        text = text.replace(f'"{name}', f'"{markup}{name}')
    pick(open_app(page), text.encode())

    def expect_only_text():
        sees(page, MARKUP)
        expect(page.locator("#app :is(img, script, [onerror])")).to_have_count(0)

    page.locator("dialog .import-list").wait_for()
    expect_only_text()
    confirm_import(page)
    expect_only_text()
    for fragment in ("table", "make", *(f"character={pair * 5}" for pair in ("a1", "b2", "c3"))):
        go(page, fragment)
        expect_only_text()
    tap(page, "Menu", "Share")
    expect_only_text()
    go(page, page.get_by_label("Share link").input_value().partition("#")[2])
    sees(page, "You have this character")
    expect_only_text()
