"""A Kodranni move travels as what it cost and earned, and keeps the table's secrets."""

import pytest

from sync.test_declared_effects import check, table_of
from wherewithal.dice import Faces
from wherewithal.engine import reducer
from wherewithal.engine.effects import effect_rules, sheet_effects
from wherewithal.engine.model.character import Character
from wherewithal.engine.model.ids import with_derived_ids
from wherewithal.engine.outcome import NothingToDoError
from wherewithal.engine.visibility import view
from wherewithal.games.kodranni.making import Draft
from wherewithal.sync.effects import run_effect

GAME = "kodranni"
SCOUT = {"skills": {"Scouting": {"rating": 1, "practice": 5}}, "echoes": [{"title": "Ford"}]}
SCOUTING = {"foundation": "perception", "skill": "scouting"}
ROLLED = {"birth_omen": 4, "guiding_hand": 4}


def effects(table, step, *faces):
    """The step's effects as (who, command, arguments), once they are known to do what it did."""
    check(GAME, table, step, Faces(*faces))
    (call,) = reducer.run(table, {**step, "game": GAME}, Faces(*faces)).calls
    if call.who:
        declared = [(call.who, each) for each in sheet_effects(call)]
    else:
        declared = effect_rules(GAME).party[call.command](call)
    return [
        (who, each.step["do"], {k: v for k, v in each.step.items() if k not in ("do", "game")})
        for who, each in declared
    ]


def on_a_phone(sheet, do, **arguments):
    character = Character("Ada", {GAME: sheet})
    return run_effect(character, {"game": GAME, "do": do, **arguments}, Faces()).sheet.sheet(GAME)


def with_drafts(**drafts):
    characters = {who: Character(who, drafts={GAME: each}) for who, each in drafts.items()}
    return table_of(GAME).with_values({k: with_derived_ids(v, k) for k, v in characters.items()})


def test_a_roll_is_its_practice_and_its_exertion():
    step = {"do": "roll", "who": "ada", **SCOUTING, "exertion": 1, "against": 3}
    assert effects(table_of(GAME, {"ada": SCOUT}), step, 8, 1, 1, 1, 10) == [
        ("ada", "gain_practice", {"skill": "Scouting", "points": 4}),
        ("ada", "drain", {"amount": 1}),
    ]


def test_a_roll_that_costs_and_earns_nothing_has_no_effect():
    step = {"do": "roll", "who": "ada", **SCOUTING, "against": 1}
    assert effects(table_of(GAME, {"ada": SCOUT}), step, 8, 8, 8, 10) == []


def test_a_myth_takes_its_exertion_even_where_the_tables_copy_has_none():
    myth = {"title": "Flood", "forced_exertion": True, "quick_study": True}
    table = table_of(GAME, {"ada": {**SCOUT, "exertion": 0}}, {"myths": [myth]})
    assert effects(table, {"do": "roll", "who": "ada", **SCOUTING, "myth": "Flood"}, 8, 10) == [
        ("ada", "gain_practice", {"skill": "Scouting", "points": 0, "quick": True}),
        ("ada", "drain", {"amount": 1}),
    ]


def test_an_opposed_roll_costs_only_those_who_roll_from_a_sheet():
    table = table_of(GAME, {"ada": SCOUT, "foe": {"opponent": {"dice": 2}}})
    first, second = {"who": "foe", "pool": "usual", "exertion": 1}, {"who": "ada", **SCOUTING}
    step = {"do": "oppose", "first": first, "second": second}
    assert effects(table, step, 8, 8, 8, 10, 1, 1, 1, 10) == [
        ("ada", "gain_practice", {"skill": "Scouting", "points": 2})
    ]


def test_the_players_are_not_told_an_opponents_pool_or_armour():
    foe = {"opponent": {"dice": 2, "tier": 12}, "armour": "heavy", "donned": True}
    first, second = {"who": "foe", "pool": "usual"}, {"who": "ada", **SCOUTING}
    step = {"do": "oppose", "game": GAME, "first": first, "second": second}
    table = table_of(GAME, {"ada": SCOUT, "foe": foe})
    events = reducer.run(table, step, Faces(1, 1, 13, 8, 8, 8, 10)).events
    assert [each.for_players for each in events] == [
        "",
        "foe: 0 Marks. Omen 13: a negative Consequence.",
        None,
    ]


def test_tending_stabilises_only_with_a_mark():
    table = table_of(GAME, {"ada": SCOUT, "bo": {"dying": True, "harm": {"fever": 3}}})
    step = {"do": "tend", "who": "ada", "patient": "bo", "trait": "Cough"}
    assert effects(table, step, 8, 1, 10) == [
        ("bo", "stabilise", {}),
        ("bo", "gain_trait", {"trait": "Cough"}),
    ]
    assert effects(table, step, 1, 1, 10) == [
        ("ada", "gain_practice", {"skill": "Healing", "points": 2})
    ]


def test_a_time_leap_names_the_skills_that_it_wore_down():
    step = {"do": "time_leap", "who": "ada", "length": "short"}
    table = table_of(GAME, {"ada": SCOUT})
    assert effects(table, step, 20) == [("ada", "wear_skill", {"skill": "Scouting"})]
    assert effects(table, step, 1) == []


def test_a_rest_reaches_a_full_pool_and_supplies_that_the_table_does_not_count():
    step = {"do": "rest_party", "length": "long", "day": True, "rests": {"ada": {"water": 0}}}
    assert effects(table_of(GAME, {"ada": {}}), step) == [
        ("ada", "restore", {"amount": 2}),
        ("ada", "use_supply", {"supply": "food", "days": 1}),
    ]
    assert on_a_phone({"food_days": 3}, "use_supply", supply="food", days=1).food_days == 2


def test_a_new_rating_leaves_alone_the_practice_earned_since():
    step = {"do": "set_skill", "who": "ada", "name": "scouting", "rating": 2, "practice": 5}
    ((_, do, arguments),) = effects(table_of(GAME, {"ada": SCOUT}), step)
    phone = on_a_phone({"skills": {"Scouting": {"rating": 1, "practice": 9}}}, do, **arguments)
    assert (phone.skills["Scouting"].rating, phone.skills["Scouting"].practice) == (2, 9)


def test_echoes_are_resolved_shared_and_inherited_by_id():
    group = {"echoes": [{"title": "Ford", "weight": 2}]}
    table = table_of(GAME, {"ada": group, "bo": {**group, "dead": True}, "cy": {}})
    ada, bo = (table.character(who).sheet(GAME).echoes[0].uid for who in ("ada", "bo"))
    assert effects(table, {"do": "resolve_echo", "who": "ada", "echo": ada, "trait": "Wet"}) == [
        ("ada", "remove_echo", {"echo": ada}),
        ("ada", "gain_trait", {"trait": "Wet"}),
    ]
    assert effects(table, {"do": "share_echo", "who": "ada", "echo": "ford", "to": ["cy"]}) == [
        ("cy", "add_echo", {"title": "Ford", "weight": 2})
    ]
    assert effects(table, {"do": "claim_legacy", "who": "cy", "ancestor": "bo", "echo": bo}) == [
        ("cy", "add_echo", {"title": "Ford"}),
        ("bo", "remove_echo", {"echo": bo}),
    ]


def test_an_echo_keeps_its_id_through_an_edit():
    sheet = {"echoes": [{"title": "Bridge", "uid": "e1"}]}
    (echo,) = on_a_phone(sheet, "edit_echo", echo="e1", values={"title": "Weir"}).echoes
    assert (echo.uid, echo.title) == ("e1", "Weir")


@pytest.mark.parametrize(
    ("do", "arguments"),
    [
        ("add_echo", {"title": "ford"}),
        ("remove_echo", {"echo": "gone"}),
        ("stabilise", {}),
        ("gain_trait", {"trait": "wet"}),
        ("gain_practice", {"skill": "Juggling", "points": 2}),
        ("wear_skill", {"skill": "Archery"}),
    ],
)
def test_what_is_there_or_gone_asks_nothing(do, arguments):
    with pytest.raises(NothingToDoError):
        on_a_phone({**SCOUT, "traits": ["Wet"]}, do, **arguments)


def test_a_drafts_rolls_travel_as_their_faces():
    assert effects(table_of(GAME), {"do": "roll_birth_omen", "who": "new"}, 9) == [
        ("new", "record_roll", {"values": {"birth_omen": 9}})
    ]


def test_a_claim_is_a_mark_and_a_word_and_is_taken_back_by_id():
    claim = {"mark": "trait", "trait": "Proud"}
    marked = {**claim, "speaker": "bo", "speaker_name": "bo"}
    step = {"do": "accept_claim", "who": "ada", "speaker": "bo", "claim": claim}
    assert effects(with_drafts(ada=ROLLED, bo=ROLLED), step) == [
        ("ada", "take_mark", {"claim": marked}),
        ("bo", "earn_words", {"amount": 1}),
    ]
    table = with_drafts(ada={"claims": [{**marked, "uid": "c1"}]}, bo={"words_earned": 1})
    assert effects(table, {"do": "withdraw_claim", "who": "ada", "index": 0}) == [
        ("ada", "take_back_mark", {"index": "c1"}),
        ("bo", "earn_words", {"amount": -1}),
    ]


def test_a_word_and_an_echo_are_taken_back_by_id():
    word, echo = {"kind": "trait", "trait": "Bold", "uid": "w1"}, {"title": "Ford", "uid": "e1"}
    table = with_drafts(ada={"words": [word], "echoes": [echo]})
    for do, uid in (("take_back_word", "w1"), ("take_back_echo", "e1")):
        assert effects(table, {"do": do, "who": "ada", "index": 0}) == [("ada", do, {"index": uid})]


def test_only_its_player_sees_a_concept():
    draft = Draft(concept="A spy", tie="Owes the smith", birth_omen=3)
    assert view(draft, "player").keys() - view(draft, "everyone").keys() == {"concept", "tie"}


def test_a_death_that_the_storyteller_decides_is_its_own_effect():
    table = table_of(GAME, {"ada": {"dying": True}})
    assert effects(table, {"do": "die", "who": "ada"}) == [("ada", "die", {})]


def test_an_answer_travels_as_its_marks_and_costs_whoever_gave_it():
    sent = {"uid": "r", "number": 1, "pool": 4, "marks": 1, "omen": 9, "skill": "Scouting"}
    tide = {"tide": {"weight_a": 5, "weight_b": 5}}
    table = table_of(GAME, {"ada": {**SCOUT, "sent_rolls": [sent]}, "bo": SCOUT}, tide)
    second = {"who": "bo", "foundation": "strength", "exertion": 1, "side": "b"}
    step = {"do": "answer_roll", "who": "ada", "roll": "r", "second": second, "linked": True}
    assert effects(table, step, 8, 8, 8, 10) == [
        ("ada", "settle_roll", {"roll": "r", "against": 3, "answered": True}),
        ("ada", "offer_to_tide", {"roll": "r"}),
        ("bo", "drain", {"amount": 1}),
    ]
