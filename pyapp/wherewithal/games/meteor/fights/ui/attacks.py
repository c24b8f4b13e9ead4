"""Attacking from a sheet, and taking damage."""

from wherewithal.games import meteor
from wherewithal.games.meteor.fights.combat import Edge
from wherewithal.games.meteor.gear.slots import ItemId, default_weapon
from wherewithal.games.meteor.gear.ui.items import DAMAGE_DICE
from wherewithal.games.meteor.labels import dice_text
from wherewithal.games.meteor.sheet import Sheet
from wherewithal.games.meteor.ui.controls import CAIRN
from wherewithal.games.meteor.ui.dangers import damage_warning
from wherewithal.ui.kit.controls import at_hand, hint
from wherewithal.ui.kit.fields import grid
from wherewithal.ui.kit.forms import Form, amount_pad
from wherewithal.ui.kit.panels import RULING, Dialog, explain
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_EDGES: dict[Edge | None, str] = {
    None: "Normal",
    "impaired": "Impaired d4",
    "enhanced": "Enhanced d12",
}


@dialog
def fights_help(_screen: Screen, _form: Form) -> Dialog:
    return explain(
        "Fights",
        "Tap Strike on the attacker's card, then the target's card, then roll. Others can join, "
        "and a blast can take more targets. A target falls to Critical Damage or at 0 Body.",
        CAIRN("attacks always hit. Of all the dice on one target, one counts."),
        RULING("it is the die that gets the most past Armor."),
        RULING(
            "that holds for the whole round. A later die deals only what it beats the earlier one "
            "by, and the target's Body Save keeps its face."
        ),
        RULING("an attack spends one use of a weapon that has uses."),
        CAIRN(
            "an impaired attack is one d4, an enhanced one a d12. A blast rolls for each target."
        ),
        CAIRN(
            "one person's attack on a detachment is impaired, unless it is a blast. A detachment's "
            "attack on one person is enhanced, and a blast."
        ),
        RULING("an edge that the GM names changes only the die."),
        CAIRN("Critical Damage kills an opponent, and routs a detachment."),
        RULING("opponents never Panic and gain no Fatigue."),
        CAIRN("the party acts first. In round 1, failing a Training Save costs the turn."),
        CAIRN(
            "opponents make a Resolve Save or flee at their first casualty, and at half their "
            "number. One who is alone saves at 0 HP."
        ),
        RULING("their number includes the fallen. At a maximum Resolve of 0 they never flee."),
        CAIRN("a reaction is 2d6: 2 hostile, 3–5 wary, 6–8 curious, 9–11 kind, 12 helpful."),
    )


@dialog
def damage(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    armor = sheet.armor_effective
    about = hint("Tap the damage as rolled.", f" Armor {armor} comes off for you." if armor else "")
    piercing = form.check("It ignores Armor", "ignores_armor") if armor else None
    ignores, form.is_transient = bool(piercing and piercing.value), True
    amount = amount_pad(
        form,
        "Take",
        lambda n: do(meteor.damage, n, ignores_armor=True) if ignores else do(meteor.damage, n),
        lambda n: damage_warning(sheet, n, ignores_armor=ignores),
    )
    return Dialog("Take damage", [about, amount, piercing])


@dialog
def attack(screen: Screen, form: Form) -> Dialog:
    items = screen.sheet(Sheet).items
    weapons: dict[ItemId | None, str] = {
        i.id: f"{i.name} {dice_text(i.dice)}" for i in items if i.damage
    }
    weapons[None] = "Unarmed d4"
    first = default_weapon(items)
    weapon = form.choice("Weapon", "item", weapons, first.id if first else None)
    edge = form.choice("Position", "edge", _EDGES, None)
    others = [
        form.select(f"{nth} die on the target", nth.lower(), DAMAGE_DICE, None)
        for nth in ("Second", "Third")
    ]
    joined = tuple(each.value for each in others if each.value)
    roll = do(meteor.attack, weapon.value, edge=edge.value, joined_by=joined, spend_use=True)
    fields = at_hand(weapon, edge, grid(others))
    return Dialog("Attack", [fields, form.actions(form.submit("Roll the attack", roll))])
