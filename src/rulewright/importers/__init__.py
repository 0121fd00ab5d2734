"""Creatures and characters from other programs and from pasted text: one reader for each format."""
