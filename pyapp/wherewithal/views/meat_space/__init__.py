"""Meat Space's sheet: hazard signage."""

from wherewithal.views.game import About

ABOUT = About(
    tagline="Do the same thing twice in a Turn, and Exhaustion takes its cut.",
    credit="Meat Space belongs to its own authors.",
    die=4,
)
