"""The game as the terminal shows it."""
