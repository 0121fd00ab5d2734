"""The commands that this edition adds to the table's."""
