"""Meat Space's views and dialogs."""
