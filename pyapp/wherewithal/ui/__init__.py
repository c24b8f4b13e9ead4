"""The user interface that every page and widget shares. It does not touch the browser."""
