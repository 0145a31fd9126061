"""The loop that joins ears, referee, storage and voice."""
