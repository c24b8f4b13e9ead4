"""Keeps the players' phones and the GM's tablet in step, with no server.

See docs/reference/sync.md.
"""
