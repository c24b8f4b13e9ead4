"""Meteor's dialogs for typing a sheet in and changing it."""

from itertools import permutations
from typing import get_args

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.sheet import ABILITIES, MAX_ARMOR, RESPONSES, Sheet, label
from wherewithal.games.meteor.slots import ZONES, DamageDie, ItemId, Zone, find, free
from wherewithal.games.meteor.tracks import Track
from wherewithal.games.meteor.ui.dangers import KILLS
from wherewithal.kit.controls import button
from wherewithal.kit.fields import Field, grid, group, titled
from wherewithal.kit.forms import Form
from wherewithal.kit.panels import Dialog
from wherewithal.kit.screen import Screen, create
from wherewithal.kit.taps import dialog, do
from wherewithal.schema import load

_TRACKS: tuple[Track, ...] = (*ABILITIES, "hp")
HOUSE_RULES = {
    "house_full_slots_drain_hp": "HP lost to full slots stays lost until a rest",
    "house_deprived_night_clears_fatigue": "A deprived night clears Fatigue",
}
_FLAGS = {
    "critical": "Critical Damage",
    "dead": "Dead",
    "house_full_slots_drain_hp": "House rule: HP lost to full slots stays lost until a rest",
    "house_deprived_night_clears_fatigue": "House rule: a deprived night clears Fatigue",
}
_PAIRED = "Two dice, the higher counts"
DAMAGE_DICE: dict[DamageDie | None, str] = {None: "None"} | {
    n: f"d{n}" for n in get_args(DamageDie)
}


def _panic_order(form: Form, sheet: Sheet) -> Node:
    orders = {order: ", ".join(map(str.title, order)) for order in permutations(RESPONSES)}
    return form.select("Panic, likeliest first", "values.panic_order", orders, sheet.panic_order)


def _background(form: Form, sheet: Sheet) -> Node:
    return form.text("Background", "values.background", sheet.background, required=False)


def _armor(form: Form, name: str, armor: int = 0) -> Field[int]:
    return form.number("Armor", name, armor, 0, MAX_ARMOR)


def new(form: Form, name: Field[str]) -> Node:
    blank = Sheet()
    about = [_background(form, blank), _panic_order(form, blank)]
    typed = [form.number(label(key), f"values.{key}", blank.score(key), 1) for key in _TRACKS]
    is_typed = any(each.typed for each in typed)
    sheet = load(Sheet, form.values())
    rolled = create(name.value, sheet, do(meteor.roll_character))
    return [
        about,
        form.actions(form.submit("Roll a character", rolled, main=not is_typed)),
        group("Or type the values", grid(typed)),
        form.actions(form.submit("Use these values", create(name.value, sheet), main=is_typed)),
    ]


@dialog
def edit(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    numbers = [
        [
            form.number(label(key), f"values.{key}", sheet.score(key)),
            form.number(f"Maximum {label(key)}", f"values.{key}_max", sheet.maximum(key)),
        ]
        for key in _TRACKS
    ]
    armor = _armor(form, "values.armor", sheet.armor)
    flags = _FLAGS | ({"detachment": "A detachment"} if sheet.opponent else {})
    body: Node = [
        grid(numbers, armor, _background(form, sheet)),
        _panic_order(form, sheet),
        [form.check(text, f"values.{key}", getattr(sheet, key)) for key, text in flags.items()],
    ]
    changes = form.changes()
    kills = changes.get("dead") or 0 in (changes.get("body"), changes.get("body_max"))
    save = form.save(
        "Save", do(meteor.edit, changes), warning=KILLS if kills and not sheet.dead else ""
    )
    return Dialog("Edit the sheet", [body, form.actions(save)])


@dialog
def skills(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    body: Node = [
        form.lines("Skills", "values.skills", sheet.skills),
        form.number("Undefined Skills", "values.undefined_skills", sheet.undefined_skills),
        form.actions(form.save("Save", do(meteor.edit, form.changes()))),
    ]
    return Dialog("Edit Skills", body)


@dialog
def define_skill(_screen: Screen, form: Form) -> Dialog:
    name = form.text("Name", "name", autofocus=True)
    define = form.submit("Name it", do(meteor.define_skill, name.value))
    return Dialog("Name an Undefined Skill", [name, form.actions(define)])


@dialog
def add_item(_screen: Screen, form: Form, zone: Zone | None = None) -> Dialog:
    zones: dict[Zone | None, str] = {None: "Wherever it fits"} | {z: z.title() for z in ZONES}
    name = form.text("Name", "name", autofocus=True)
    where = form.choice("Where", "zone", zones, zone)
    bulky = form.check("Bulky: two slots", "bulky")
    petty = form.check("Petty: no slot", "petty")
    blast = form.check("Blast", "blast")
    piercing = form.check("Ignores Armor", "ignores_armor")
    paired = form.check(_PAIRED, "paired")
    armor = _armor(form, "armor")
    damage = form.select("Damage die", "damage", DAMAGE_DICE, None)
    uses = form.optional_number("Uses", "uses", None, 0, 999)
    notes = form.paragraph("Notes", "notes", "", limit=1_000, rows=2)
    add = do(
        meteor.add_item,
        name.value,
        bulky=bulky.value,
        zone=where.value,
        damage=damage.value,
        uses=uses.value,
        notes=notes.value,
        armor=armor.value,
        petty=petty.value,
        blast=blast.value,
        ignores_armor=piercing.value,
        paired=paired.value,
        hide_notes=False,
    )
    body: Node = [
        name,
        where,
        grid(bulky, petty),
        grid(damage, uses, armor),
        bool(damage.value) and grid(blast, piercing, paired),
        notes,
        form.actions(form.submit("Add", add)),
    ]
    return Dialog("Add item", body)


@dialog
def install(screen: Screen, form: Form) -> Dialog:
    items = screen.sheet(Sheet).items
    zones = {zone: f"{zone.title()} ({free(items, zone)} free)" for zone in ZONES}
    first = next((zone for zone in ZONES if free(items, zone)), ZONES[0])
    name = form.text("Name", "name", autofocus=True)
    where = form.choice("Which slot does it take, for good?", "zone", zones, first)
    charges = form.check("Chargeable: used by adding a Fatigue", "chargeable")
    notes = form.paragraph("Notes", "notes", "", limit=1_000, rows=2)
    armor = _armor(form, "armor")
    tap = do(
        meteor.install,
        name.value,
        chargeable=charges.value,
        zone=where.value,
        notes=notes.value,
        armor=armor.value,
        hide_notes=False,
    )
    body: Node = [
        name,
        where,
        charges,
        grid(armor),
        notes,
        form.actions(form.submit("Install", tap)),
    ]
    return Dialog("Install Augmentation", body)


@dialog
def edit_item(screen: Screen, form: Form, item: ItemId) -> Dialog:
    old = find(screen.sheet(Sheet).items, item)
    grafted = old.kind == "augmentation"
    body: Node = [
        form.text("Name", "values.name", old.name),
        grafted and form.check("Chargeable", "values.chargeable", old.chargeable),
        grafted and form.choice("Where", "values.zone", titled(ZONES), old.zone or ZONES[0]),
        old.kind == "item"
        and grid(
            form.check("Bulky: two slots", "values.bulky", old.bulky),
            form.check("Petty: no slot", "values.petty", old.petty),
        ),
        grid(
            form.select("Damage die", "values.damage", DAMAGE_DICE, old.damage),
            form.optional_number("Uses", "values.uses", old.uses, 0, 999),
            old.kind != "fatigue" and _armor(form, "values.armor", old.armor),
        ),
        old.kind != "fatigue"
        and grid(
            form.check("Blast", "values.blast", old.blast),
            form.check("Ignores Armor", "values.ignores_armor", old.ignores_armor),
            form.check(_PAIRED, "values.paired", old.paired),
        ),
        form.paragraph("Notes", "values.notes", old.notes, limit=1_000, rows=2),
        form.actions(
            form.save("Save", do(meteor.edit_item, item, form.changes(), hide_notes=False)),
            button("Remove by hand", do(meteor.remove_item, item), "danger"),
        ),
    ]
    return Dialog(f"Edit {old.name}", body)
