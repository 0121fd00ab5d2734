"""The nine classes, and making a character of one."""
