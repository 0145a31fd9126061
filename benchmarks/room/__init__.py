"""Whole games and long stretches of noise, through the listener and the referee."""
