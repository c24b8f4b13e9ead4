"""A marker in every private field is in nothing that leaves a device or faces the players."""

from dataclasses import fields

import pytest

from driver import Tab, text_of
from sync.tables import code_for, exchange, link_of, table_of, unpacked
from sync.test_declared_effects import classes_in
from wherewithal.engine.catalogue import making_rules
from wherewithal.engine.model.campaign import Campaign
from wherewithal.engine.model.character import Character
from wherewithal.engine.table_commands import book_play, campaigns, characters, roster, seats
from wherewithal.games import TITLES, meteor, rules
from wherewithal.pages.backups.files import export
from wherewithal.pages.campaign import recaps
from wherewithal.sync.ui import invitation
from wherewithal.sync.ui.share import copy_link
from wherewithal.sync.ui.table import move_to_a_phone
from wherewithal.ui.kit.taps import Tap, do
from wherewithal.ui.shell.sidebar.results import copy_result

GMS, PLAYERS = "GmMarker", "PlayerMarker"
# Each opponent's sheet holds a number that nothing else does, and a marker in its words.
OPPONENTS = {
    "meteor": {"hp": 93, "hp_max": 97, "items": [{"name": f"{GMS} blade", "notes": GMS}]},
    "kodranni": {"opponent": {"harm": 97}, "traits": [f"{GMS} trait"]},
    "meat-space": {"strain": 93, "strain_max": 97, "abilities": [{"name": f"{GMS} bite"}]},
}
BLOWS = {
    "meteor": {"do": "damage", "amount": 2},
    "kodranni": {"do": "harm", "track": "bleeding", "points": 1},
    "meat-space": {"do": "adjust_strain", "amount": -1},
}
# Private fields that the test below fills, or that hold only ids, counts and switches.
KNOWN = {
    "Campaign": {
        *("notes", "opponents", "roster", "groups", "numbered", "clocks"),
        *("absent", "archived", "arrivals", "earlier_members", "seats", "sync", "next_seat"),
        *("acted", "lost_turn", "morale", "removed_casualties", "removed_others", "rolled_attacks"),
        *("linked_rolls", "counted", "given"),
    },
    "Group": {"name", "copies"},
    "Character": {"notes", "sync", "ally"},
    "Clock": {"pinned", "shown", "place"},
    "Draft": {"concept", "tie"},
    "RolledAttack": {
        "attack",
        "damage",
        "edge",
        "struck",
        "who",
        "uid",
        "is_undone",
        "is_dismissed",
    },
    "CountedDie": {"target", "by", "face", "taken", "save"},
}


def test_the_markers_cover_every_private_field():
    roots = [Campaign, Character]
    for game in TITLES:
        roots += [rules(game).sheet, type(Campaign().state(game))]
        roots += [making_rules(game).draft] if rules(game).has_making else []
    unknown = [
        f"{cls.__name__}.{field.name}"
        for cls in set().union(*map(classes_in, roots))
        for field in fields(cls)
        if field.name not in {*cls.public, *KNOWN.get(cls.__name__, ())}
    ]
    assert unknown == []


def marked_table(game):
    phone, weighing = Tab().create(game=game).write(PLAYERS), Tab()
    draft = {"concept": PLAYERS, "tie": PLAYERS}
    weighing.begin(Character("Bo", drafts={"kodranni": draft}), None)
    tablet, who = table_of(phone, weighing), phone.record.id
    foe = Character("Foe", {game: OPPONENTS[game]}, notes=GMS)
    tablet.tap(
        do(campaigns.write_gm_notes, GMS),
        do(roster.prepare, {"boss": Character(f"{GMS} boss", {game: OPPONENTS[game]})}),
        do(roster.prepare_group, "ambush", {"name": GMS, "copies": {"boss": 1}}),
        do(seats.set_opponent, "foe", foe),
        do(characters.write_notes, who, GMS),
        do(characters.throw, f"1d6 {GMS}"),
        do(book_play.tick_clock, "clock", {"label": GMS, "size": 4}, 1),
        Tap.of({"play": {**BLOWS[game], "game": game, "who": "foe"}}),
        "Undo",
        "Redo",
        Tap.of({"play": {**BLOWS[game], "game": game, "who": who}}),
    )
    if game == "meteor":
        tablet.tap(do(meteor.add_item, "Idol", notes=GMS), who=who)
    return tablet, phone, weighing


def leaving_the_tablet(tablet, who):
    found = {"an update": unpacked(code_for(tablet))}
    [evening] = recaps.evenings(tablet.page.log())
    began = evening[0].entry.at
    tablet.tap(recaps.export(began), recaps.export_entries(began), recaps.copy(began))
    found["the recap"] = "".join([*tablet.host.files[-2:], tablet.host.copied[-1]])
    tablet.host.copied.clear()
    tablet.tap(*(copy_result(line.entry.id) for line in list(tablet.page.log())))
    found["copied results"] = " ".join(tablet.host.copied)
    for name, tap in [("an invitation", invitation.invite()), ("a move", move_to_a_phone(who))]:
        link = tablet.tap(tap).front.css_first('[aria-label="Share link"]').attributes["value"]
        found[name] = unpacked(link)
    sheet = Tab(f"character={who}", tablet.store)
    found["a share link"] = unpacked(sheet.tap(copy_link(with_notes=True)).host.copied[-1])
    found["an export"] = sheet.tap(export()).host.files[-1]
    page = sheet.root.css_first(".sheet")
    for hidden in page.css(".unprinted"):
        hidden.decompose()
    found["a printout"] = text_of(page)
    return found


@pytest.mark.parametrize("game", OPPONENTS)
def test_no_marker_leaves_except_in_a_backup(game):
    tablet, phone, weighing = marked_table(game)
    exchange(tablet, phone, weighing)
    assert tablet.backup().count(GMS.encode()) >= 8
    assert PLAYERS.encode() in phone.backup()
    assert PLAYERS.encode() not in tablet.backup()
    assert GMS.encode() not in phone.backup() + weighing.backup()
    assert PLAYERS not in unpacked(link_of(phone)) + unpacked(link_of(weighing))
    secrets = (GMS, "/97", " 97", ":97,", ":97}", " 93", ":93,", ":93}")
    leaks = [
        (what, secret)
        for what, text in leaving_the_tablet(tablet, phone.record.id).items()
        for secret in secrets
        if secret in text
    ]
    assert leaks == []
