"""Dice pools, Exertion, Marks and Practice."""
