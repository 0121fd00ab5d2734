"""The commands that every ruleset has."""
