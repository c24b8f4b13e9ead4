"""Records on their way in and out of the device: backup files and share links."""
