"""Attacks and damage, strikes, rounds and morale."""
