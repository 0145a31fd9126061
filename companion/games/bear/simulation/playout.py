"""One game between bots, with real hidden cards, under the same rules that the referee applies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from companion.games.bear.bots import RandomBot
from companion.games.bear.cards import COPIES, Card
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.bear.state import HAND, BearState, Ending, Step, start
from companion.games.rules import Deal


@dataclass(frozen=True)
class Outcome:
    turns: int
    ending: Ending | None
    winners: tuple[int, ...]
    longest_wait: int
    """The most turns in a row in which one player, still in the game, had no part."""
    choices: int
    """Turns on which the attacker had more than one target."""
    plain_choices: int
    """Turns on which the plain rules would have allowed more than one."""
    kept_choices: int
    """Turns that count for both."""


class Playout:
    """The cards that the referee never sees, beside the position that it does."""

    def __init__(self, deal: Deal, bots: Sequence[type[RandomBot]], seed: str) -> None:
        self._random = Random(seed)
        self._bots = [bot(self._random) for bot in bots]
        self.middle = list(Card) * COPIES
        self._random.shuffle(self.middle)
        self.hands = [[self.middle.pop() for _ in range(HAND)] for _ in range(deal.players)]
        self.state = start(deal)

    def play(self) -> Outcome:
        longest_wait = choices = plain_choices = kept_choices = 0
        while self.state.step is not Step.OVER:
            targets = self.state.targets()
            plain_targets = targets
            if self.state.variants:
                plain_targets = replace(self.state, variants=frozenset()).targets()
            choices += len(targets) > 1
            plain_choices += len(plain_targets) > 1
            kept_choices += len(targets) > 1 and len(plain_targets) > 1
            self.play_turn(targets)
            longest_wait = max(longest_wait, *(player.waited for player in self.state.players))
        end = self.state
        return Outcome(
            end.turn_number,
            end.ending,
            end.winners,
            longest_wait,
            choices,
            plain_choices,
            kept_choices,
        )

    def play_turn(self, targets: list[int]) -> None:
        state = self.state
        bot = self._bots[state.attacker]
        attacker, defender = state.attacker, bot.target(state, targets)
        card = bot.card(state, self.hands[attacker], defender)
        self.hands[attacker].remove(card)
        state = state.apply(Attack(defender, (card, bot.decoy(state, card))))
        guess = self._bots[defender].guess(state, self.hands[defender])
        state = state.apply(Guess(guess))
        taker = defender if guess is card else attacker
        self._take(state, taker, card)
        state = state.apply(Reveal(card))
        if state.step is Step.BONUS:
            pile = self.middle or self.hands[state.giver]
            bonus = pile.pop(self._random.randrange(len(pile)))
            self._take(state, taker, bonus)
            state = state.apply(Bonus(bonus))
        self.state = state

    def _take(self, state: BearState, taker: int, card: Card) -> None:
        if card in state.players[taker].tableau:
            self.hands[taker].append(card)
