"""The Weighing, for one player alone and for a table."""

import json
from pathlib import Path

import pytest

from driver import Store, Tab, name_of, with_characters
from wherewithal.engine.table_commands.characters import rename
from wherewithal.games.kodranni import making
from wherewithal.games.kodranni.making import Claim
from wherewithal.games.kodranni.party import Party, accept_claim, remove_axis
from wherewithal.ui.kit.taps import do

SAMPLES = Path(__file__).parents[3] / "samples" / "format-1"
PAGE = "table&page=weighing"


def draft_of(screen):
    return screen.record.value.drafts["kodranni"]


@pytest.fixture
def gathered():
    names = ["Ase", " Bo ", "", "Cai"]
    return Tab("table").tap("Begin a Kodranni Weighing", "Begin", typed={"names": names})


@pytest.fixture
def table(gathered):
    return rolled(gathered, "Ase", "Bo", "Cai")


def rolled(screen, *names):
    """Both rolls show 1."""
    for name in names:
        for command in (making.roll_birth_omen, making.roll_guiding_hand):
            screen.attempt(do(command).by(key(screen, name)), (1,))
    return screen


def key(screen, name):
    return next(each.id for each in screen.repo.summaries() if each.name == name)


def drafts(screen):
    party = screen.party(Party)
    return {party.name(who): draft for who, draft in party.drafts.items()}


def claim(screen, speaker, target, **typed):
    values = {f"values.{name}": value for name, value in typed.items()}
    screen.tap(f"Accept a claim about {target}").type({"speaker": key(screen, speaker), **values})
    return screen.tap("Accept")


def finish(screen, name, axis):
    screen.at(f"character={key(screen, name)}&from=table")
    screen.tap("Declare an Echo", "Declare", typed={"title": "Oath"})
    return screen.tap("Choose a place", "Save", typed={"values.axis": axis})


def test_the_steps_stand_in_the_guidebooks_order_and_none_is_called_fortune():
    screen = Tab("make")
    assert [each.text() for each in screen.root.css(".making h2")] == [
        "1. Concept and tie", "2. Foundations", "3. Skills", "4. Birth Omen", "5. Guiding Hand",
        "6. Claims and marks", "7. The Wanting", "8. Echoes", "9. Place, Traits and items",
        "10. Finish",
    ]  # fmt: skip
    assert "Fortune" not in screen.shown
    assert "Roll the Guiding Hand" not in map(name_of, screen.buttons())


def test_one_player_alone_goes_from_a_concept_to_a_sheet_leaving_after_every_step():
    story = {"values.concept": "She poles the ferry.", "values.tie": "The miller's sister"}
    screen = Tab().tap("New character: Kodranni", "Make one", typed={"name": "Ylva"})
    screen = screen.tap("Write the concept", "Save", typed=story).reloaded()
    assert "Next: Foundations" in screen.part("progress")
    screen = screen.tap("Physical dice", "Roll the Birth Omen", 1).reloaded()
    screen.tap("Spend on Foundations", "Raise Guile", "Raise Guile")
    assert "Foundations: 2 points left" in screen.shown
    screen = screen.reloaded().tap("Roll the Guiding Hand", 1, "Raise Words earned")
    mark = {"values.said": "She fears dogs", "values.mark": "harm", "values.track": "shock"}
    screen = screen.tap("Add a mark", "Add the mark", typed=mark).reloaded()
    assert "Next: the Wanting" in screen.part("progress")
    screen.tap("Spend a Word", "Spend the Word", typed={"word.foundation": "guile"})
    assert "Spend a Word" not in map(name_of, screen.buttons())
    screen = screen.tap("Declare an Echo", "Declare", typed={"title": "Home"}).reloaded()
    last = {"values.axis": "Coin", "values.traits": ["Tall"], "values.items": ["Pole", "Rope"]}
    sheet = screen.tap("Choose a place", "Save", typed=last).reloaded().tap("Finish").own_sheet
    assert (sheet.foundations["guile"], sheet.harm["shock"]) == (4, 1)
    assert (sheet.traits, sheet.items) == (("Tall",), ("Pole", "Rope"))
    assert screen.reloaded().record.value.notes.split("\n") == [
        "She poles the ferry.",
        "Tie to the community: The miller's sister",
        "Began as an Outcast on Coin.",
        "Claimed at the Weighing: She fears dogs",
    ]


def test_with_every_point_placed_a_word_is_paid_for_from_the_skills_chosen():
    screen = Tab("make").tap(do(making.buy_skill, "Slash", 3), do(making.buy_skill, "Bash", 3))
    assert "3 Skill points still to pay" in screen.tap("Spend a Word").shown
    assert screen.enter().is_in_dialog
    screen.tap("Spend the Word", typed={"lowered.Bash": 2})
    assert (draft_of(screen).skills, draft_of(screen).rating("strength")) == (
        {"Slash": 3, "Bash": 2},
        2,
    )


def test_two_tabs_that_write_the_concept_and_the_tie_keep_both():
    first = Tab("make").tap("Raise Guile", "Write the concept")
    second = first.reloaded().tap("Write the concept")
    first.tap("Save", typed={"values.concept": "A ferrywoman."})
    draft = draft_of(second.tap("Save", typed={"values.tie": "Kin"}))
    assert (draft.concept, draft.tie) == ("A ferrywoman.", "Kin")


@pytest.mark.parametrize(
    ("folder", "name", "step"),
    [("played", "Sigrún", "spend the Guiding Hand"), ("", "Torvald", "a place, Traits and items")],
)
def test_a_format_1_draft_carries_on_from_where_it_was(folder, name, step):
    screen = Tab("make", Store(json.loads((SAMPLES / folder / "storage.json").read_bytes())))
    before = draft_of(screen)
    assert f"Next: {step}" in screen.part("progress")
    screen.tap("Spend a Word").type({"word.kind": "trait", "word.trait": "Tall"}).enter()
    screen.tap("Declare an Echo", "Declare", typed={"title": "Home"}).tap("Finish")
    assert screen.record.value.name == name
    assert screen.own_sheet.foundations == before.sheet.foundations
    assert screen.own_sheet.skills == before.sheet.skills


def test_a_table_begins_with_a_seated_draft_for_each_name(gathered):
    table = gathered
    assert (table.fragment, table.log) == (PAGE, ["Ase, Bo and Cai join the table"])
    assert list(drafts(table.reloaded())) == ["Ase", "Bo", "Cai"]
    assert table.at("table").shown.count("Go on making them") == 3


@pytest.mark.parametrize(
    ("names", "problem"),
    [(["Dag", "bo"], "already someone called bo"), ([], "from 1 to 12"), (["x" * 121], "120")],
)
def test_names_that_will_not_do_make_nobody(table, names, problem):
    assert problem in table.tap("Make new characters", "Begin", typed={"names": names}).shown
    assert table.names == ["Ase", "Bo", "Cai"]


def test_an_accepted_claim_is_one_move_that_marks_its_target_and_gives_its_speaker_a_word(table):
    before = drafts(table)
    after = drafts(
        claim(table, "Bo", "Ase", said="She drowned a man", mark="trait", trait="Feared")
    )
    assert (after["Ase"].sheet.traits, after["Bo"].words_left) == (("Feared",), 1)
    assert table.log[0] == "Bo’s claim about Ase is accepted"
    assert drafts(table.at(f"character={key(table, 'Bo')}").tap("Undo")) == before


def test_each_speaker_has_one_claim_on_each_target_and_none_on_themselves(table):
    ase, bo = key(table, "Ase"), key(table, "Bo")
    claim(table, "Bo", "Ase").tap(do(accept_claim, ase, bo, Claim("skill_points")))
    assert "already had a claim about Ase" in table.notice.text
    assert "someone else" in table.tap(do(accept_claim, bo, bo, Claim("skill_points"))).notice.text
    assert drafts(claim(table, "Bo", "Cai"))["Bo"].words_left == 2
    claim(table, "Cai", "Ase")
    assert "Accept a claim about Ase" not in map(name_of, table.buttons())


def test_taking_a_claim_back_takes_its_word_unless_that_is_spent(table):
    before = drafts(table)
    assert drafts(claim(table, "Bo", "Ase").tap("Take back 1 Skill point")) == before
    claim(table, "Bo", "Ase").at(f"character={key(table, 'Bo')}").tap("Spend a Word", "Spend the")
    assert "Bo has spent that Word" in table.at(PAGE).tap("Take back 1 Skill point").notice.text


def test_a_claim_can_be_accepted_on_its_targets_own_page(table):
    claim(table.at(f"make={key(table, 'Ase')}"), "Cai", "Ase", points=2)
    assert (draft_of(table).skill_points, drafts(table)["Cai"].words_left) == (12 + 1 + 2, 1)


def test_finishing_at_a_table_enters_the_diagram_as_an_outcast_and_undo_takes_both_back(table):
    party = finish(table, "Ase", "Faith").tap("Finish").party(Party)
    assert (party.campaign.ranks, len(party.members)) == ({"Ase": {"Faith": "outcast"}}, 1)
    party = table.tap("Undo").party(Party)
    assert (party.campaign.ranks, len(party.drafts)) == ({}, 3)


def test_an_axis_that_has_since_been_removed_does_not_stop_a_character_finishing(table):
    own = finish(table, "Ase", "Faith").fragment
    table.at("table").tap(do(remove_axis, "Faith")).at(own).tap("Finish")
    assert "no axis called Faith" in table.part("dock")
    assert len(table.party(Party).members) == 1


def test_ruling_the_player_of_a_finished_character_may_claim_and_gains_no_word():
    screen = with_characters(PAGE, Bo=("kodranni", {}), Wolf=("kodranni", {"opponent": {}}))
    screen.tap("Make new characters", "Begin", typed={"names": ["Heir"]})
    assert "Bo is already made" in claim(rolled(screen, "Heir"), "Bo", "Heir").part("dock")
    assert "Accept a claim about Heir" not in map(name_of, screen.buttons())
    screen.tap(do(accept_claim, key(screen, "Heir"), "Wolf", Claim("skill_points")))
    assert "only players make claims" in screen.notice.text


def test_a_claim_waits_for_both_rolls_of_its_target_and_of_its_speaker(gathered):
    accept = do(accept_claim, key(gathered, "Ase"), key(gathered, "Bo"), Claim("skill_points"))
    for name in ("Ase", "Bo"):
        assert "Accept a claim about Ase" not in map(name_of, gathered.buttons())
        assert f"Claims wait until {name} has rolled" in gathered.tap(accept).notice.text
        rolled(gathered, name)
    assert drafts(gathered.tap(accept))["Bo"].words_left == 1


def test_an_heir_who_takes_the_name_of_someone_at_the_table_is_not_entered_as_them(table):
    own = finish(table, "Bo", "Arms").fragment
    finish(table, "Ase", "Faith").tap("Finish")
    table.at(own).tap(do(rename, key(table, "Bo"), "ase"), "Finish")
    assert "ase (2) enters the Diagram as an Outcast on Arms" in table.part("dock")
    assert table.party(Party).campaign.ranks == {
        "Ase": {"Faith": "outcast"},
        "ase (2)": {"Arms": "outcast"},
    }


def test_a_draft_that_was_begun_alone_can_take_a_seat(table):
    table.at("").tap("New character: Kodranni", "Make one", typed={"name": "Dag"})
    table.at("table").tap("Add someone", "Seat a character", "Dag", "Close").at(PAGE)
    assert drafts(claim(rolled(table, "Dag"), "Dag", "Ase"))["Dag"].words_left == 1


def test_a_draft_from_a_players_own_device_is_seated_by_its_link(table):
    phone = Tab().tap("New character: Kodranni", "Make one", typed={"name": "Dag"})
    link = phone.tap("Raise Guile").link()
    table.at("table").tap("Add someone", "Seat a character").type({"link": link}).enter()
    assert drafts(table)["Dag"].rating("guile") == 2


def test_starting_again_wins_nobody_another_word(table):
    claim(claim(table, "Ase", "Bo"), "Bo", "Ase")
    table.at(f"character={key(table, 'Ase')}").tap("Start again").at(PAGE)
    assert drafts(table)["Ase"].words_earned == 1
    again = do(accept_claim, key(table, "Ase"), key(table, "Bo"), Claim("skill_points"))
    assert "already had a claim" in rolled(table, "Ase").tap(again).notice.text


def test_a_passed_tablet_does_not_show_the_concept(table):
    typed = {"values.concept": "A spy", "values.tie": "Owes the smith"}
    table.at(f"character={key(table, 'Ase')}").tap("Write the concept", "Save", typed=typed)
    assert table.tap("Read or edit the concept").field("values.concept").strip() == "A spy"
    for shown in (table.tap("Cancel").text, table.at(PAGE).text):
        assert "A spy" not in shown
        assert "Owes the smith" not in shown


def test_a_passed_tablet_does_not_show_the_concept_after_finishing_either(table):
    ase = key(table, "Ase")
    table.at(f"character={ase}").tap("Write the concept", "Save", typed={"values.concept": "A spy"})
    table.tap(do(making.declare_echo, "Home"), "Finish")
    for printed in table.root.css(".notes .only-on-paper"):
        assert "A spy" in printed.text()
    assert table.text.count("A spy") == len(table.root.css(".notes .only-on-paper")) == 1
    assert table.tap("Read in private").field("notes").strip() == "A spy"
    assert "A spy" not in table.tap("Done").at("table").text
