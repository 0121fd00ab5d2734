"""The reader of attack and ability prose that every format shares. It takes any letter case and gives our own keys."""
