"""The front page, and keeping what is on this device safe."""
