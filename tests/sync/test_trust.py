"""What never leaves a device, and what another device cannot make this one do."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driver import ADD_ROPE, LOSE_HP, SAVE, Store, Tab
from store.test_reader_fuzzing import reshaped
from sync.tables import code_for, down, link_of, table_of, up
from wherewithal.engine.effects import Effect
from wherewithal.engine.model.character import Character
from wherewithal.engine.patch import Edit
from wherewithal.engine.table_commands import campaigns, seats
from wherewithal.engine.table_commands.characters import note, write_notes
from wherewithal.games import kodranni, meteor
from wherewithal.games.kodranni.scenes.opposed import oppose
from wherewithal.store.transfer import links
from wherewithal.sync.protocol import PublicState, SeatUpdate, TableMove, TableUpdate, code_of
from wherewithal.sync.ui.questions import answer
from wherewithal.sync.ui.scanner import open_link
from wherewithal.sync.ui.table import ask_to_roll
from wherewithal.text.json_text import compact
from wherewithal.ui.kit.taps import do


def sent(link):
    """The bytes that a link carries, unpacked."""
    return compact(links.unpack_link(link)[0])


def test_the_gms_notes_and_opponents_never_leave_the_tablet():
    phones = Tab().create(game="kodranni"), Tab().create("Bo", hp=6)
    tablet, who = table_of(*phones), phones[0].record.id
    foe = Character("Foe", {"kodranni": {"opponent": {"harm": 7341}}}, notes="Secret plan")
    tablet.tap(
        do(seats.set_opponent, "foe7", foe),
        do(seats.set_opponent, "foe8", Character("Gun", {"meteor": {"hp": 87}})),
        do(campaigns.write_gm_notes, "Secret plot"),
        do(write_notes, who, "Secret doubts"),
        do(note, "Secret line", who),
        do(note, "Secret aside"),
        do(oppose, {"who": who, "foundation": "strength"}, {"who": "foe7"}),
        "Undo",
        "Redo",
    )
    tablet.tap(do(kodranni.harm, "bleeding", 1), who=who).tap(LOSE_HP, who="foe8")
    assert "Secret plot" in tablet.record.text
    text = sent(code_for(tablet))
    assert '"do":"harm"' in text
    assert [each for each in ("Secret", ":7341", "foe7", "foe8", "86/87") if each in text] == []


def test_a_players_notes_never_leave_their_phone_and_are_never_written_over():
    phone = Tab().create().write("Secret past")
    tablet = table_of(phone)
    phone.write("Secret future")
    assert "Secret" not in sent(link_of(phone)) + compact(up(phone, tablet).store.texts)
    down(tablet.tap(do(write_notes, phone.record.id, "Watch them")), phone)
    assert phone.record.character.notes == "Secret future"


@pytest.mark.parametrize(
    "step",
    [
        {"do": "damage", "amount": 3, "game": "meteor", "who": "Bo"},
        {"do": "unseat", "member": "Bo"},
        {"do": "give", "item": "Rope", "game": "meteor", "who": "Bo", "to": "Ada"},
    ],
)
def test_a_phone_cannot_ask_for_what_its_game_does_not_offer(step):
    phone, other = Tab().create(), Tab().create("Bo").tap(ADD_ROPE)
    tablet, ids = table_of(phone, other), {"Ada": phone.record.id, "Bo": other.record.id}
    data = json.loads(sent(link_of(phone)))
    step = {key: ids.get(value, value) for key, value in step.items()}
    data["sync"]["requests"] = [{"id": "trick", "label": "A trick", "step": step}]
    before = tablet.record.value.without_sync(), tablet.sheet_of(ids["Bo"])
    tablet.tap(open_link(links.pack(data)))
    assert (tablet.record.value.without_sync(), tablet.sheet_of(ids["Bo"])) == before
    assert down(tablet, phone).log[0] == "From the GM: Not done: A trick"


def test_a_link_that_claims_anothers_character_changes_nothing_unasked():
    phone, other = Tab().create(), Tab().create("Bo").tap(LOSE_HP)
    tablet = table_of(phone, other)
    data = json.loads(sent(link_of(phone))) | {"id": other.record.id}
    assert "from another phone" in tablet.tap(open_link(links.pack(data))).shown
    assert tablet.names == ["Ada", "Bo"]


def _mid_evening():
    phone = Tab().create(hp=6).tap(ADD_ROPE)
    tablet, who = table_of(phone), phone.record.id
    tablet.tap(ask_to_roll("meteor", "Body Save"))
    for tap in (SAVE, do(meteor.remove_item, 1), do(meteor.edit, {"skills": ["Knots"]}), "Undo"):
        tablet.tap(tap, who=None if tap == "Undo" else who)
    news, before = sent(code_for(tablet, phone)), dict(phone.store.texts)
    link = sent(link_of(down(tablet, phone).tap(SAVE)))
    return [(f"character={who}", before, news), ("table", dict(tablet.store.texts), link)]


MID_EVENING = _mid_evening()


@pytest.mark.parametrize(("fragment", "texts", "text"), MID_EVENING, ids=["news", "link"])
@settings(max_examples=60)
@given(data=st.data())
def test_a_mangled_code_is_refused_or_taken_and_play_goes_on(fragment, texts, text, data):
    """`Tab` raises wherever the app would say that something went wrong."""
    mangled = data.draw(reshaped(text))
    code = "2.AAAA"
    with suppress(UnicodeEncodeError):
        code = links.pack(json.loads(mangled) if isinstance(mangled, str | bytes) else mangled)
    tab = Tab(fragment, Store(texts)).tap(open_link(code)).reloaded()
    for name in (
        "Roll",
        "Leave it out",
        "Mine",
        "Accept this phone",
        "The party",
        "Menu",
        "Players' phones",
    ):
        if any(
            (b.attributes.get("aria-label") or b.text()).startswith(name) for b in tab.buttons()
        ):
            tab.tap(name)
    assert "could not be drawn" not in tab.text
    assert not tab.repo.corrupt_records()
    assert "could not be drawn" not in Tab(f"share={code}", Store(texts)).text


@pytest.mark.parametrize(
    "move",
    [
        {"patch": (Edit(("notes",), ("",), ("Mine now",)),)},
        {"effects": (Effect({"do": "write_notes", "notes": "Mine now"}),)},
        {"effects": (Effect({"do": "format_2_edits", "edits": [[["notes"], [], ["Mine now"]]]}),)},
        {"copy": {"name": "Ada", "sheets": {"meteor": {}}, "notes": "Mine now"}},
    ],
)
def test_a_table_cannot_reach_a_players_notes(move):
    phone = Tab().create().write("Secret")
    moves = (TableMove("s", 1, headline="A trick", **move),)
    seat = SeatUpdate(phone.record.id, "elsewhere", phone.dispatcher.device, "s", moves)
    phone.tap(open_link(code_of(TableUpdate((seat,), PublicState("Elsewhere")))))
    phone.tap(answer("s:1", "table"))
    assert phone.record.character.notes == "Secret"
