"""Matchsticks: the smallest game, to show what a game must supply."""
