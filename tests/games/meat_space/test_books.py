"""Meat Space's opponents in books: reading them, and bringing them to the table."""

import json
from importlib.resources import files

import pytest

from driver import Tab, with_characters
from wherewithal.books.entry import Entry
from wherewithal.books.mentions import counted_name
from wherewithal.books.reader import read_book
from wherewithal.cli import main

STARTER = files("wherewithal.games.meat_space") / "starter.md"
ABILITIES = "\n\n## Abilities\n\n- Jab (1 AP): d4 Strain.\n- Hit and run (2 AP): Hit, then move.\n"


def read(text):
    return read_book(text, ["meat-space"])


def costs(sheet):
    return [(each.name, each.action_points, each.quick_points) for each in sheet.abilities]


def test_the_book_command_lists_the_starter_fights_opponents(capsys):
    assert main(["book", str(STARTER), "--json"]) == 0
    bailiff, clerk, valuer = json.loads(capsys.readouterr().out)["creatures"]
    assert [(each["name"], each["count"]) for each in (bailiff, clerk, valuer)] == [
        ("The Bailiff", ""),
        ("Clerk", "2"),
        ("The Valuer", ""),
    ]
    assert (bailiff["sheet"]["strain"], bailiff["sheet"]["action_points"]) == (16, 3)
    assert [each["action_points"] for each in bailiff["sheet"]["abilities"]] == [2, 2, 0]
    assert valuer["sheet"]["abilities"][1]["text"] == "Someone in reach loses d4 Strain."
    assert clerk["notes"] == "They go for the fuse box, and run when the Bailiff is Downed."


@pytest.mark.parametrize(
    "text",
    [
        "| Name | Strain | AP | Abilities | Notes |\n|-|-|-|-|-|\n"
        "| Thug | 6 | 2 | Jab, Hit and run | Flees. |",
        "| Strain | Action Points | Who | Fights with |\n|-|-|-|-|\n"
        "| 6 | 2 | **Thug** | jab and Hit and run. Flees. |",
        "### Thug\n\nStrain 6, 2 AP. Abilities: Jab, Hit and run\n\nFlees.",
        "### Thug\n\n6 Strain · 2 Action Points · Jab, Hit and run. Flees.",
        "### Thug\n\n**Strain:** 6\n**AP:** 2\n**Abilities:** Jab; Hit and run\n\nFlees.",
        "### Thug\n\n- AP 2\n- Strain 6\n- Abilities:\n  - Jab\n  - Hit and run\n\nFlees.",
        "### Thug\n\nStrain 6/6 | AP 2\n\nFlees.\n\n#### Moves\n\n- Jab\n- Hit and run",
        "### Alley\n\nIt rains.\n\n**Thug**\nStrain 6, AP 2\nJab and Hit and run\n\nFlees.",
        "### Alley\n\n- **Thug** (Strain 6, 2 AP): Jab, Hit and run. Flees.",
        "### Alley\n\nThug — 6 Strain, 2 AP. Fights with Jab and Hit and run. Flees.",
    ],
)
def test_an_opponent_is_read_as_people_write_one(text):
    [thug] = read(f"## Act one\n\n{text}{ABILITIES}").creatures
    assert (thug.name, thug.notes, thug.sheet.opponent) == ("Thug", "Flees.", True)
    assert (thug.sheet.strain_max, thug.sheet.action_points, thug.sheet.quick_points) == (
        6,
        2,
        None,
    )
    assert costs(thug.sheet) == [("Jab", 1, 0), ("Hit and run", 2, 0)]
    assert thug.sheet.abilities[0].text == "d4 Strain."


def test_several_opponents_in_a_section_each_keep_their_own():
    rat, boss = read(
        "## Den\n\n**1d4 rats**\n2 Strain, 1 AP, 1 Quick\n\nThey bite.\n\n"
        "**Boss**\nStrain 9/12, AP 3\n\n- Jab (2 AP)\n- Roar (1 Quick): All lose d4 Strain."
        + ABILITIES
    ).creatures
    assert (rat.name, rat.number, rat.notes, rat.sheet.quick_points) == (
        "Rat",
        "d4",
        "They bite.",
        1,
    )
    assert costs(rat.sheet) == [("Move", 0, 0), ("Combat", 0, 0)]
    assert (boss.name, boss.sheet.strain, boss.sheet.strain_max) == ("Boss", 9, 12)
    assert costs(boss.sheet) == [("Jab", 2, 0), ("Roar", 0, 1)]
    assert [each.text for each in boss.sheet.abilities] == ["d4 Strain.", "All lose d4 Strain."]


@pytest.mark.parametrize(
    "text",
    [
        "It suits a character with 10 Strain, 3 Action Points and 1 Quick Action Point.",
        "Fire: 2 Strain a round, and 1 AP to put out.",
        "Falling: 3 Strain.",
        "Cost: 2 Strain, 1 AP",
        "| Name | Strain |\n|-|-|\n| Fall | 3 |",
        "| Name | AP | Strain |\n|-|-|-|\n| Knife | 1 | d4 |",
        "## Abilities\n\n- Overclock (1 AP, 2 Strain): Act twice.",
    ],
)
def test_rules_that_speak_of_strain_are_no_opponents(text):
    assert read(text).creatures == ()


def test_a_row_whose_strain_is_no_number_is_a_problem_and_the_others_are_read():
    book = read("| Who | Strain |\n|-|-|\n| Thug | 6 |\n| Ghost | lots |")
    assert [each.name for each in book.creatures if each.sheet] == ["Thug"]
    assert [(each.line, each.text) for each in book.problems] == [
        (4, "Ghost is left out: “lots” is not a number.")
    ]


@pytest.mark.parametrize(
    ("written", "name", "count"),
    [
        ("Three repo men", "Repo man", "3"),
        ("2 × Boss", "Boss", "2"),
        ("Wolves (4)", "Wolf", "4"),
        ("zombies x3", "Zombie", "3"),
        ("One Eye", "One Eye", ""),
        ("Unit 7", "Unit 7", ""),
    ],
)
def test_a_name_may_say_how_many_there_are(written, name, count):
    assert counted_name(written) == (name, count)


@pytest.fixture
def table():
    return with_characters("table", Ed=("meat-space", {}))


def opponents(tab):
    return {each.name: each for each in tab.table.campaign.opponents.values()}


def test_one_tap_in_the_starter_fight_brings_in_both_clerks_ready_to_play(table):
    table.at("table&page=book").tap("Starter book", "Contents", "The collectors")
    assert "Fights with" not in table.part("book")
    assert "They go for the fuse box" in table.part("book")
    clerks = opponents(table.tap("Bring in 2 Clerk"))
    assert list(clerks) == ["Clerk 1", "Clerk 2"]
    sheet = clerks["Clerk 2"].sheet("meat-space")
    assert (sheet.strain, sheet.action_points, clerks["Clerk 2"].rolls) == (6, 2, ())
    assert costs(sheet) == [("Snap shot", 1, 0), ("Take cover", 0, 1)]
    assert "unless they are in cover" in table.tap("Perform…", who="foe-1").shown


def test_add_someone_offers_the_books_opponents(table):
    table.tap("Add someone", "From a book", "The Bailiff", "2 × Clerk")
    assert list(opponents(table)) == ["The Bailiff", "Clerk 1", "Clerk 2"]
    assert costs(table.sheet_of("foe-1"))[0] == ("Haymaker", 2, 0)


def test_an_ability_comes_from_the_open_book_before_any_other(table):
    far = "Words. " * 500
    text = f"# Job\n\n## Thug\n\nStrain 6. Abilities: Jab, Vault\n\n## Far\n\n{far}\n\n## Abilities"
    table.repo.library.insert(Entry("job", "Job"), f"{text}\n\n- Jab (3 AP): Ouch.")
    table.at("table&page=book&book=job").tap("Bring in Thug")
    assert costs(table.sheet_of("foe-1")) == [("Jab", 3, 0), ("Vault", 1, 0)]


def test_an_ability_that_is_typed_with_a_books_name_has_its_cost_and_text(table):
    typed = {"values.name": "Thug", "abilities": ["haymaker", "Jab (3 AP)", "Glare"]}
    thug = table.tap("Add someone", "Add an opponent", "Save", typed=typed).sheet_of("foe-1")
    assert costs(thug) == [("Haymaker", 2, 0), ("Jab", 3, 0), ("Glare", 0, 0)]
    assert [each.text[:7] for each in thug.abilities] == ["Someone", "Someone", ""]
    assert "Roll" not in table.part("foes")
    phone = Tab().create("Ed", "meat-space")
    phone.tap("Edit Abilities", "Add an Ability", "Add", typed={"name": "take cover"})
    assert costs(phone.own_sheet)[-1] == ("Take cover", 0, 1)
    assert phone.own_sheet.abilities[-1].text.startswith("Get behind")


def test_a_books_ability_that_is_not_on_the_sheet_costs_what_the_book_says():
    tab = Tab().create("Ed", "meat-space", action_points=3)
    tab.tap("Perform another…", "Perform", typed={"ability": "haymaker"})
    assert tab.own_sheet.action_points == 1
