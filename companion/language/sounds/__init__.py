"""How phrases and names sound, and which of them a listener will mix up."""
