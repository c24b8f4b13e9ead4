"""Every input either loads, and can then be drawn and played, or gets our own error.

`Tab` raises wherever the app would say "Something went wrong".
"""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driver import Store, Tab
from games.strategies import JSON
from wherewithal.engine.log import LAST_TIME
from wherewithal.store.storage import DAMAGED, HISTORY, RECORD
from wherewithal.store.transfer import backups, links
from wherewithal.sync.ui.page import keep_link
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.shell.sidebar import log
from wherewithal.ui.shell.sidebar.undo import redo, undo
from wherewithal.ui.shell.tray.tray import throw

SAMPLES = Path(__file__).parent.parent / "samples" / "format-1"
STORED = json.loads((SAMPLES / "storage.json").read_bytes())
BACKUP = (SAMPLES / "backup.json").read_bytes()
CODES = [line.partition("share=")[2] for line in (SAMPLES / "links.txt").read_text().split()]
# The draft moves to another key as soon as it is read.
KEPT = [key for key in STORED if key.startswith(RECORD) and key != f"{RECORD}draft"]
PAGES = {"party": "table"}
# Values that often pass a field's own check, and so reach the code behind it.
NEAR = [0, 1, 2, 3, 4, 20, 99, 9_999, LAST_TIME, True, False, None, "", "<i>", "party", [], {}]


def places(data):
    """Every (container, key) in parsed JSON."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@st.composite
def reshaped(draw, text):
    """JSON with a few values replaced, removed, repeated or borrowed from elsewhere in it."""
    data, chance = json.loads(text), Random(draw(st.integers()))
    for _ in range(chance.choice([1, 1, 2, 3])):
        if not (found := list(places(data))):
            break
        (holder, key), (other, other_key) = chance.choices(found, k=2)
        match chance.randrange(6):
            case 0:
                del holder[key]
            case 1:
                holder[key] = draw(JSON)
            case 2:
                holder[key] = json.loads(json.dumps(other[other_key]))
            case 3 if isinstance(holder, list):
                holder.append(json.loads(json.dumps(holder[key])))
            case _:
                alike = [each for each in NEAR if type(each) is type(holder[key])]
                holder[key] = json.loads(json.dumps(chance.choice(alike * 3 + NEAR)))
    return json.dumps(data, separators=(",", ":"))


@st.composite
def spliced(draw, text, inserts):
    """A stretch of the text cut out or written over."""
    chance = Random(draw(st.integers()))
    start = chance.randrange(len(text) + 1)
    return text[:start] + draw(inserts) + text[start + chance.choice([0, 1, 1, 9, len(text)]) :]


@st.composite
def damaged(draw, text):
    lines = text.split("\n")
    index = Random(draw(st.integers())).randrange(len(lines))
    ways = [spliced(lines[index], st.text(max_size=3))]
    lines[index] = draw(st.one_of(ways + [reshaped(lines[index])] * (text[0] in "{[")))
    return "\n".join(lines)


def use(tab, record_id):
    """Open a record's page and log, undo, redo and roll, and check that it still reads back."""
    tab.go(PAGES.get(record_id, f"character={record_id}"))
    tab.tap(log.whole_log(), log.export_log(), undo(), redo(), redo(), throw("d6", ""))
    if records := tab.page.records():
        [imported] = backups.read_backup(backups.write_backup(tab.repo, records[:1]).text.encode())
        assert imported.value == tab.reloaded().record.value == records[0].value


@given(reshaped(BACKUP).map(str.encode) | spliced(BACKUP, st.binary(max_size=3)) | st.binary())
def test_any_backup_is_imported_or_refused(data):
    tab = Tab().pick_file(data)
    if tab.held is None:
        assert "cannot be opened" in tab.notice.text or "Pick a file" in tab.notice.text
        assert tab.store.texts == {}
        return
    for record_id in tab.restore(data).repo.ids():
        use(tab, record_id)


def repacked(code):
    data, version = links.unpack(code)
    unpacked = json.dumps(data)
    # Half a character cannot be packed, and reaches the reader through a backup instead.
    whole = reshaped(unpacked).filter(lambda text: "\\ud800" not in text)
    return whole.map(lambda text: links.pack(json.loads(text), version))


@pytest.mark.parametrize("mutated", [repacked, lambda code: spliced(code, st.text()) | st.text()])
@given(data=st.data())
def test_any_link_is_shown_or_refused(mutated, data):
    code = data.draw(st.sampled_from(CODES).flatmap(mutated))
    tab = Tab().tap(open_link(code))
    if tab.notice:
        assert "cannot be opened" in tab.notice.text
    else:
        assert tab.store.texts == {}
        use(tab, tab.tap(keep_link("add")).record.id)
    assert Tab(f"share={code}").store.texts == {}


@given(st.integers(), st.data())
def test_any_stored_text_is_read_or_kept_and_harms_no_other(seed, data):
    chance = Random(seed)
    prefix = chance.choice([RECORD, RECORD, HISTORY, HISTORY, ""])
    key = chance.choice([key for key in STORED if key.startswith(prefix)])
    store, text = Store(), data.draw(damaged(STORED[key]))
    store.texts = {**STORED, key: text}
    tab = Tab("table", store)
    tab.backup()
    assert all(store.get(each) == STORED[each] for each in KEPT if each != key)
    if key in KEPT:
        assert text in map(store.get, [key, *store.keys(DAMAGED)])
    if not any(corrupt.newer for corrupt in tab.repo.corrupt_records()):
        record_id = key.rpartition(":")[2]
        use(tab, record_id if RECORD + record_id in STORED else "party")
