"""Characters: their tables, the stats that follow from their choices, and the builder."""
