"""What the two AD&D systems share."""
