"""Adds an opponent from a wiki to a campaign."""
