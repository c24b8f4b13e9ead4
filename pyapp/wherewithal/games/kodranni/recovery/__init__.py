"""Rests, supplies, tending the Dying, and time leaps."""
