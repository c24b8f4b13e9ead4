"""The rules of Meteor, Kodranni and Meat Space, as plain Python."""

from wherewithal.script import ScriptError, run

__all__ = ["ScriptError", "run"]
