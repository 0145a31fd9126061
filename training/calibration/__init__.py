"""Fits the weights of `companion/calibration.py`. models/calibration/README.md has the command."""
