"""Storage maintenance, which runs when nobody has tapped for a moment."""

from wherewithal.store import quota
from wherewithal.store.storage import TYPED
from wherewithal.ui.shell.app import App


def run_idle_tasks(app: App, *, is_first: bool) -> bool:
    """Returns whether the page must be drawn again."""
    before = app.settings.crowded, set(app.repo.unsaved)
    has_changed = app.dispatcher.recover()
    if is_first and app.repo.storage.keys(TYPED):
        from wherewithal.ui.shell.notes import save_old_drafts  # Few visits have any.

        has_changed |= save_old_drafts(app)
    quota.tidy(app.repo)
    if app.repo.unsaved_books:
        has_changed |= app.repo.library.stored.retry()
    return has_changed or before != (app.settings.crowded, set(app.repo.unsaved))
