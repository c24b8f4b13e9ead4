"""Dice and tables in a host page's text. prose.js calls this, with JSON text."""

import json

from wherewithal.embed.widget import prose
from wherewithal.text.json_text import compact


def roll(text: str) -> str:
    found = prose.Found(**json.loads(text))
    return compact(prose.roll_dice(found) if found.rows is None else prose.roll_table(found))


def check(text: str) -> str:
    return compact(prose.check([prose.Found(**each) for each in json.loads(text)]))
