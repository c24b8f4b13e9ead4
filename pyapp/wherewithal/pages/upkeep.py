"""What the app does for its storage in a moment when nobody is tapping."""

from wherewithal.pages.app import App
from wherewithal.store import quota
from wherewithal.store.storage import TYPED


def upkeep(app: App, *, is_first: bool) -> bool:
    """Returns whether the page must be drawn again."""
    before = app.settings["crowded"], set(app.shelf.unsaved)
    has_changed = app.ledger.settle()
    if is_first and app.shelf.storage.keys(TYPED):
        from wherewithal.pages.notes import save_old_drafts  # Few visits have any.

        has_changed |= save_old_drafts(app)
    quota.tidy(app.shelf)
    return has_changed or before != (app.settings["crowded"], set(app.shelf.unsaved))
