"""Text: formatting, right-to-left names, and JSON and links from outside."""
