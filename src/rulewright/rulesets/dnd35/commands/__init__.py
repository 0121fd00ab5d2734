"""What is typed at the table under these rules."""
