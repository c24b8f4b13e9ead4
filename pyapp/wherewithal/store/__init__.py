"""Records in storage, backups and links.

docs/reference/saved-formats.md describes what is written.
"""
