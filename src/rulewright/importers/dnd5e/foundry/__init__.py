"""Actors of Foundry's dnd5e system, from its first versions to those with activities."""
