"""Formats in which the user names the fields: a table's columns, or a note's keys."""
