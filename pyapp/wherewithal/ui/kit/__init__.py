"""The components that every screen is built from. They hold no rules and touch no browser."""
