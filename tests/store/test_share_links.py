"""Share links out and in."""

import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest

from driver import LOSE_HP, Tab
from store.full_characters import NAMES, full, store_full
from wherewithal.engine.model.ids import without_ids
from wherewithal.schema import InvalidError
from wherewithal.store.transfer.links import pack, read_link
from wherewithal.sync.ui.page import keep_link
from wherewithal.sync.ui.scanner import open_link

every_game = pytest.mark.parametrize("game", NAMES)


def visit(link, store=None):
    return Tab(link.partition("#")[2], store)


def raw_code(data):
    return f"1.{urlsafe_b64encode(zlib.compress(data)).decode()}"


def noise(length, seed=0):
    return "".join(map(chr, Random(seed).choices(range(0x4E00, 0x9FFF), k=length)))


@every_game
def test_a_full_character_fits_one_message_and_arrives_whole(game):
    link = store_full(Tab(), game).link()
    assert len(link) <= 2_000
    assert without_ids(read_link(link).value) == full(game)


def test_a_link_too_long_for_a_message_says_so_and_offers_the_file():
    tab = Tab().create().write(noise(1_000)).tap("Menu", "Share").type({"notes": True})
    assert "Too long for one message" in tab.text
    assert "Export to a file" in tab.text
    assert read_link(tab.link()).value.notes == noise(1_000)


def test_no_link_is_offered_that_could_not_be_opened():
    names = [noise(120, seed) for seed in range(1_000)]
    tab = Tab().create(game="meat-space", performed=names)
    tab.write(noise(20_000)).tap("Menu", "Share").type({"notes": True}).render()
    assert "too large for any link" in tab.notice.text
    assert Tab().pick_file(tab.backup()).held.incoming[0].value == tab.record.value


@every_game
def test_a_link_cut_at_any_length_is_called_incomplete(game):
    link = store_full(Tab(), game).link()
    # The last two letters are padding.
    for end in range(link.index("share=") + len("share="), len(link) - 2):
        with pytest.raises(InvalidError, match="it is incomplete"):
            read_link(link[:end])


@pytest.mark.parametrize(
    "mangle",
    [
        "  {}\n".format,
        "Here she is: <{}>, have fun".format,
        "[Ada]({}).".format,
        "{} see you Friday".format,
        lambda link: "\r\n".join(link[start : start + 45] for start in range(0, len(link), 45)),
        lambda link: link.partition("share=")[2],
    ],
)
def test_a_pasted_link_opens_as_mail_and_chat_hand_it_over(mangle):
    link = Tab().create().link()
    tab = Tab().tap(open_link(mangle(link)))
    assert "Shared with you" in tab.text
    assert tab.store.texts == {}
    assert tab.tap(keep_link("add")).names == ["Ada"]


def test_a_newer_link_updates_and_an_older_one_does_not_offer_to():
    player = Tab().create(hp=6)
    old = player.link()
    store = visit(old).tap(keep_link("add")).store
    assert "You have this character" in visit(old, store).text
    new = visit(player.tap(LOSE_HP).link(), store)
    assert "Update mine" in new.text
    assert (new.tap(keep_link("replace")).own_sheet.hp, new.names) == (5, ["Ada"])
    assert "Your copy is newer" in visit(old, store).text


def test_a_link_pasted_at_the_table_seats_a_character_that_had_been_deleted():
    tab = Tab().create()
    link = tab.link()
    tab.tap(LOSE_HP).tap("Menu", "Delete").go("table")
    assert [each.value.name for each in tab.tap(open_link(link)).page.records()[1:]] == ["Ada"]


REFUSED = {
    "the limit is 1,000,000 bytes": raw_code(b" " * 50_000_000),
    "the limit is 400,000 characters": "1." + "A" * 400_000,
    "nested too deeply": raw_code(b"[" * 900_000),
    "too many digits": raw_code(b"9" * 900_000),
    "has 200,000 entries": pack(
        {"id": "a", "value": {"name": "A", "sheets": {"meteor": {"items": [0] * 200_000}}}}
    ),
    "does not hold a character": pack({"id": "party", "value": {}}),
    "made by a newer version": "99.AAAA",
    "damaged or incomplete": "1.AAAAAAAA",
    "not a Wherewithal share link": "elsewhere",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_link_is_refused_with_its_reason(reason):
    tab = Tab(f"share={REFUSED[reason]}")
    assert reason in tab.text
    assert tab.store.texts == {}


def test_pasting_a_link_that_is_up_to_date_says_so():
    player, gm = Tab().create(), Tab("table")
    typed = {"link": player.link()}
    for opening in (["Seat a character"], ["Add someone", "Seat a character"]):
        gm.tap(*opening).tap("Open link", typed=typed)
    assert "up to date" in gm.notice.text
    assert "up to date" in gm.at("").tap("Import").tap("Open link", typed=typed).shown
    assert "exactly the same" in player.at("").tap("Import").tap("Open link", typed=typed).shown
