"""Views and dialogs for gear."""
