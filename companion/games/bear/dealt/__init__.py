"""Bear Beer Deer Ear Tear when the program holds the cards."""
