"""Views and dialogs for fights."""
