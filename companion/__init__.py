"""An offline voice referee for tabletop games."""
