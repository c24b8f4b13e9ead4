"""Moving to storage that lasts: out of another site's frame, or into the Home Screen app."""
