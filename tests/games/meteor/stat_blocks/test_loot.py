"""Loot and creatures as adventures write them: in a sentence, or in a section of their own."""

import pytest

from wherewithal.books.reader import read_book
from wherewithal.games.meteor import Item
from wherewithal.games.meteor.stat_blocks.loot import find_loot


def found(text, headings=()):
    return [
        each.items[0] if each.items else each.money or each.dice
        for each in find_loot(text, headings)
    ]


@pytest.mark.parametrize(
    ("text", "loot"),
    [
        (
            "The chest holds 3d6 x 10 gp and a silver dagger (d6).",
            ["3d6*10", Item("Silver dagger", damage=6)],
        ),
        (
            "He carries a lamp (1 use left), 1,200gp, and a sextant (55gp).",
            [Item("Lamp", uses=1), 1200, Item("Sextant", notes="worth 55gp")],
        ),
        ("One old hand axe (d6) is still sharp.", [Item("Old hand axe", damage=6)]),
        (
            "Under it is a jar of bees (d8, blast, 4 uses).",
            [Item("Jar of bees", damage=8, blast=True, uses=4)],
        ),
        ("She wears a jade ring worth 50 gp.", [Item("Jade ring", notes="worth 50 gp")]),
        ("The pedlar sells a lantern (10gp).", [Item("Lantern", price=10)]),
        ("The guild pays 300 credits, and then 40 gold each.", [300, 40]),
        ("They pooled their savings (200gp).", [200]),
        ("A sack of 80 sp.", [Item("80 sp", petty=True)]),
        ("A purse with 2d6 (7)gp.", [7]),
    ],
)
def test_loot_in_a_sentence(text, loot):
    assert found(text) == loot


@pytest.mark.parametrize(
    "text",
    [
        "A beam falls from the roof (d8 STR damage).",
        "Beware the falling rocks (d6).",
        "Anyone inside takes a bite (d6).",
        "Roll on the rumours table (d6) when they find the inn.",
        "The ferry costs 5gp, and a bed goes for 2 gp.",
        "They are worth about 150gp as a set.",
        "It holds 3 gold rings and 10-20 gp.",
        "Guard: 4 HP, 12 STR, sword (d8), asleep",
        "It hides a door (locked) and d6-9 gp.",
    ],
)
def test_traps_attacks_and_prices_are_no_loot(text):
    assert found(text) == []


def test_a_rolled_row_is_an_item_only_under_a_heading_that_says_so():
    row = "Thorn whip · d8 (5) damage. It drinks. 2 uses."
    assert found(row, ["d6", "Item"]) == [Item("Thorn whip", damage=8, uses=2, notes="It drinks")]
    assert found("A foil blanket", ["d8", "You find"]) == [Item("A foil blanket")]
    assert found(row, ["d6", "Rumour"]) == found("Nothing", ["Loot"]) == []


@pytest.mark.parametrize(
    ("text", "item"),
    [
        (
            "# Relics\n## Tide stone\nIt parts water. 3 charges.",
            Item("Tide stone", uses=3, notes="It parts water"),
        ),
        (
            "# Relics\n## Tide stone, 3 charges\nIt parts water.",
            Item("Tide stone", uses=3, notes="It parts water"),
        ),
        (
            "## Ash sword\n- d10 damage\n- Never dulls.\n- Worth 150 gp.",
            Item("Ash sword", damage=10, notes="Never dulls. Worth 150 gp"),
        ),
        (
            "## Market\n- **Ice box:** Keeps meat fresh. Bulky. 50gp.",
            Item("Ice box", bulky=True, price=50, notes="Keeps meat fresh"),
        ),
        ("## Pit trap\nd6 damage.", None),
    ],
)
def test_an_item_that_is_described_at_length(text, item):
    items = [each for gear in read_book(text, ["meteor"]).gear for _, each in gear.items]
    assert items == ([item] if item else [])


@pytest.mark.parametrize(
    "text",
    [
        "Bandit (4HP, 11/12/15)",
        "Bandit: 4 HP, 11/12/15, club (d6)",
        "Bandit (HP 4, 11/12/15)",
        "Bandit: 4 HP, Armor 1, 11 / 12 / 15",
        "At the ford the party is stopped by a Bandit [4 HP, 1 Armor, 11/12/15, club (d6)].",
    ],
)
def test_three_bare_numbers_are_in_cairns_order_and_the_preview_says_so(text):
    (bandit,) = read_book(text, ["meteor"]).creatures
    sheet = bandit.sheet
    assert (bandit.name, sheet.hp, sheet.body, sheet.training, sheet.resolve) == (
        "Bandit",
        4,
        11,
        12,
        15,
    )
    assert [each.text for each in bandit.remarks] == [
        "“11/12/15” is read as Body (STR), Training (DEX) and Resolve (WIL)."
    ]
