"""Verdicts, questions, and the event log that a game is folded from. No I/O."""
