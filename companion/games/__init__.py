"""Rules only: frozen states, legal moves and their effects. No words, I/O or clock."""
