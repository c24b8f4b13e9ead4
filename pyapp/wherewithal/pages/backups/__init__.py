"""Backups and exports, and importing a file."""
