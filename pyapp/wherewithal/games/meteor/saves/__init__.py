"""Abilities and their Saves, Stress and Panic."""
