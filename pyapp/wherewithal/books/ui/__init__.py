"""The pages and dialogs of books."""
