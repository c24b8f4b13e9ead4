"""Reading pages as they are published: their structure, dice, tables, creatures and gear.

`reader.read_book` is the entry point. See docs/reading.md.
"""
