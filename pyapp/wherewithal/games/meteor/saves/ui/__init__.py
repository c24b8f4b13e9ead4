"""Views and dialogs for Saves and Panic."""
