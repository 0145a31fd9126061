"""A position with every card in its place.

All that chance decides follows from the seed, so that replaying a log never deals anew.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, cast

from companion.games.bear.cards import COPIES, Card
from companion.games.bear.dealt.moves import DealtRule, Push
from companion.games.bear.dealt.mumbling import smudged
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.games.bear.player import Player
from companion.games.bear.state import HAND, BearState, Step
from companion.games.dealing import ShuffledDeal, TakeOver
from companion.games.rules import (
    Deal,
    General,
    IllegalMoveError,
    Leave,
    Move,
    check_seat,
    with_seat,
)

Cards = tuple[Card, ...]


class Thought(NamedTuple):
    """The claim as a bot heard it."""

    seat: int
    claim: Cards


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


def start(deal: Deal) -> "DealtState":
    assert isinstance(deal, ShuffledDeal)
    deck, dealt = shuffled(deal.seed), HAND * deal.players
    return DealtState(
        (Player(HAND),) * deal.players,
        len(deck) - dealt,
        deal.first,
        deal.variants,
        bots=deal.bots,
        seed=deal.seed,
        hands=tuple(tuple(sorted(deck[top : top + HAND])) for top in range(0, dealt, HAND)),
        middle_cards=deck[dealt:],
    )


@dataclass(frozen=True)
class DealtState(BearState):
    """`BearState` keeps the counts and applies the rules. This moves the cards to match."""

    bots: tuple[str | None, ...] = ()
    has_pushed: bool = False
    smudged: str = ""
    """A bot's claim, for those who cannot hear it."""
    thought: Thought | None = None
    """From the reveal until the next attack."""

    # The rest is secret.
    seed: str = ""
    hands: tuple[Cards, ...] = ()
    pushed_card: Card | None = None
    middle_cards: Cards = ()
    aside_cards: Cards = ()
    seat: int | None = None
    """In a view, whose hand it holds."""

    @property
    def due(self) -> int | None:
        """Whose decision it is. The dealer turns up the pushed card and the bonus."""
        return {Step.ATTACK: self.attacker, Step.GUESS: self.defender}.get(self.step)

    @property
    def bonus_card(self) -> Card:
        if self.middle_cards:
            return self.middle_cards[0]
        return drawn_blind(self.hands[self.giver], f"{self.seed}/bonus/{self.turn_number}")

    def seen_by(self, seat: int | None) -> "DealtState":
        # People have their own ears, and a bot has the engine's.
        listens = seat == self.defender and self.bots[self.defender]
        return replace(
            self,
            claim=self.claim if listens else (),
            seed="",
            hands=tuple(hand if own == seat else () for own, hand in enumerate(self.hands)),
            pushed_card=self.pushed_card if seat == self.attacker else None,
            middle_cards=(),
            aside_cards=(),
            seat=seat,
        )

    def legal_moves(self) -> list[Move]:
        match self.step:
            case Step.ATTACK if not self.has_pushed:
                return [Push(card) for card in dict.fromkeys(self.hands[self.attacker])]
            case Step.REVEAL:
                return [Reveal(self.pushed_card)] if self.pushed_card else []
            case Step.BONUS:
                return [Bonus(self.bonus_card)] if self.seed else []
        return super().legal_moves()

    def apply(self, move: Move) -> "DealtState":
        if isinstance(move, Push):
            return self._push(move.card)
        if isinstance(move, TakeOver):
            check_seat(move.seat, len(self.players))
            return replace(self, bots=with_seat(self.bots, move.seat, move.level))
        if not isinstance(move, Attack | Guess | Reveal | Bonus | Leave):
            raise IllegalMoveError(DealtRule.DEALERS_CARDS)
        if isinstance(move, Attack) and self.step is Step.ATTACK and not self.has_pushed:
            raise IllegalMoveError(DealtRule.PUSH_FIRST, self.attacker)
        after = cast(DealtState, super().apply(move))
        match move:
            case Attack():
                return replace(after, smudged=self._smudged(move), thought=None)
            case Reveal():
                return self._turn_up(move, after)
            case Bonus():
                return self._draw(move, after)
            case Leave(seat):
                return self._put_aside(seat, after)
        return after

    def summary(self) -> dict[str, Any]:
        summary = super().summary()
        for player, level in zip(summary["players"], self.bots, strict=True):
            player["bot"] = level
        if self.step is Step.ATTACK and self.has_pushed:
            summary["players"][self.attacker]["hand"] -= 1
        return summary

    def rematch(self, last: Deal) -> Deal:
        assert isinstance(last, ShuffledDeal)
        return with_starter(last.reshuffled())

    def _push(self, card: Card | None) -> "DealtState":
        if self.step is not Step.ATTACK:
            raise IllegalMoveError(General.GAME_OVER if self.ending else General.NOT_NOW)
        hands = _adding(self.hands, self.attacker, self.pushed_card)
        if card is None or card not in hands[self.attacker]:
            raise IllegalMoveError(DealtRule.NOT_IN_HAND, self.attacker)
        hands = _removing(hands, self.attacker, card)
        return replace(self, hands=hands, pushed_card=card, has_pushed=True)

    def _smudged(self, attack: Attack) -> str:
        level, random = self.bots[self.attacker], Random(f"{self.seed}/smudge/{self.turn_number}")
        return smudged(attack.claim, level, random) if level else ""

    def _turn_up(self, reveal: Reveal, after: "DealtState") -> "DealtState":
        if reveal.card is None or reveal.card != self.pushed_card:
            raise IllegalMoveError(DealtRule.DEALERS_CARDS)
        taker = self.defender if reveal.foul or reveal.card == self.guess else self.attacker
        return replace(
            after,
            hands=self._taking(self.hands, taker, reveal.card),
            pushed_card=None,
            has_pushed=False,
            smudged="",
            thought=Thought(self.defender, self.claim) if self.bots[self.defender] else None,
        )

    def _draw(self, bonus: Bonus, after: "DealtState") -> "DealtState":
        if bonus not in self.legal_moves():
            raise IllegalMoveError(DealtRule.DEALERS_CARDS)
        card = self.bonus_card
        hands = self.hands if self.middle else _removing(self.hands, self.giver, card)
        hands = self._taking(hands, self.taker, card)
        return replace(after, hands=hands, middle_cards=self.middle_cards[1:])

    def _taking(self, hands: tuple[Cards, ...], taker: int, card: Card) -> tuple[Cards, ...]:
        return _adding(hands, taker, card) if card in self.players[taker].tableau else hands

    def _put_aside(self, seat: int, after: "DealtState") -> "DealtState":
        hands = self.hands
        if not after.pushed:
            hands = _adding(hands, self.attacker, self.pushed_card)
            after = replace(after, pushed_card=None, has_pushed=False, smudged="")
        aside = self.aside_cards + hands[seat]
        return replace(after, hands=with_seat(hands, seat, ()), aside_cards=aside)


def _adding(hands: tuple[Cards, ...], seat: int, card: Card | None) -> tuple[Cards, ...]:
    return with_seat(hands, seat, tuple(sorted((*hands[seat], card)))) if card else hands


def _removing(hands: tuple[Cards, ...], seat: int, card: Card) -> tuple[Cards, ...]:
    place = hands[seat].index(card)
    return with_seat(hands, seat, hands[seat][:place] + hands[seat][place + 1 :])
