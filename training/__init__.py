"""The scripts that make the trained parts in models/."""
