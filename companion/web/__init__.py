"""The table page and its local server."""
