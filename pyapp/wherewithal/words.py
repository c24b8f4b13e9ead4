"""Small turns of phrase that results share."""

from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def listed(names: Iterable[str]) -> str:
    *first, last = list(names) or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def terms(parts: Iterable[tuple[str, int]]) -> str:
    """A sum with the cause of each part: "Strength 2 + Riding 1 − Decadence 1"."""
    text = " ".join(f"{'−' if size < 0 else '+'} {cause} {abs(size)}" for cause, size in parts)
    return text.removeprefix("+ ")
