"""The dialogs for pasting stat blocks and gear, with their previews."""
