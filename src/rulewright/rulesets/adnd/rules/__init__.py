"""The procedures, one topic a file. All of it is compiled."""
