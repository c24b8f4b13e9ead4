"""Widgets on other people's pages, and the builder that sets them up."""
