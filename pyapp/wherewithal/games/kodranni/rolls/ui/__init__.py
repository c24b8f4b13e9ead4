"""Views and dialogs for `rolls`."""
