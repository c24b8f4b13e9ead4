"""`build.py bench`: the figures of docs/speed.md."""
