"""What players keep: saved games, phrase tables and settings."""
