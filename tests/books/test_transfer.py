"""Books coming in and going out, and the GM's staying with the GM."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from books.test_playing import at_table
from driver import SAVE, Store, Tab
from sync.tables import channels, code_for, flow, link, shown_link, table_of, unpacked, visit
from wherewithal.books.library import notes_id
from wherewithal.books.ui import sharing
from wherewithal.pages.backups import files, imports
from wherewithal.pages.campaign import recaps
from wherewithal.store.transfer import links
from wherewithal.sync.ui import invitation, table
from wherewithal.sync.ui.scanner import open_link

ORBIT = """# Cold Orbit

## Rumours

| d6 | Rumour |
| --- | --- |
| 1-2 | The mate lies |
| 3-4 | The café is haunted |
| 6 | Nobody left |

## Cargo bay

Vent rat: 3 HP, 6 STR, nip (d4)
"""
SECRET = "ZEBRAFISH"
FORMAT_2 = Path(__file__).parent.parent / "samples" / "format-2"


def pick(tab, data, name="orbit.md"):
    data = data.encode() if isinstance(data, str) else data
    imports.read_file(tab, name, len(data), data)
    return tab


def texts(tab):
    library = tab.repo.library
    return {each.title: library.text(each.id) for each in library.all()}


def add(tab, title, text, *, for_players=False):
    tab.page.keep()
    entry = tab.repo.library.add(title, text, tab.page.campaign)
    tab.repo.library.change(replace(entry, for_players=for_players))
    return entry.id


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_previewed_and_then_added_with_no_campaign(encoding, newline):
    tab = pick(Tab(), ORBIT.replace("\n", newline).encode(encoding), "ORBIT.MD")
    for found in ("1 table to roll", "1 creature Vent rat", "No row covers 5"):
        assert found in tab.shown
    assert texts(tab) == {}
    assert texts(tab.tap("Add the book").reloaded()) == {"Cold Orbit": ORBIT}
    assert (tab.repo.campaigns(), 'href="#books"' in tab.at("").text) == ([], True)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"x" * 500_001, "at most 500,000 characters"),
        (b"x" * 3_000_000, "at most 500,000 characters"),
        (ORBIT.encode("cp1252"), "not UTF-8"),
        (b" \n", "is empty"),
        (b"Rat: 3 HP, 6 STR\n\n" * 501, "at most 500 creatures"),
    ],
    ids=["long", "huge", "encoding", "empty", "creatures"],
)
def test_a_bad_file_is_refused_with_the_reason(data, why):
    tab = pick(Tab(), data)
    tab.render()
    assert (why in tab.shown, texts(tab)) == (True, {})


def test_a_no_break_space_after_a_headings_mark_still_makes_a_heading():
    tab = pick(Tab(), ORBIT.replace("# ", "#\xa0"))
    assert (tab.field("title"), "3 sections" in tab.shown) == ("Cold Orbit", True)


def test_a_book_pasted_at_a_table_is_that_campaigns_and_the_gms():
    tab = Tab("table").tap("Library", "Paste a book", "Preview", typed={"text": ORBIT})
    campaign = tab.page.campaign
    (entry,) = tab.tap("Add the book").repo.library.of_campaign(campaign)
    assert (entry.title, entry.for_players) == ("Cold Orbit", False)


def test_a_newer_version_replaces_the_older_after_a_preview_and_can_be_undone():
    tab, newer = pick(Tab(), ORBIT).tap("Add the book"), ORBIT.replace("3 HP", "5 HP") + "## Vault"
    (older,) = tab.repo.library.all()
    assert "You have this book already" in pick(tab, ORBIT).shown
    assert "Changed: Cargo bay. New: Vault." in pick(tab, newer).shown
    assert texts(tab.tap("Replace it")) == {"Cold Orbit": newer}
    assert [each.id for each in tab.repo.library.all()] == [older.id]
    assert "Cold Orbit (earlier version)" in Tab("books", tab.store).shown
    assert texts(tab.tap("Undo").reloaded()) == {"Cold Orbit": ORBIT}


def test_a_book_leaves_as_a_file_and_as_a_link():
    tab = Tab("books")
    book = add(tab, "../Cold Orbit", ORBIT)
    assert tab.tap(sharing.download(book)).host.downloads == [("wherewithal-Cold-Orbit.md", ORBIT)]
    sent = tab.tap(sharing.share(book), "Copy link").host.copied[-1]
    for other in (visit(sent, Tab()), Tab().tap(open_link(f"Here:\n{sent[:90]}\n{sent[90:]}"))):
        assert texts(other) == {}
        assert texts(other.tap("Add the book")) == {"../Cold Orbit": ORBIT}
    assert "That link cannot be opened" in visit(sent[:-30], Tab()).shown


def test_a_backup_brings_books_back_whole_and_in_their_campaign():
    tab, awkward = Tab("table"), '[[{,"\\, 秘密 🎲\n' * 30_000
    add(tab, "Long", awkward)
    add(tab, "Gear", ORBIT, for_players=True)
    tab.repo.library.attach("starter-meteor", campaign := tab.page.campaign)
    other = Tab().pick_file(tab.backup())
    assert "1 campaign and 2 books" in other.shown
    other = other.tap("Import").reloaded()
    assert texts(other) == {"Long": awkward, "Gear": ORBIT}
    found = [(each.title, each.for_players) for each in other.repo.library.of_campaign(campaign)]
    assert found == [("Long", False), ("Gear", True), ("Starter book for Meteor", False)]
    assert "Nothing imported" in other.pick_file(tab.backup()).tap("Import").shown


def test_an_old_backup_replaces_no_newer_book_and_shares_none_again():
    tab = Tab("table")
    book = add(tab, "Gear", "Rope", for_players=True)
    backup, library = tab.backup(), tab.repo.library
    library.change(replace(library.get(book), for_players=False))
    library.save(book, "Rope and a secret")
    assert texts(tab.pick_file(backup).tap("Import")) == {"Gear": "Rope and a secret"}
    tab.pick_file(backup).tap("Import", typed={f"books.{book}": "replace"})
    assert (texts(tab), library.get(book).for_players) == ({"Gear": "Rope"}, False)


def test_a_campaigns_copy_and_its_own_backup_have_its_books_and_no_others():
    tab = Tab("table")
    book = add(tab, "Ours", ORBIT)
    tab.repo.library.add("Loose", SECRET)
    files.back_up_campaign(tab)
    assert texts(Tab().pick_file(tab.host.files[-1].encode()).tap("Import")) == {"Ours": ORBIT}
    first = tab.page.campaign
    tab.tap("Menu", "Duplicate", "Duplicate")
    assert tab.repo.library.get(book).campaigns == (first, tab.page.campaign)


@pytest.mark.parametrize("source", ["tablet.json", "backup.json"])
def test_old_notes_are_the_campaigns_first_book(source):
    data = (FORMAT_2 / source).read_bytes()
    tab = Tab("", Store(json.loads(data))) if source == "tablet.json" else Tab().restore(data)
    library = tab.repo.library
    library.add("Later", "", "party")
    first, _ = library.of_campaign("party")
    assert (library.text(first.id), first.for_players) == ("The foreman lied. 秘密", False)


def test_the_notes_keep_their_line_breaks():
    typed = "Mate: lies\nCook: knows\n\n  Third"
    tab = Tab("table").tap("Library", "Write notes", "Done", typed={"notes": typed})
    assert tab.repo.library.text(notes_id(tab.page.campaign)) == typed


def test_the_gm_is_prompted_to_send_each_version_of_a_players_book_once():
    tablet = table_of(phone := Tab().create("Ada"))
    size = len(code_for(tablet, phone))
    book = add(tablet, "Gear", ORBIT)
    assert "players' book" not in tablet.shown
    tablet.tap("Library", "More: Gear", "The players may read it", "Close")
    assert len(code_for(tablet, phone)) < size + 20
    for text, label in ((ORBIT, "Add the book"), (ORBIT + "More", "Replace it")):
        tablet.repo.library.save(book, text)
        sent = tablet.tap("Send the players' book", "Copy link", "Close").host.copied[-1]
        assert "players' book" not in tablet.shown
        assert texts(phone.tap(open_link(sent), label)) == {"Gear": text}
    assert phone.repo.library.for_sheet("meteor")[0].title == "Gear"


def test_a_players_book_reaches_a_connected_phone_in_parts_and_once():
    tablet, phone = link(Tab("table"), Tab().create("Ada"))
    long = random.Random(1).randbytes(40_000).hex()
    book = add(tablet, "Gear", long, for_players=True)
    tablet.connections.flush()
    assert max(map(len, channels(phone)[0].inbox)) < 16_384
    flow(tablet, phone)
    assert texts(phone) == {"Gear": long}
    assert flow(tablet, phone.tap(SAVE)) == 2
    tablet.repo.library.save(book, ORBIT)
    flow(tablet, phone)
    assert texts(phone.reloaded()) == {"Gear": ORBIT}


def test_a_gms_book_is_in_nothing_that_leaves_but_a_backup():
    tablet, live = link(table_of(by_link := Tab().create("Ada")), Tab().create("Bo"))
    add(tablet, f"{SECRET} title", f"# {SECRET}\n\n{SECRET}")
    add(tablet, "Gear", ORBIT, for_players=True)
    elsewhere = tablet.repo.library.add("Another table's", SECRET, "party.other")
    tablet.repo.library.change(replace(elsewhere, for_players=True))
    tablet.tap("Library", "Write notes", "Done", typed={"notes": SECRET})
    tablet.tap(SAVE, who=live.record.id).connections.flush()
    sent = [each.removeprefix("book:last:") for each in channels(live)[0].inbox]
    flow(tablet, live)
    sent.append(tablet.tap("Send the players' book", "Copy link").host.copied[-1].split("=")[1])
    left = [json.dumps(links.unpack(code)[0]) for code in sent]
    left.append(unpacked(code_for(tablet, by_link)))
    left.append(unpacked(shown_link(tablet.tap(invitation.invite()))))
    left.append(unpacked(shown_link(tablet.tap(table.move_to_a_phone(by_link.record.id)))))
    tablet.at(f"character={live.record.id}&from=table").tap(files.export())
    left += [unpacked(tablet.link()), *tablet.host.files, str(live.store.texts), str(texts(live))]
    assert "The mate lies" in "".join(left[: len(sent)])
    assert SECRET not in "".join(left)
    assert SECRET not in tablet.tap("Menu", "Search").type({"search": "zebra"}).shown
    assert tablet.backup().decode().count(SECRET) >= 5


def test_what_is_played_from_a_gms_book_stays_out_of_recaps_and_exported_logs():
    tab = at_table(
        f"# {SECRET}\n\n> Frost.\n\nThe {SECRET} bites for d6.\n\n{SECRET} wakes [ ][ ]\n\n"
        f"The chest holds a knife (d6, made of {SECRET}).\n\n"
        f"| d2 | Omen |\n|-|-|\n| 1 | {SECRET} |\n| 2 | {SECRET} |\n\n"
        f"## Rat\n\n3 HP, 6 STR, nip (d4)\n\nIt serves the {SECRET}."
    )
    tab.tap("Roll d6", "Roll d2", f"{SECRET} wakes: box 1", f"Pin {SECRET}", "Bring in Rat")
    tab.tap("Give Knife", "Give to Ada", "Show the players")

    def recap(audience):
        (evening,) = recaps.evenings(tab.page.log(), audience)
        began = evening[0].entry.at
        tab.tap(recaps.export(began, audience), recaps.export_entries(began, audience))
        return "".join(tab.host.files[-2:])

    assert recap("gm").count(SECRET) >= 4
    for_players = [recap("everyone")]
    for fragment in ("table", "character=Ada&from=table", "character=Ada"):
        tab.at(fragment).tap("Whole log", "Export")
        for_players.append(tab.host.files[-1])
    assert len(tab.host.files) == 7
    assert all("Ada gets Knife" in each and SECRET not in each for each in for_players)
    assert "“Frost.”" in for_players[0]
