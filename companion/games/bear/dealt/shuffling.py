"""All that chance decides. It follows from the seed, so that replaying a log never deals anew."""

from dataclasses import replace
from random import Random

from companion.games.bear.cards import COPIES, Card
from companion.games.dealing import ShuffledDeal


def shuffled(seed: str) -> tuple[Card, ...]:
    # Of `Random`, only `random()` is promised to give the same in every version of Python.
    random = Random(seed)
    return tuple(sorted(list(Card) * COPIES, key=lambda _: random.random()))


def drawn_blind(hand: tuple[Card, ...], seed: str) -> Card:
    return hand[int(Random(seed).random() * len(hand))]


def with_starter(deal: ShuffledDeal) -> ShuffledDeal:
    """The players draw in turn until one gets a bear. Who draws first is chance too."""
    opener = int(Random(f"{deal.seed}/opener").random() * deal.players)
    draws = shuffled(f"{deal.seed}/starter").index(Card.BEAR)
    return replace(deal, first=(opener + draws) % deal.players)
