"""Phrase tables as people write them: reading, writing, and what makes one unplayable."""
