"""Views and dialogs for `scenes`."""
