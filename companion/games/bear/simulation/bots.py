"""Simple players. Each sees the table and its own hand, and always hears the claim right."""

from collections.abc import Sequence
from random import Random

from companion.games.bear.cards import Card
from companion.games.bear.counting import unseen
from companion.games.bear.state import BearState


class RandomBot:
    """Makes every choice by chance, though it guesses one of the two cards claimed."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def target(self, state: BearState, allowed: Sequence[int]) -> int:
        return self._random.choice(allowed)

    def card(self, hand: Sequence[Card]) -> Card:
        return self._random.choice(hand)

    def decoy(self, card: Card) -> Card:
        return self._random.choice([other for other in Card if other is not card])

    def guess(self, state: BearState, hand: Sequence[Card]) -> Card:
        return self._random.choice(state.claim)


class CountingBot(RandomBot):
    """Keeps the leader out of the game, and guesses the card that the attacker likelier has."""

    def target(self, state: BearState, allowed: Sequence[int]) -> int:
        sizes = {seat: len(state.players[seat].tableau) for seat in allowed}
        lead = max(sizes.values())
        behind = [seat for seat in allowed if sizes[seat] < lead]
        return self._random.choice(behind or allowed)

    def guess(self, state: BearState, hand: Sequence[Card]) -> Card:
        attacker, defender = state.players[state.attacker], state.players[state.defender]
        hidden = unseen(state)
        for card in hand:
            hidden[card] -= 1
        for card in defender.known:  # These were counted twice: as seen, and in the hand.
            hidden[card] += 1
        unknown_held = attacker.hand + state.pushed - len(attacker.known)
        share = unknown_held / (sum(hidden.values()) or 1)
        expected = {card: attacker.known.count(card) + hidden[card] * share for card in state.claim}
        most = max(expected.values())
        return self._random.choice([card for card in state.claim if expected[card] == most])


BOTS = {"counting": CountingBot, "random": RandomBot}
