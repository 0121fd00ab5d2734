"""Our TOML files and the bestiary."""
