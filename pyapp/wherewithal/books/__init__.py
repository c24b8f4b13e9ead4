"""Reading pages as they are published: their structure, dice, tables, creatures and gear.

`reader.read_book` is the entry point. See docs/reference/reading.md.
"""

# In a browser, Markdown can be parsed only once this pack has loaded: `screen.has(PARSER)`.
PARSER = "markdown"
# The most characters that a dialog reads at once. A book can be longer.
MAX_PASTED = 20_000
