"""Kodranni's sheet: iron and parchment."""

from wherewithal.views.game import About

ABOUT = About(
    tagline="Pools of dice, an Omen on every roll, and Exertion that runs dry.",
    credit="Kodranni is by tamasSzentandrasi.",
    die=8,
)
