"""Reads a character that Kettlewright, a character keeper for Cairn, has exported.

Ruling: STR is Body, WIL is Resolve, DEX is Training, and gold is money.
"""

import re
from dataclasses import replace

from wherewithal.engine.model.character import Character
from wherewithal.games.importing import Imported, ImportedCharacter, Report, Source, in_words
from wherewithal.games.meteor import Sheet
from wherewithal.schema import InvalidError, Json, load
from wherewithal.text.words import name_key

# By Kettlewright's name: our field, and how the preview shows it.
_TRACKS = {
    "strength": ("body", "STR as Body"),
    "willpower": ("resolve", "WIL as Resolve"),
    "dexterity": ("training", "DEX as Training"),
    "hp": ("hp", "HP"),
}
_TEXTS = ("description", "traits", "bonds", "omens", "scars", "notes")
# The container that holds what the character carries.
_MAIN = 0
_SLOTS = 10
_MAX_ITEM_NOTES = 1_000
_DAMAGE = re.compile(r"d(4|6|8|10|12|20)( ?\+ ?d\1)?")
_ARMOR = re.compile(r"([1-3]) armor")
_IDS = "Kettlewright's own ids and layout"


def read(data: object) -> Imported:
    source, report = Source(data), Report()
    name = _chosen(source, report, "name")
    if not name:
        raise InvalidError("is blank", "name")
    sheet = _numbers(source, report)
    if background := _chosen(source, report, "background"):
        sheet = replace(sheet, background=background)
        report.carry("Background", [background])
    for key in _TEXTS:
        report.note(key.capitalize(), source.text(key))
    sheet = _with_items(sheet, source, report)
    # Kettlewright works this out from the gear, as Meteor does.
    armor = source.number("armor", 99, default=sheet.armor_effective)
    if armor != sheet.armor_effective:
        report.note(
            "Armor", f"{armor} in Kettlewright. The gear gives {sheet.armor_effective} here."
        )
    report.leave_out("The portrait", source, "image_url", "custom_image")
    report.leave_out(_IDS, source, "id")
    report.note_rest(source)
    character = Character(name, {"meteor": sheet}, report.notes_text(name))
    return Imported([ImportedCharacter(character, report)])


def _chosen(source: Source, report: Report, key: str) -> str:
    """A name or a background is picked from a list, where "Custom" stands for a typed one."""
    picked, typed = source.text(key), source.text(f"custom_{key}")
    if picked in ("", "Custom"):
        return typed or picked
    if typed != picked:
        report.note(f"Custom {key}", typed)
    return picked


def _numbers(source: Source, report: Report) -> Sheet:
    values: Json = {}
    shown = []
    for key, (field, label) in _TRACKS.items():
        maximum = source.number(f"{key}_max", 99)
        current = source.number(key, 99, default=maximum)
        if current > maximum:
            report.note(label, f"{current}, which is above its maximum of {maximum}")
            current = maximum
        values |= {field: current, f"{field}_max": maximum}
        shown.append(f"{label} {current}/{maximum}")
    report.carried.append(", ".join(shown))
    values["money"] = source.number("gold", 9_999_999, default=0)
    values["deprived"] = source.flag("deprived")
    sheet = load(Sheet, values)
    report.carried.append(f"{sheet.money} gold, as money")
    if sheet.deprived:
        report.carried.append("Deprived")
    if sheet.dead:
        report.carried.append("Dead, at 0 Body")
    return sheet


def _containers(source: Source, report: Report) -> dict[int, str]:
    """Their names, by id."""
    names = {}
    for container in source.parts("containers"):
        number, name = container.number("id", 10**9), container.text("name")
        names[number] = name
        # Older exports repeat the items here.
        report.leave_out(_IDS, container, "items", "title", "is_selected", "encumbered")
        slots, rest = container.number("slots", 10**9, default=_SLOTS), container.rest()
        if number != _MAIN or slots != _SLOTS or in_words(rest):
            report.note("Container", in_words({"name": name, "slots": slots, **rest}))
    return names


def _with_items(sheet: Sheet, source: Source, report: Report) -> Sheet:
    """What is in another container, or finds no slot, goes to the notes."""
    containers = _containers(source, report)
    carried = []
    for each in source.parts("items"):
        location = each.number("location", 10**9, default=_MAIN)
        item = _item(each, report)
        if location == _MAIN:
            carried.append(item)
        else:
            report.note(f"In {containers.get(location) or 'another container'}", _in_words(item))
    # Fatigue cannot be left behind, and Armor counts only in the zones that it takes first.
    carried.sort(key=lambda item: ("kind" not in item, "armor" not in item))
    fitting: list[Json] = []
    for item in carried:
        try:
            items = load(Sheet, {"items": [*fitting, item]}).items
        except InvalidError:
            report.note("No room for", _in_words(item))
        else:
            fitting.append(item)
            sheet = replace(sheet, items=items)
    report.carry("Items", [item.name for item in sheet.items])
    if sheet.armor_effective:
        report.carried.append(f"Armor {sheet.armor_effective}, from gear")
    return sheet


def _in_words(item: Json) -> str:
    if "damage" in item:
        item = {**item, "damage": f"d{item['damage']}"}
    return in_words({key: value for key, value in item.items() if key != "kind"})


def _item(source: Source, report: Report) -> Json:
    """An item as a script has it. What no field can hold goes to the item's own notes."""
    name = source.name("name")
    item: Json = {"name": name}
    tags = source.values("tags", str)
    if name == "Fatigue" and not tags:
        item["kind"] = "fatigue"
    remarks = [tag for tag in tags if not _read_tag(name_key(tag), item, source)]
    if item.get("petty") and (item.get("bulky") or item.get("armor")):
        del item["petty"]
        report.note(name, "petty in Kettlewright. Bulky gear and Armor take a slot in Meteor.")
    if not source.flag("armor_active", default=True) and "armor" in item:
        item["zone"] = "backpack"
    description = source.text("description")
    if description != "-":
        remarks.insert(0, description)
    report.leave_out(
        _IDS, source, "id", "title", "slot", "carrying", "editable", "removable", "blocker", "dice"
    )
    # Kettlewright also stores counters, at 0, for an item that has none.
    remarks.append(in_words({key: value for key, value in source.rest().items() if value}))
    notes = " · ".join(filter(None, remarks))
    if len(notes) > _MAX_ITEM_NOTES:
        report.note(name, notes)
    elif notes:
        item["notes"] = notes
    return item


def _read_tag(tag: str, item: Json, source: Source) -> bool:
    """Sets the item's field for this tag. False if it has none."""
    if tag in ("bulky", "petty", "blast"):
        item[tag] = True
    elif tag in ("uses", "charges") and source.has(tag) and "uses" not in item:
        item["uses"] = source.number(tag, 999, default=0)
    elif (damage := _DAMAGE.fullmatch(tag)) and "damage" not in item:
        item["damage"], item["paired"] = int(damage[1]), bool(damage[2])
    elif (armor := _ARMOR.fullmatch(tag)) and "armor" not in item:
        item["armor"] = int(armor[1])
    else:
        return False
    return True
