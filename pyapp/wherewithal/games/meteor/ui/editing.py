"""Making a sheet, and editing it by hand."""

from itertools import permutations

from htpy import Node

from wherewithal.games import meteor
from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.saves.tracks import Track
from wherewithal.games.meteor.sheet import ABILITIES, RESPONSES, Sheet
from wherewithal.games.meteor.ui.controls import armor_field
from wherewithal.games.meteor.ui.dangers import KILLS
from wherewithal.schema import load
from wherewithal.ui.kit.fields import Field, grid, group
from wherewithal.ui.kit.forms import Form
from wherewithal.ui.kit.panels import Dialog
from wherewithal.ui.kit.screen import Screen, create
from wherewithal.ui.kit.taps import dialog, do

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


def _panic_order(form: Form, sheet: Sheet) -> Node:
    orders = {order: ", then ".join(map(str.title, order)) for order in permutations(RESPONSES)}
    return form.select("When you Panic", "values.panic_order", orders, sheet.panic_order)


def _background(form: Form, sheet: Sheet) -> Node:
    return form.text("Background", "values.background", sheet.background, required=False)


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
    armor = armor_field(form, "values.armor", sheet.armor)
    flags = _FLAGS | ({"detachment": "A detachment"} if sheet.opponent else {})
    body: Node = [
        grid(numbers, armor, _background(form, sheet)),
        _panic_order(form, sheet),
        [form.check(text, f"values.{key}", getattr(sheet, key)) for key, text in flags.items()],
    ]
    changes = form.changes()
    kills = changes.get("dead") or changes.get("body") == 0 or changes.get("body_max") == 0
    save = form.save(
        "Save", do(meteor.edit, changes), warning=KILLS if kills and not sheet.dead else ""
    )
    return Dialog("Edit the sheet", [body, form.actions(save)])
