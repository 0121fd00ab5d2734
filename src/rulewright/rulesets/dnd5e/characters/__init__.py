"""The twelve classes and their spells."""
