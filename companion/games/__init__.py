"""The interface that a game fills in, the catalogue, and a package for each game."""
