"""Stat blocks as wikis, PDFs and spreadsheets give them."""

from contextlib import suppress
from random import Random

import pytest

from games.players import meteor
from wherewithal import ScriptError
from wherewithal.books import MAX_PASTED
from wherewithal.dice import RefusedError
from wherewithal.games.meteor import Attack, Sheet
from wherewithal.games.meteor.stat_blocks import creatures, gear
from wherewithal.games.meteor.stat_blocks.creatures import MAX_BLOCKS, read_page
from wherewithal.games.meteor.stat_blocks.writing import stat_line as written

LINE = "5 HP, 1 Armor, 11 STR, 13 DEX, 7 WIL, shock baton (d6) or nail gun (d8, bulky)"
NUMBERS = "5 HP, 11 STR, 13 DEX, 7 WIL"
GUARD = Sheet(
    hp=5,
    armor=1,
    body=11,
    training=13,
    resolve=7,
    opponent=True,
    attacks=(Attack("shock baton", (6,)), Attack("nail gun", (8,))),
)
ARMS = "shock baton (d6), nail gun (d8)"


def read_one(text):
    block, unread = creatures.read_one(text)
    return block.name, block.sheet, unread


@pytest.mark.parametrize(
    ("text", "name", "line"),
    [
        (LINE, None, written(GUARD)),
        (
            "9 HP, 15 STR, 6 DEX, 0 WIL, claws (d8+d8), acid (d6, _blast_), _detachment_",
            None,
            "9 HP, 15 Body, 0 Resolve, 6 Training, claws (d8+d8), acid (d6, blast), detachment",
        ),
        ("2 HP, 3 STR, 16 DEX, 12 WIL", None, "2 HP, 3 Body, 12 Resolve, 16 Training"),
        (
            "Void Leech: HP 4, Armour 2, Body 8, Resolve 5, Training 12, "
            "bite or lash (d6, ignores armor)",
            "Void Leech",
            "4 HP, 2 Armor, 8 Body, 5 Resolve, 12 Training, bite or lash (d6, ignores Armor)",
        ),
    ],
)
def test_each_form_in_use_is_read_whole(text, name, line):
    found, sheet, unread = read_one(text)
    assert (found, written(sheet), unread) == (name, line, "")


@pytest.mark.parametrize(
    "text",
    [
        f"Guard\n{LINE}",
        f"\ufeffGuard\r\n\r\n{LINE}\r\n",
        f"Guard\r{LINE}.",
        f"Guard\n\x1b[32m{LINE}\x1b[0m",
        f"### Guard ###\n\n> {LINE}",
        f"**Guard**\\\n*{LINE}*",
        f"**Guard** {LINE}",
        f"**Guard:** {LINE}",
        f"Guard — {LINE}",
        f"Guard, {LINE}",
        f"Guard ({LINE})",
        f"- Guard: {LINE}",
        f"1. [Guard](https://example.org/guard): {LINE}",
        f"== Guard ==\n'''{LINE}'''",
        f"====== Guard ======\n//{LINE}//",
        f"<h2>Guard</h2><p>{LINE}</p>",
        f"Name: Guard\nStats: {LINE}",
        f"Guard\n-----\n{LINE}",
        f"Guard\n{LINE.replace(' ', chr(160))}",
        f"Guard\n{LINE.replace(',', ';')}",
        f"Guard\n{LINE.replace('5', '５').replace('Armor', 'Ar' + chr(173) + 'mor')}",
        "Guard\n5 HP, 1 Ar-\nmor, 11\nSTR, 13 DEX, 7 WIL, shock\nbaton (d6) or\nnail gun (\nd8)",
        "Guard\n5hp 1armor 11str 13dex 7wil shock baton (D6), nail gun (1d8)",
        f"Guard\nHP 5 Armor 1 STR 11 DEX 13 WIL 7\n{ARMS}",
        f"Guard\n**HP:** 5 | **Armor:** 1 | **STR:** 11 | **DEX:** 13 | **WIL:** 7 | {ARMS}",
        f"Guard\nHP: 5\nArmor: 1\nSTR: 11\nDEX: 13\nWIL: 7\nAttacks: {ARMS}",
        "Guard\n- HP 5\n- STR 11\n- DEX 13\n- WIL 7\n- Armor 1\n"
        "- shock baton (d6)\n- nail gun (d8)",
        "Guard\n7 Resolve, shock baton (d6), Body 11, 5 HP, nail gun (d8), Training 13, 1 Armour",
        f"Guard: {ARMS}, 7 WIL, 13 DEX, 11 STR, +1 Armor, 5 HP",
        f"Guard\n{ARMS}\n{NUMBERS}, 1 Armor",
        f"Guard\n{NUMBERS}, 1 Armor, shock baton d6, nail gun d8",
        f"|Name|HP|Armor|STR|DEX|WIL|Attacks|\n|-|-|-|-|-|-|-|\n|Guard|5|1|11|13|7|{ARMS}|",
        f"Name\tHP\tArmor\tSTR\tDEX\tWIL\tAttacks\nGuard\t5\t1\t11\t13\t7\t{ARMS}",
        f'Name,HP,Armor,STR,DEX,WIL,Attacks\r\nGuard,5,1,11,13,7,"{ARMS}"\r\n,,,,,,\r\n',
        f"Name;HP;Armor;STR;DEX;WIL;Attacks\nGuard;5;1;11;13;7;{ARMS}",
        f"Guard\n| HP | 5 |\n| Armor | 1 |\n| STR | 11 |\n| DEX | 13 |\n| WIL | 7 |\n{ARMS}",
    ],
)
def test_one_opponent_is_the_same_however_it_was_laid_out(text):
    assert read_one(text) == ("Guard", GUARD, "")


@pytest.mark.parametrize(
    "name", ["Drone 2", "Living Armor", "Body Snatcher", "Dr. Voss", "R2_D7", "Zoë 🚀", "<b x>"]
)
@pytest.mark.parametrize("joint", ["\n", ": ", " "])
@pytest.mark.parametrize("line", [NUMBERS, "HP 5, STR 11, DEX 13, WIL 7"])
def test_a_name_is_not_taken_for_a_stat(name, joint, line):
    found, sheet, unread = read_one(name + joint + line)
    assert (found, sheet.hp, sheet.armor, sheet.body, unread) == (name, 5, 0, 11, "")


@pytest.mark.parametrize(
    "note",
    [
        "- Gains 2 Armor when curled up.",
        "2 Armor when curled up.",
        "- Critical Damage: the victim loses 2 STR and 1 DEX (d6 rounds).",
        "- Explodes (d8, blast)",
        "It regains 3 HP each round, and is no detachment.",
    ],
)
def test_numbers_in_the_prose_stay_in_the_notes(note):
    _, sheet, unread = read_one(f"{NUMBERS}, bite (d6)\n{note}")
    assert (written(sheet), unread) == ("5 HP, 11 Body, 7 Resolve, 13 Training, bite (d6)", note)


@pytest.mark.parametrize(
    "field", ["maul (d6x2)", "2d6 credits", "maul (d1)", "maul (d999)", "shield (+1 Armor)", "keys"]
)
def test_what_is_no_attack_is_left_unread_rather_than_guessed(field):
    _, sheet, unread = read_one(f"{NUMBERS}, {field}")
    assert (sheet.attacks, sheet.armor, unread) == ((), 0, field)


def test_an_attacks_other_traits_are_noted_under_its_name():
    _, sheet, unread = read_one(f"{NUMBERS}, net (d4, no blast, 3 uses)")
    assert (sheet.attacks, unread) == ((Attack("net", (4,)),), "net: no blast, 3 uses")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "lacks a number for HP."),
        ("5 HP, and little else", "needs HP with an Ability, Armor or an attack"),
        (f"{NUMBERS}, 4 Armor", "Armor can be at most 3, not 4."),
        (f"10{NUMBERS}", "HP can be at most 99, not 105."),
        (f"6 HP, {NUMBERS}", "HP is given twice, as 6 and as 5."),
        *(
            (f"{start}{NUMBERS}", "lacks a number for HP.")
            for start in ("-", "1.", "2-", "1d", "1,00")
        ),
    ],
)
def test_a_block_that_cannot_be_used_is_refused_with_the_reason(text, reason):
    assert reason in meteor(hp=2).refusal("read_stat_block", text=text)


def test_reading_replaces_the_whole_sheet_even_a_dead_one():
    old = meteor(dead=True, money=5, items=[{"name": "Rope"}])
    result = old.do("read_stat_block", text=f"Guard: {LINE}\nBored.\n\nRat: {NUMBERS}")
    assert result == {"name": "Guard", "unread": f"Bored.\nRat: {NUMBERS}"}
    assert old["dead", "money", "items", "opponent", "hp_max"] == (False, 0, [], True, 5)


def test_a_page_gives_each_block_its_own_name_and_notes():
    page = f"""# Deck four

## Guard
Paid by the hour.
{LINE}
- Calls for help.

**Rat swarm** (detachment)
{NUMBERS}, teeth (d4)

Ghost
3 HP, 9 WIL
Cook: {NUMBERS}, pan (d6). Porter: {NUMBERS}
"""
    guard, rats, ghost, cook, porter = read_page(page)
    assert (guard.name, guard.sheet) == ("Guard", GUARD)
    assert guard.notes == "Paid by the hour.\n- Calls for help."
    assert (rats.name, rats.sheet.detachment, rats.notes) == ("Rat swarm", True, "")
    assert (ghost.name, ghost.sheet.resolve) == ("Ghost", 9)
    assert (cook.name, len(cook.sheet.attacks), porter.name) == ("Cook", 1, "Porter")


def test_text_past_a_limit_is_refused():
    assert len(read_page(f"{NUMBERS}\n" * MAX_BLOCKS)) == MAX_BLOCKS
    with pytest.raises(RefusedError, match="At most 50 stat blocks"):
        read_page(f"{NUMBERS}\n" * (MAX_BLOCKS + 1))
    for read in (read_page, gear.read_pasted):
        with pytest.raises(RefusedError, match="20,001 characters, and at most 20,000"):
            read("x" * (MAX_PASTED + 1))
    with pytest.raises(ScriptError, match="20,000"):
        meteor().do("read_stat_block", text="x" * (MAX_PASTED + 1))


def test_any_opponent_reads_back_from_its_own_line_in_any_order():
    chance = Random(1)
    for _ in range(200):
        attacks = [
            Attack(
                name, chance.choices([4, 6, 20, 100], k=n + 1), *chance.choices([True, False], k=2)
            )
            for n, name in enumerate(chance.sample(["bite", "arc or lash", "Mk 2 gun", "Öl"], 2))
        ]
        scores = {key: chance.randint(1, 99) for key in ("hp", "body", "resolve", "training")}
        crowd = chance.random() < 0.5
        sheet = Sheet(**scores, armor=chance.randint(0, 3), opponent=True, detachment=crowd)
        fields = written(sheet).split(", ")
        chance.shuffle(fields)
        arms = written(Sheet(attacks=attacks)).partition("Training, ")[2]
        fields.insert(chance.randint(0, len(fields)), arms)
        text = "Thing\n" + chance.choice([", ", "; ", ",\n", "\n"]).join(fields)
        assert read_one(text) == ("Thing", Sheet(**{**vars(sheet), "attacks": attacks}), ""), text


PIECES = [
    *"()[],;:|\t\n*_#-+/.\\^\"0½٣\u202e\0",
    *("HP", " 5 ", "STR", " d6", "d8+d8", "blast", "petty", "Armor", " or ", "detachment"),
    *(NUMBERS, "\n\n", "3 uses", "30 credits", "9" * 30, "x" * 130, "|HP|STR|DEX|WIL|\n"),
]  # fmt: skip


@pytest.mark.parametrize("read", [read_one, read_page, gear.read_pasted])
def test_damaged_text_is_read_or_refused_and_never_breaks_a_reader(read):
    chance, readable = Random(2), 0
    for _ in range(600):
        text = chance.choice([f"Guard\n{LINE}\n- Bored.", "Baton (d6), suit (1 Armor, bulky)", ""])
        for _ in range(chance.randint(1, 6)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 0, 1, 9]) :]
        with suppress(RefusedError):
            readable += bool(read(text))
    assert readable > 50


@pytest.mark.parametrize(
    ("text", "line", "remark"),
    [
        (
            "Vent rat: 3 HP, 6 STR, nip (d4)",
            "3 HP, 6 Body, 10 Resolve, 10 Training, nip (d4)",
            "Resolve (WIL) and Training (DEX) are not given, and are taken as 10.",
        ),
        ("3 HP, nip (d4)", "3 HP, 10 Body, 10 Resolve, 10 Training, nip (d4)", "taken as 10"),
        *(
            (text, "3 HP, 8 Body, 11 Resolve, 9 Training", "is read as Resolve.")
            for text in (
                "3 HP, 8 STR, 9 DEX, 11 CTRL",
                "3 HP 8 STR 9 DEX 11 CTRL",
                "HP: 3\nSTR: 8\nDEX: 9\nCTRL: 11",
                "3 HP, 8 STR, 9 DEX, 11 NRV",
            )
        ),
        ("5 HP, 2 Panzer, 9 STR", "5 HP, 9 Body, 10 Resolve, 10 Training", "“2 Panzer” was not"),
        ("5 HP, 1 Armor, 13-18 STR", "5 HP, 1 Armor, 10 Body, 10 Resolve, 10 Training", "“13-18"),
    ],
)
def test_what_is_assumed_or_not_understood_is_said(text, line, remark):
    [block] = read_page(text)
    assert written(block.sheet) == line
    assert remark in " ".join(each.text for each in block.remarks)


@pytest.mark.parametrize(
    ("text", "arms"),
    [
        (", maul (2d6)", "maul (2d6)"),
        (", sabre (d8+2) or bow (d6)", "sabre (d8+2), bow (d6)"),
        ("\nAttacks: d6 nip or d8 tail", "nip (d6), tail (d8)"),
        ("\nAttacks: Claws d8, Tail d6 (blast)", "Claws (d8), Tail (d6, blast)"),
        (", sword (d8) or sword (d10, two-handed)", "sword (d8), sword (d10)"),
        (", ram (d6 *blast*) *detachment*", "ram (d6, blast), detachment"),
        (", treat as detachment", "detachment"),
        (", nip (d4)\n- Hungry.\n- Treat as a detachment.", "nip (d4), detachment"),
    ],
)
def test_attacks_are_read_as_they_are_published(text, arms):
    assert written(read_one(NUMBERS + text)[1]).partition("Training, ")[2] == arms


def test_a_misplaced_comma_loses_no_score():
    assert written(read_one("4 HP, 9 STR, 8, DEX, 7 WIL")[1]).endswith("7 Resolve, 8 Training")


def test_a_creature_has_its_headings_name_and_only_its_own_notes():
    cat, mite, hound = read_page(f"""# Ship
Read this first.

### Hull cat
**Silent hunter of the vents**

{NUMBERS}
- Purrs.

#### Tactics
Waits.

### Cargo bay
Crates everywhere.

**Mite**
{NUMBERS}
- Bites.

**Hound**
{NUMBERS}
""")
    assert (cat.name, cat.notes) == (
        "Hull cat",
        "Silent hunter of the vents\n- Purrs.\nTactics\nWaits.",
    )
    assert (mite.name, mite.notes, hound.name, hound.notes) == ("Mite", "- Bites.", "Hound", "")


@pytest.mark.parametrize("label", ["Gear: {}, {}", "- **Loot:** {}, {}", "Gear:\n- {}\n- {}"])
def test_gear_is_carried_and_its_armor_is_not_counted_twice(label):
    _, sheet, unread = read_one(f"{LINE}\n" + label.format("flak vest (1 Armor)", "120 credits"))
    assert [(item.name, item.armor) for item in sheet.items] == [("flak vest", 1)]
    assert (sheet.money, sheet.armor_effective, unread) == (120, 1, "")


def test_gear_never_fills_the_slots_and_so_takes_no_hp():
    [block] = read_page(f"{NUMBERS}\nGear: {', '.join('abcdefghijk')}, 2d6 credits")
    assert (block.sheet.hp_effective, block.sheet.money_dice) == (5, "2d6")
    assert block.notes == "It also has j and k."


def test_a_spreadsheet_gives_one_creature_for_each_real_row():
    rat, cat, bat = read_page(
        "Deck four,,,,,\r\n\r\nHP,STR,Name,Attacks,WIL,Notes\r\n"
        '5.0,6,"Rat, big",nip (d4),7,"Shy.\n\n- Fast."\r\n'
        ",,,,,\r\n4,8,Cat,d6,9,\r\nlots,8,Bat,d6,9,\r\n9,14,Total,,16,\r\n"
    )
    assert (rat.name, rat.sheet.hp, rat.notes) == ("Rat, big", 5, "Shy.\n- Fast.")
    assert (cat.name, cat.sheet.attacks[0].dice, bat.name, bat.sheet) == ("Cat", (6,), "Bat", None)


def test_a_block_that_cannot_be_used_does_not_block_the_rest():
    devil, rat = read_page(f"Devil: 7-12 HP, 2 Armor, claws (d8)\n\nRat: {NUMBERS}")
    assert (devil.sheet, devil.remarks[-1].is_problem, rat.sheet.hp) == (None, True, 5)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"#### 4) Deck bear\n- {NUMBERS}", "Deck bear"),
        (f"## Quick stats\n- Dock rats have {NUMBERS}", "Dock rats"),
        (f"## Golem\nIt has {NUMBERS}", "Golem"),
        (f"## Reading room\nAngry Book\n\n- {NUMBERS}", "Angry Book"),
        (f"|d2|Mount|\n|-|-|\n|1|**Mule**. Slow and very sure of foot. {NUMBERS}|\n|2|x|", "Mule"),
        ("## Ooze\n? HP, 20 DEX, smother (d6)", "Ooze"),
    ],
)
def test_a_name_is_found_where_authors_put_it(text, name):
    assert [block.name for block in read_page(text)] == [name]


@pytest.mark.parametrize("text", ["She ends with 9 STR, 12 DEX and 13 WIL.", "Regain 3 HP, 1 STR."])
def test_a_sentence_about_scores_is_no_creature(text):
    with pytest.raises(RefusedError):
        read_page(text)
