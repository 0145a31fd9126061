"""The five kinds of card in Bear Beer Deer Ear Tear."""

from enum import StrEnum


class Card(StrEnum):
    BEAR = "bear"
    BEER = "beer"
    DEER = "deer"
    EAR = "ear"
    TEAR = "tear"


COPIES = 5

COLOURS = {
    Card.BEAR: "#8fd672",
    Card.BEER: "#ff8a70",
    Card.DEER: "#c5a8f5",
    Card.EAR: "#6fd6cf",
    Card.TEAR: "#ffdc5e",
}
"""Each kind's background, light enough for dark lettering."""
