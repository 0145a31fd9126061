"""Bots that play Bear Beer Deer Ear Tear, and what their games say about each variant."""
