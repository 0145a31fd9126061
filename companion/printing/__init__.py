"""Card art, and the PDFs of the deck, the player aids and the Bad Beets reminder."""
