"""What both AD&D systems read alike in a character."""
