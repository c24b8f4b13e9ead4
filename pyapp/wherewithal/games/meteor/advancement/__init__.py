"""Advancement and Skills."""
