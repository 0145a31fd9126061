"""How badly each level of bot speaks its claim, aloud and in writing."""

from random import Random
from typing import NamedTuple

from companion.games.bear.cards import Card

SMUDGE = "·"


class Mumble(NamedTuple):
    slur: float
    """Set by `python -m benchmarks.bots`, for the engine to mishear none, some or a third."""
    smudged_words: int
    """How many of the two words lose a letter that tells the cards apart."""


MUMBLES = {"easy": Mumble(0.01, 0), "normal": Mumble(0.3, 1), "hard": Mumble(0.55, 2)}


# Synthetic voices swallow a first "d" or "t", and "tear" is clearer where it rhymes with "air".
SPOKEN = {
    Card.BEAR: "bear",
    Card.BEER: "beer",
    Card.EAR: "ear",
    Card.DEER: "deer",
    Card.TEAR: "tare",
}


def spoken(claim: tuple[Card, ...], target: str) -> str:
    """Always in one order, and with the name last, which leaves only the slur to blur it."""
    words = (word for card, word in SPOKEN.items() if card in claim)
    return f"{' or '.join(words)}, {target}."


def smudged(claim: tuple[Card, ...], level: str, random: Random) -> str:
    """Such as "b·ar or ··er". The "e" that every word has is always lost."""
    words = [[word[0], SMUDGE, word[2], word[3]] for word in (card.rjust(4) for card in claim)]
    for letters in sorted(words, key=lambda _: random.random())[: MUMBLES[level].smudged_words]:
        letters[0 if random.random() < 0.5 else 2] = SMUDGE
    return " or ".join("".join(letters).strip() for letters in words)
