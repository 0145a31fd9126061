"""The phrase-table editor: a page of its own, under /phrases."""
