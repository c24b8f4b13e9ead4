"""Views and dialogs for `creation`."""
