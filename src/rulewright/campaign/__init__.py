"""A stored campaign in play: what the command line, the pages and the HTTP API all call."""
