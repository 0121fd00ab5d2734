"""A 5e stat block into a draft. Every 5e format fills in a `Block` and calls `draft`."""

from rulewright.importers.dnd5e.assembly import draft
from rulewright.importers.dnd5e.block import Block, Entry

__all__ = ["Block", "Entry", "draft"]
