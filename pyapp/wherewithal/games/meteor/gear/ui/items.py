"""An item in a few words, and the dialogs that add and edit one."""

from typing import get_args

import htpy as h
from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.gear.slots import (
    ZONES,
    DamageDie,
    Item,
    ItemId,
    Zone,
    find,
    free,
)
from wherewithal.games.meteor.gear.ui import pictures, suggestions
from wherewithal.games.meteor.labels import dice_text
from wherewithal.games.meteor.sheet import MAX_ARMOR, Sheet
from wherewithal.games.meteor.ui.controls import armor_field
from wherewithal.text.words import count
from wherewithal.ui.kit.controls import button, row
from wherewithal.ui.kit.fields import grid, titled
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen
from wherewithal.ui.kit.taps import dialog, do

_PAIRED = "Two dice, the higher counts"
_HIDE_NOTES = "Hide the notes from the player"
DAMAGE_DICE: dict[DamageDie | None, str] = {None: "None"} | {
    n: f"d{n}" for n in get_args(DamageDie)
}


def details(item: Item) -> str:
    """As the players see it, without hidden notes."""
    found = []
    if item.kind == "augmentation":
        found.append("Chargeable" if item.chargeable else "Augmentation")
    if item.armor:
        is_packed = item.zone is not None and not item.protects
        found.append(f"{item.armor} Armor, not worn" if is_packed else f"{item.armor} Armor")
    traits = {
        "Bulky": item.bulky,
        "Petty": item.petty,
        dice_text(item.dice): item.damage,
        "Blast": item.blast,
        "Ignores Armor": item.ignores_armor,
    }
    found += [name for name, applies in traits.items() if applies]
    if item.uses is not None:
        found.append(count(item.uses, "use"))
    if item.price is not None:
        found.append(f"Price {item.price:,}")
    if item.shown_notes:
        found.append(item.shown_notes)
    return " · ".join(found)


def armor_sources(sheet: Sheet) -> str:
    """Such as "Armor 2 (own 1 + Flak vest 1)"."""
    sources = [("own", sheet.armor)] if sheet.armor else []
    sources += [(item.name, item.armor) for item in sheet.items if item.protects]
    if len(sources) < 2:
        # A single source is named only if it is an item.
        item = f" ({sources[0][0]})" if sources and not sheet.armor else ""
        return f"Armor {sheet.armor_effective}{item}"
    capped = f", at most {MAX_ARMOR}" if sum(armor for _, armor in sources) > MAX_ARMOR else ""
    terms = " + ".join(f"{name} {armor}" for name, armor in sources)
    return f"Armor {sheet.armor_effective} ({terms}{capped})"


@dialog
def add_item(
    screen: Screen, form: Form, zone: Zone | None = None, *, as_gm: bool = False
) -> Dialog:
    zones: dict[Zone | None, str] = {None: "Wherever it fits"} | {z: z.title() for z in ZONES}
    name = form.text("Name", "name", autofocus=True).live()
    where = form.choice("Where", "zone", zones, zone)
    bulky = form.check("Bulky: two slots", "bulky")
    petty = form.check("Petty: no slot", "petty")
    blast = form.check("Blast", "blast")
    piercing = form.check("Ignores Armor", "ignores_armor")
    paired = form.check(_PAIRED, "paired")
    armor = armor_field(form, "armor")
    damage = form.select("Damage die", "damage", DAMAGE_DICE, None)
    uses = form.optional_number("Uses", "uses", None, 0, 999)
    notes = form.paragraph("Notes", "notes", "", limit=1_000, rows=2)
    hidden = form.check(_HIDE_NOTES, "hide_notes", True) if as_gm else None
    is_weapon = bool(damage.value) and not petty.value
    has_free_hands = free(screen.sheet(Sheet).items, "hands") >= (2 if bulky.value else 1)
    usual_zone: Zone | None = "hands" if is_weapon and has_free_hands else None
    add = do(
        meteor.add_item,
        name.value,
        bulky=bulky.value,
        zone=where.value or usual_zone,
        damage=damage.value,
        uses=uses.value,
        notes=notes.value,
        armor=armor.value,
        petty=petty.value,
        blast=blast.value,
        ignores_armor=piercing.value,
        paired=paired.value,
        hide_notes=hidden.value if hidden else False,
    )
    suggested = [
        button(
            h.span[item.name, " ", h.small[details(item)]],
            suggestions.add(
                screen.sheet(Sheet), item, where.value, hide_notes=bool(hidden and hidden.value)
            ),
        )
        for item in suggestions.matching(screen, name.value)
    ]
    body: Node = [
        name,
        h.div(".suggested", role="group", aria_label="From the books")[suggested],
        where,
        grid(bulky, petty),
        grid(damage, uses, armor),
        grid(blast, piercing, paired) if damage.value else None,
        notes,
        hidden,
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
    armor = armor_field(form, "armor")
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
def edit_item(screen: Screen, form: Form, item: ItemId, *, as_gm: bool = False) -> Dialog:
    old = find(screen.sheet(Sheet).items, item)
    fields: list[Node] = [form.text("Name", "values.name", old.name)]
    if old.kind != "fatigue":
        label = [pictures.draw(pictures.picture_of(old)), "Change the picture"]
        fields.append(row(button(label, pictures.choose_picture(item))))
    if old.kind == "augmentation":
        fields.append(form.check("Chargeable", "values.chargeable", old.chargeable))
        fields.append(form.choice("Where", "values.zone", titled(ZONES), old.zone or ZONES[0]))
    elif old.kind == "item":
        bulky = form.check("Bulky: two slots", "values.bulky", old.bulky)
        fields.append(grid(bulky, form.check("Petty: no slot", "values.petty", old.petty)))
    damage = form.select("Damage die", "values.damage", DAMAGE_DICE, old.damage)
    uses: list[Node] = [form.optional_number("Uses", "values.uses", old.uses, 0, 999)]
    if old.uses_max:
        uses.append(form.number("Uses when full", "values.uses_max", old.uses_max, 0, 999))
    if old.kind == "fatigue":
        fields.append(grid(damage, uses))
    else:
        fields.append(grid(damage, uses, armor_field(form, "values.armor", old.armor)))
        blast = form.check("Blast", "values.blast", old.blast)
        piercing = form.check("Ignores Armor", "values.ignores_armor", old.ignores_armor)
        fields.append(grid(blast, piercing, form.check(_PAIRED, "values.paired", old.paired)))
    # A player who cannot read the notes must not overwrite them either.
    if as_gm or not old.notes_hidden:
        fields.append(form.paragraph("Notes", "values.notes", old.notes, limit=1_000, rows=2))
    hide_notes = False
    if as_gm and not old.notes_hidden:
        hidden = form.check(_HIDE_NOTES, "hide_notes", not old.notes)
        fields.append(hidden)
        hide_notes = hidden.value
    save = form.save("Save", do(meteor.edit_item, item, form.changes(), hide_notes=hide_notes))
    remove = button("Remove by hand", do(meteor.remove_item, item), "danger")
    return Dialog(f"Edit {old.name}", [fields, form.actions(save, remove)])
