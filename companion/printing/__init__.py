"""Pictures, fonts and PDF pages, for any game."""
