"""Random games dealt from a real deck, as the words that a table would say."""

import random

from companion.games.bear.cards import COPIES, Card
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.bear.state import HAND, Step, start
from companion.games.rules import Deal
from companion.storage.tables import load_table

WORDINGS = {
    Guess: ("{phrase}", "I think it's {phrase}", "I say {phrase}"),
    Reveal: ("it's {phrase}", "it's a {card}", "{phrase}"),
    Bonus: ("bonus {phrase}", "I drew {phrase}", "{phrase}"),
}


def narrated_game(names, seed):
    """Each move with its words, and the state at the end."""
    rng, table = random.Random(seed), load_table(None)
    deck = rng.sample(list(Card) * COPIES, COPIES * len(Card))
    hands = [[deck.pop() for _ in range(HAND)] for _ in names]
    state, told = start(Deal(len(names))), []

    def draw(cards):
        return cards.pop(rng.randrange(len(cards)))

    while state.turn is not None:
        if state.step is Step.ATTACK:
            pushed, target = draw(hands[state.attacker]), rng.choice(state.targets())
            claim = sorted([pushed, rng.choice([card for card in Card if card is not pushed])])
            move, words = Attack(target, tuple(claim)), f"{names[target]}, {' or '.join(claim)}"
        else:
            if state.step is Step.GUESS:
                move = Guess(rng.choice(state.claim))
            elif state.step is Step.REVEAL:
                move = Reveal(pushed)
            else:
                move = Bonus(draw(deck or hands[state.giver]))
            wording = rng.choice(WORDINGS[type(move)])
            words = wording.format(card=move.card, phrase=table.first(move.card))
        state = state.apply(move)
        told.append((move, words))
        for hand, player in zip(hands, state.players, strict=True):
            if player.hand > len(hand):
                hand.append(move.card)
    return told, state
