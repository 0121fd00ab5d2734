"""Reads the ability language. Every word is checked, so that a slip is an error and not a rule that never acts."""
