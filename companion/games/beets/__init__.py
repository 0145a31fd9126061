"""Bad Beets: its rules, words, views and reminder card."""
