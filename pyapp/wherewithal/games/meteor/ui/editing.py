"""Making a sheet, and editing it by hand."""

from collections.abc import Callable, Sequence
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
from wherewithal.ui.kit.taps import Tap, dialog, do

TRACKS: tuple[Track, ...] = (*ABILITIES, "hp")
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


def score_fields(form: Form) -> list[Field[int]]:
    return [form.number(label(key), f"values.{key}", Sheet().score(key), 1) for key in TRACKS]


def by_hand(
    form: Form, scores: Sequence[Field[int]], make: Callable[[Sheet, Tap | None], Tap]
) -> Node:
    """`make` creates the character, given their sheet and any command that they start with."""
    order = _panic_order(form, Sheet())
    sheet = load(Sheet, form.values())
    is_typed = any(each.typed for each in scores)
    typed = form.submit("Use these values", lambda: make(sheet, None), main=is_typed)
    roll = do(meteor.roll_character)
    rolled = form.submit("Roll the numbers only", lambda: make(sheet, roll), main=False)
    return [group("Or make one by hand", grid(scores), order), form.actions(typed, rolled)]


def new(form: Form, name: Field[str]) -> Node:
    return by_hand(form, score_fields(form), lambda sheet, first: create(name.value, sheet, first))


@dialog
def edit(screen: Screen, form: Form) -> Dialog:
    sheet = screen.sheet(Sheet)
    numbers = [
        [
            form.number(label(key), f"values.{key}", sheet.score(key)),
            form.number(f"Maximum {label(key)}", f"values.{key}_max", sheet.maximum(key)),
        ]
        for key in TRACKS
    ]
    armor = armor_field(form, "values.armor", sheet.armor)
    background = form.text("Background", "values.background", sheet.background, required=False)
    flags = _FLAGS | ({"detachment": "A detachment"} if sheet.opponent else {})
    body: Node = [
        grid(numbers, armor, background),
        form.text("Trait", "values.trait", sheet.trait, required=False, limit=1_000),
        _panic_order(form, sheet),
        [form.check(text, f"values.{key}", getattr(sheet, key)) for key, text in flags.items()],
    ]
    changes = form.changes()
    kills = changes.get("dead") or changes.get("body") == 0 or changes.get("body_max") == 0
    save = form.save(
        "Save", do(meteor.edit, changes), warning=KILLS if kills and not sheet.dead else ""
    )
    return Dialog("Edit the sheet", [body, form.actions(save)])
