"""A Kodranni community on the tablet, whose people are made and played on phones."""

from driver import Tab, text_of
from sync.tables import code_for, down, exchange, flow, link, link_of, table_of, unpacked, up, visit
from wherewithal.engine.table_commands.characters import rename
from wherewithal.games.kodranni import making, party
from wherewithal.games.kodranni.creation.draft import Claim
from wherewithal.sync.ui.scanner import open_link
from wherewithal.ui.kit.taps import do

BELL = [{"title": "The bell", "weight": 3}]


def community(tablet):
    return tablet.table.party("kodranni").campaign


def plates(phone):
    return [text_of(each) for each in phone.root.css(".dock .turning :is(.owner, strong)")]


def pair():
    phones = [Tab().create(name, game="kodranni", echoes=BELL) for name in ("Aud", "Bo")]
    return table_of(*phones), *phones


def drafted(name):
    phone = Tab().tap("New character: Kodranni", "Make one step by step", typed={"name": name})
    for command in (making.roll_birth_omen, making.roll_guiding_hand):
        phone.attempt(do(command), (1,))
    return phone


def renaming(phone, name):
    return phone.tap(do(rename, phone.record.id, name))


def test_a_rename_at_home_keeps_their_places_and_is_no_turning_point():
    tablet, aud, bo = pair()
    exchange(tablet.tap(do(party.place, "Aud", "Arms", "trusted"), do(party.crown, "Aud")), aud, bo)
    logs = [len(each.log) for each in (aud, bo)]
    exchange(up(renaming(aud, "Aud the Red"), tablet), aud, bo)
    assert community(tablet.reloaded()).ranks == {"Aud the Red": {"Arms": "trusted"}}
    assert community(tablet).ruler == "Aud the Red"
    assert [len(aud.log) - 1, len(bo.log)] == logs
    up(aud.tap("Undo"), tablet)
    assert community(tablet).ranks == {"Aud": {"Arms": "trusted"}}


def test_a_player_is_told_once_of_their_own_rank_and_not_of_anothers():
    tablet, aud, bo = pair()
    code = code_for(tablet.tap(do(party.place, "Aud", "Arms", "trusted")))
    assert "Aud: Trusted in Arms" in aud.tap(open_link(code)).shown
    assert plates(aud.tap("Close")) == ["Aud", "Trusted in Arms"]
    assert "Nothing new" in aud.tap(open_link(code)).shown
    assert "Nothing new" in bo.tap(open_link(code)).shown
    assert "News from the table" not in up(aud.tap("Close"), tablet).shown


def test_every_new_myth_is_told_and_an_edited_or_returning_one_is_not():
    tablet, aud, _ = pair()
    for title in "ABCD":
        down(tablet.tap(do(party.add_myth, {"title": title})), aud)
        assert plates(aud) == [title, "New Myth"]
    told = len(aud.log)
    for change in (do(party.edit_myth, "D", {"title": "E"}), do(party.remove_myth, "E")):
        assert len(down(tablet.tap(change), aud).log) == told


def test_a_myth_joins_the_result_of_the_echo_that_it_comes_from():
    tablet, aud, _ = pair()
    before = len(aud.log)
    down(tablet.tap(do(party.resolve_echo, "Bo", "The bell", fortune="surplus", shift=1)), aud)
    assert (plates(aud), len(aud.log)) == (["The bell", "New Myth"], before + 1)
    assert "Resolved: The bell" in aud.part("dock")


def test_a_linked_phone_shows_the_tide_and_its_end():
    tablet, phone = link(Tab("table"), Tab().create(game="kodranni"))
    flow(tablet.tap(do(party.set_tide, {"weight_a": 3, "weight_b": 5})), phone)
    assert "Tide 3 vs 4" in phone.part("sync-bar")
    flow(tablet.tap(do(party.push_tide, 4)), phone)
    assert plates(phone) == ["Rout: Side B"]


def test_a_weighing_is_played_from_phones_and_ends_on_the_diagram():
    aud, bo = drafted("Aud"), drafted("Bo")
    assert "Kodranni, unfinished" in visit(link_of(bo.tap("Menu", "Share")), Tab()).shown
    tablet, _ = link(table_of(bo), aud)
    claim = do(party.accept_claim, aud.record.id, bo.record.id, Claim("trait", trait="Stubborn"))
    flow(tablet.tap(claim), aud)
    assert all("Stubborn" in aud.part(each) for each in ("step-claims", "dock"))
    assert "The GM accepts claims" in aud.shown
    assert "1 Word left" in down(tablet, bo).shown
    flow(tablet, aud.tap(do(making.declare_echo, "Home"), do(making.write_down, {"axis": "Coin"})))
    flow(tablet, aud.tap("Finish"))
    assert tablet.sheet_of(aud.record.id).traits == ("Stubborn",)
    assert community(tablet.reloaded()).ranks == {"Aud": {"Coin": "outcast"}}
    assert "Outcast in Coin" in aud.part("belonging")


def test_a_finished_characters_concept_stays_on_their_phone():
    aud, bo = drafted("Aud"), drafted("Bo")
    aud.tap(do(making.write_down, {"concept": "A spy", "tie": "Owes the smith"}))
    tablet = table_of(aud, bo)
    aud.tap(do(making.declare_echo, "Home"), "Finish")
    exchange(tablet, aud, bo)
    assert "A spy" in aud.part("notes")
    assert list(tablet.table.party("kodranni").members) == [aud.record.id]
    sent = [unpacked(link_of(aud)), unpacked(code_for(tablet)), tablet.store.texts, bo.store.texts]
    exchange(tablet, aud.tap("Undo"), bo)
    sent += [unpacked(link_of(aud)), tablet.store.texts]
    for secret in ("A spy", "Owes the smith"):
        assert secret not in str(sent)
