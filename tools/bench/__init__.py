"""`build.py bench`: the figures of docs/reference/speed.md."""
