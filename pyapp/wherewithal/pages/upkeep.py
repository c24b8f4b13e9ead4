"""What the app does for its storage in a moment when nobody is tapping."""

from wherewithal.pages.app import App
from wherewithal.store import quota


def upkeep(app: App) -> bool:
    """Returns whether the page must be drawn again."""
    was_crowded, was_unsaved = app.settings["crowded"], set(app.shelf.unsaved)
    has_replayed = app.ledger.settle()
    quota.tidy(app.shelf)
    is_same = was_crowded == app.settings["crowded"] and was_unsaved == set(app.shelf.unsaved)
    return has_replayed or not is_same
