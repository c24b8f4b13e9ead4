"""Meteor's sheet: a ship's console."""

from wherewithal.views.game import About

ABOUT = About(
    tagline="Saves, Panic and ten slots that slowly fill with Fatigue.",
    credit="Meteor (meteorrpg.com) descends from Cairn, by Yochai Gal.",
    die=20,
)
