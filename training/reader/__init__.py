"""Fits the reader to the written table talk in training/talk."""
