"""The Weighing, in which characters are made."""
