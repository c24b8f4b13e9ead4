"""What players call a sheet's parts, in the rules' sentences and on screen."""

from collections.abc import Sequence

from wherewithal.text.words import listed

SHEET_LABELS = {"hp": "HP", "critical": "Critical Damage", "undefined_skills": "Undefined Skills"}
FATIGUE = "Fatigue"
WHERE: dict[str | None, str] = {
    "backpack": "in the backpack",
    "body": "on the body",
    "hands": "in the hands",
}


def label(track: str) -> str:
    return SHEET_LABELS.get(track, track.title())


def dice_text(sides: Sequence[int]) -> str:
    return "+".join(f"d{each}" for each in sides)


def with_verb(names: Sequence[str], one: str, many: str) -> str:
    """Such as "Ada strikes" or "Ada and Bo strike"."""
    return f"{listed(names)} {one if len(names) == 1 else many}"
