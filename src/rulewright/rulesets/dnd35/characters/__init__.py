"""Weapons, armor, a creature's own keys, and XP awards."""
