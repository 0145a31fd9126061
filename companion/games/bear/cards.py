"""The five kinds of card in Bear Beer Deer Ear Tear."""

from enum import StrEnum


class Card(StrEnum):
    BEAR = "bear"
    BEER = "beer"
    DEER = "deer"
    EAR = "ear"
    TEAR = "tear"


COPIES = 5
