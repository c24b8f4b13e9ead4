"""Text that was typed before an update is still in its dialog afterwards."""

import json
from collections import Counter
from importlib import import_module
from pathlib import Path

import wherewithal
from driver import Store, Tab
from paths import TESTS
from wherewithal.store.migrations.dialog_keys import FORMER_KEYS
from wherewithal.ui.kit.taps import Target

PACKAGE = Path(wherewithal.__file__).parent
FORMAT_2 = TESTS / "samples" / "format-2"


def dialogs_with_forms():
    found = set()
    for path in PACKAGE.rglob("*.py"):
        if "@dialog" in path.read_text("utf-8"):
            module = import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
            found |= {each for each in vars(module).values() if isinstance(each, Target)}
    return [each for each in found if each.uses_form]


def test_no_two_dialogs_share_a_key():
    counts = Counter(each.key for each in dialogs_with_forms())
    assert [key for key, count in counts.items() if count > 1] == [], "Give one a @draft_key"


def test_every_released_key_is_still_a_dialogs():
    assert FORMER_KEYS.keys() - {each.key for each in dialogs_with_forms()} == set()


def test_text_that_format_2_stored_is_still_there():
    store = Store(json.loads((FORMAT_2 / "phone-1.json").read_bytes()))
    tab = Tab("character=0c3237d199", store).tap("Edit Notes")
    assert tab.field("notes").strip() == "Half a thought"


def test_the_stored_key_does_not_depend_on_the_dialogs_module():
    tab = Tab().create().tap("Menu", "Rename").type({"name": "Bo"})
    [key] = tab.store.keys("wherewithal:typed:")
    # The CRC of ["app:rename_dialog",{}].
    assert key.split(":")[3] == "45707d6c"
    assert tab.reloaded().tap("Menu", "Rename").field("name") == "Bo"
