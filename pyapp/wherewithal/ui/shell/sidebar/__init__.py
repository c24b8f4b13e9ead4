"""What stands beside every sheet: the latest result, the log, undo, and a roll's questions."""
