"""Dice: where faces come from, typed notation, and exact odds."""

from wherewithal.dice.sources import (
    SECURE,
    Dice,
    Die,
    Faces,
    NeedsDiceError,
    RandomDice,
    RefusedError,
    seeded,
)

__all__ = [
    "SECURE",
    "Dice",
    "Die",
    "Faces",
    "NeedsDiceError",
    "RandomDice",
    "RefusedError",
    "seeded",
]
