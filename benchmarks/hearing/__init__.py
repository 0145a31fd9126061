"""How well single utterances are heard, by Companion and by its peers."""
