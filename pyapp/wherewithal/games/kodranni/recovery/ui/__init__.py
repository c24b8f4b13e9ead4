"""Views and dialogs for `recovery`."""
