"""The pages and dialogs with which links, updates and live connections are made and opened."""
