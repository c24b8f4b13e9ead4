"""Views and dialogs for `community`."""
