"""Shadowdark's monsters and characters."""
