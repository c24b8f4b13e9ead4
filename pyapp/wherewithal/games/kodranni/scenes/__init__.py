"""Opposed rolls, scene Omens and the Tide at the Storyteller's table."""
