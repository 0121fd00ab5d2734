"""The ability language as it runs. `reading` makes these objects from TOML, and nothing here matches text."""
