"""Slots, items, Fatigue, money and the party's stash."""
