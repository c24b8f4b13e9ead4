"""What every screen is built from. It touches no browser, and holds no rule."""
