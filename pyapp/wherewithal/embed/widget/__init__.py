"""One sheet or mechanic on someone else's page."""
