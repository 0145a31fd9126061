"""The moves of Bear Beer Deer Ear Tear, and the rules that can forbid them."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING, ClassVar, Self

from companion.games.bear.cards import Card
from companion.games.rules import Move, merged

if TYPE_CHECKING:
    from companion.games.bear.state import BearState


@dataclass(frozen=True, slots=True)
class Attack(Move):
    target: int
    claim: tuple[Card, ...] = ()
    """The two card words, or none when the referee did not hear them."""
    allowed: bool = False
    """The table lets this attack stand, whatever the limits on targets."""

    has_secret: ClassVar[bool] = True

    def public(self) -> Self:
        return replace(self, claim=())

    def with_secret_of(self, old: Move) -> Self:
        if isinstance(old, Attack) and not self.claim:
            return replace(self, claim=old.claim)
        return self


@dataclass(frozen=True, slots=True)
class Guess(Move):
    card: Card


@dataclass(frozen=True, slots=True)
class Reveal(Move):
    card: Card
    foul: bool = False


@dataclass(frozen=True, slots=True)
class Bonus(Move):
    card: Card


@dataclass(frozen=True, slots=True)
class SetTable(Move):
    """The real cards outrank the referee's count. A player with no hand is out."""

    tableaus: tuple[tuple[Card, ...], ...]
    hands: tuple[int, ...]
    middle: int
    attacker: int

    def rebased(self, old: "BearState", new: "BearState") -> Self:
        tableaus, hands = [], []
        for seat, (was, now) in enumerate(zip(old.players, new.players, strict=True)):
            tableau = merged(was.tableau, now.tableau, frozenset(self.tableaus[seat]), seat)
            tableaus.append(tuple(sorted(tableau)))
            hands.append(merged(was.hand, now.hand, self.hands[seat], seat))
        middle = merged(old.middle, new.middle, self.middle)
        attacker = new.attacker if self.attacker == old.attacker else self.attacker
        return replace(
            self, tableaus=tuple(tableaus), hands=tuple(hands), middle=middle, attacker=attacker
        )


class Rule(Enum):
    TWO_WORDS = "two-words"
    NOT_YOURSELF = "not-yourself"
    PLAYER_OUT = "player-out"
    NO_ATTACKING_BACK = "no-attacking-back"
    LEFT_NEIGHBOUR = "left-neighbour"
    NO_NEIGHBOURS = "no-neighbours"
    NO_WALLFLOWERS = "no-wallflowers"
    CARD_COUNT = "card-count"
    EMPTY_HAND = "empty-hand"
