"""An opponent as one line of text."""

from wherewithal.games.meteor.labels import label
from wherewithal.games.meteor.sheet import ABILITIES, Sheet


def stat_line(sheet: Sheet) -> str:
    """Its unhurt numbers and its attacks, in a form that reads back as the same opponent."""
    fields = [f"{sheet.hp_max} HP"]
    if sheet.armor:
        fields.append(f"{sheet.armor} Armor")
    fields += [f"{sheet.maximum(ability)} {label(ability)}" for ability in ABILITIES]
    fields += [attack.written for attack in sheet.attacks]
    if sheet.detachment:
        fields.append("detachment")
    return ", ".join(fields)
