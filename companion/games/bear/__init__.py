"""Bear Beer Deer Ear Tear: its rules, words, views, bots and deck."""
