"""A result's dice, chips and turning points."""

import pytest

from driver import SAVE, Tab, text_of, with_characters
from wherewithal.engine.changes import Change
from wherewithal.engine.table_commands import characters
from wherewithal.games import kodranni, meat_space, meteor
from wherewithal.games.kodranni import party as kodranni_party
from wherewithal.games.kodranni.community import diagram as community
from wherewithal.games.kodranni.community import myths
from wherewithal.games.kodranni.myths import Myth
from wherewithal.games.kodranni.tide import Tide
from wherewithal.ui.kit.screen import create
from wherewithal.ui.kit.taps import do
from wherewithal.ui.shell.sidebar.changes import without_repeats
from wherewithal.ui.shell.sidebar.cues import Cue, cue

SHAKEN = {"resolve": 3, "resolve_max": 9}


def rolled(tab, tap, *faces):
    tab.attempt(tap, faces)
    return tab


def texts(tab, selector):
    return [text_of(each) for each in tab.root.css(f".dock {selector}")]


def chips(tab):
    return texts(tab, ".change")


def test_each_die_says_what_it_is_for_and_the_chips_come_before_the_working():
    tab = rolled(Tab().create(**SHAKEN), do(meteor.stress_save, 6), 15, 4, 1, 2)
    assert texts(tab, ".run small") == ["Save", "Cost", "Panic", "Rounds"]
    assert texts(tab, ":is(h2, .change, .working span)")[:4] == [
        "Stress Save failed", "Panic: Fight", "Resolve 3 → 0", "15 is over Resolve 3.",
    ]  # fmt: skip
    assert chips(tab.reloaded()) == ["Panic: Fight", "Resolve 3 → 0"]


def test_a_pool_shares_one_caption_and_plain_dice_have_none():
    tab = Tab().create(game="kodranni", echoes=[{"title": "Oath"}])
    rolled(tab, do(kodranni.roll, "guile", exertion=1), 5, 4, 8, 20)
    assert texts(tab, ".run small") == ["Pool", "Exertion", "Omen"]
    tab.tap(do(characters.throw, "4d6kh3", tab.who))
    assert (len(texts(tab, ".die")), texts(tab, ".run")) == (4, [])


@pytest.mark.parametrize(
    ("game", "sheet", "tap", "faces", "expected"),
    [
        ("meteor", {"hp": 6}, do(meteor.damage, 3), (), ["HP 6 → 3"]),
        ("meteor", {}, SAVE, (3,), []),
        ("meteor", {"resolve": 0}, do(meteor.act, "other"), (), ["+1 Fatigue"]),
        ("meteor", {}, do(meteor.add_item, "Rope"), (), ["Slots used 0 → 1"]),
        ("meteor", {"hp": 1}, do(meteor.damage, 3), (20,),
         ["Critical Damage", "HP 1 → 0", "Body 10 → 8"]),
        ("meteor", {}, do(meteor.lose, "body", 10), (), ["Dead", "Body 10 → 0"]),
        ("meteor", {"panic": {"response": "fight", "rounds": 2}}, do(meteor.end_round), (),
         ["Rounds of Panic 2 → 1"]),
        ("meteor", {"panic": {"response": "fight", "rounds": 1}}, do(meteor.end_round), (),
         ["The Panic is over"]),
        ("kodranni", {}, do(kodranni.harm, "fog", 3), (), ["Dying", "Fog 0 → 3"]),
        ("kodranni", {"echoes": [{"title": "Oath"}]}, do(kodranni.roll, "guile", "Archery"),
         (1, 1, 2), ["+2 Archery Practice"]),
        ("meat-space", {"strain": 2, "performed": ["Move"]}, do(meat_space.perform, "Move"), (3,),
         ["Downed", "Strain 2 → 0", "Next die d4 → d6"]),
    ],
)  # fmt: skip
def test_chips_tell_what_changed(game, sheet, tap, faces, expected):
    assert chips(rolled(Tab().create(game=game, **sheet), tap, *faces)) == expected


def test_a_run_of_taps_has_one_chip_for_all_of_it_even_after_undo_and_redo():
    tab = Tab().create(hp=6).tap("Lower HP", "Lower HP", "Lower HP")
    assert chips(tab) == ["HP 6 → 3"]
    assert chips(tab.tap("Undo", "Redo", "Show the last result")) == ["HP 6 → 3"]


def test_an_amended_roll_tells_of_all_that_the_roll_changed():
    tab = Tab().create(game="meat-space", performed=["Move"])
    rolled(tab, do(meat_space.perform, "Move"), 3).tap("That caused Trauma")
    assert chips(tab) == ["Trauma", "Strain 10 → 7", "Next die d4 → d6"]


def stressed_table():
    tab = with_characters("table", Ada=("meteor", SHAKEN), Bo=("meteor", SHAKEN))
    return tab.tap("Physical dice", "Stress Save", "Stress Save d4", 15, 1, 18, 4, 1, 2)


def test_at_the_table_each_line_has_its_own_chips_and_a_turning_point_names_who():
    tab = stressed_table()
    assert texts(tab, ".gist") == [
        "Ada: Stress Save failed. Resolve 3 → 2",
        "Bo: Stress Save failed. Resolve 3 → 0",
    ]
    what_next = "For 2 rounds, or until its source is gone."
    assert texts(tab, ".turning") == [f"Bo Panic: Fight {what_next}"]
    assert tab.announcement().endswith(f"Bo: Panic: Fight. {what_next}")


def test_a_characters_own_log_is_told_of_nobody_elses_changes():
    assert chips(stressed_table().at("character=Ada")) == ["Resolve 3 → 2"]


def test_the_working_unfolds_until_the_next_move():
    tab = stressed_table()
    assert tab.root.css_first(".result.folded")
    assert not tab.tap("Working").root.css_first(".result.folded")
    assert tab.tap("Short rest").root.css_first(".result.folded")


def community_table():
    return with_characters("table", Ada=("kodranni", {}))


def test_a_new_myth_and_a_new_rank_are_turning_points_and_renaming_is_none():
    tab = community_table().tap(do(myths.add_myth, Myth("The ford")))
    assert texts(tab, ".turning strong") == ["New Myth"]
    tab.tap(do(community.place, "Leif", "Arms", "trusted"))
    assert texts(tab, ".turning.good :is(.owner, strong)") == ["Leif", "Trusted in Arms"]
    tab.tap(do(community.place, "Leif", "Arms", "acknowledged"))
    assert texts(tab, ".turning.bad strong") == ["Acknowledged in Arms"]
    for renaming in (
        do(community.rename_person, "Leif", "Leif the Red"),
        do(community.rename_axis, "Arms", "War"),
        do(myths.edit_myth, "The ford", {"title": "The crossing"}),
    ):
        assert not tab.tap(renaming).notice
        assert texts(tab, ".turning") == []


def test_a_rout_is_a_turning_point():
    before = kodranni_party.Campaign(tide=Tide(2, 2, marker=1))
    after = kodranni_party.Campaign(tide=Tide(2, 2, marker=0))
    found = [(each.words, bool(each.next)) for each in kodranni_party.PARTY.changes(before, after)]
    assert found == [("Tide 1 → 0", False), ("Rout: Side A", True)]


def test_a_skill_that_rises_is_a_turning_point_on_its_own_sheet():
    skills = {"Archery": {"rating": 0, "practice": 23}}
    tab = Tab().create(game="kodranni", skills=skills, echoes=[{"title": "Oath"}])
    rolled(tab, do(kodranni.roll, "guile", "Archery"), 1, 1, 2)
    assert texts(tab, ".turning strong") == ["Archery rises to 1"]


def test_sound_is_off_until_switched_on_and_vibration_needs_a_device_that_can():
    tab = Tab().create().tap("Menu")
    assert (tab.settings.sound, tab.settings.vibration) == (False, False)
    assert "Vibration" not in tab.shown
    tab.host.abilities = tab.host.abilities._replace(can_vibrate=True)
    settings = tab.tap("Sound", "Vibration").reloaded().settings
    assert (settings.sound, settings.vibration) == (True, True)


def test_bookkeeping_is_silent_and_a_turning_point_is_felt_more_than_a_roll():
    tab = Tab().create(**SHAKEN)

    def heard(tap, *faces):
        return cue(rolled(tab, tap, *faces).page.last_result().entry)

    assert heard(do(meteor.adjust, "hp", -1)) == Cue()
    passed, failed = heard(SAVE, 1), heard(SAVE, 20)
    panic = heard(do(meteor.stress_save, 6), 15, 4, 1, 2)
    assert passed.notes[-1].pitch > failed.notes[-1].pitch
    assert sum(panic.pulses) > 5 * sum(failed.pulses) > 0


def test_a_headline_that_ends_in_a_question_mark_gets_no_full_stop():
    tab = Tab().create().tap(do(meteor.add_item, "Whose cargo?"))
    assert "Whose cargo?" in tab.page.last_result().entry.message
    assert "?." not in tab.page.last_result().entry.message + tab.shown + tab.tap("Undo").shown


def test_a_value_that_has_a_chip_is_left_out_of_the_working_and_kept_in_the_log():
    tab = rolled(Tab().create(resolve=10), do(meteor.stress_save, 6), 20, 4)
    assert chips(tab) == ["Resolve 10 → 6"]
    assert texts(tab, ".working") == ["20 is over Resolve 10. The d6 costs 4."]
    assert "The d6 costs 4. Resolve 10 → 6." in tab.part("log")
    assert "Resolve 10 → 6" in tab.announcement()


def test_each_line_of_a_groups_result_says_its_value_once():
    assert " ".join(texts(stressed_table(), ".part")).count("Resolve 3 → 2") == 1


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("HP maximum: 3 → 9. Rested.", "Rested."),
        ("Max HP 3 → 9 of 12.", ""),
        ("Max HP 3 → 90.", "Max HP 3 → 90."),
        ("Body 3 → 9.", "Body 3 → 9."),
        ("The scar takes Max HP 3 → 9.", "The scar takes Max HP 3 → 9."),
        ("Max HP 3 → 9, for good.", "Max HP 3 → 9, for good."),
    ],
)
def test_only_a_sentence_that_says_no_more_than_a_chip_is_left_out(text, left):
    assert without_repeats(text, [Change("Max HP", was="3", now="9")]) == left


def test_a_new_character_has_no_gains_or_losses():
    tab = Tab()
    tab.attempt(create("Ada", meteor.Sheet(), do(meteor.roll_character)), (1,) * 10)
    assert tab.own_sheet.body == 3
    assert chips(tab) == chips(tab.reloaded()) == []
    assert "Body 3." in texts(tab, ".working")[0]


def test_bookkeeping_is_logged_and_announced_but_has_no_result():
    tab = Tab().create()
    assert texts(tab, "h2") == []
    tab.tap(do(characters.rename, tab.who, "Bo"))
    assert texts(tab, "h2") == []
    assert (tab.log, tab.announcement()) == (["Renamed to Bo", "Made by hand"], "Renamed to Bo.")
