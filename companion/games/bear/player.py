"""One player's cards in Bear Beer Deer Ear Tear."""

from dataclasses import dataclass, replace

from companion.games.bear.cards import Card


@dataclass(frozen=True, slots=True)
class Player:
    hand: int
    tableau: frozenset[Card] = frozenset()
    out: bool = False
    known: tuple[Card, ...] = ()
    """Cards that everyone saw go into this hand. They are counted, and never told."""
    waited: int = 0
    """Turns in a row in which this player had no part."""

    @property
    def has_every_kind(self) -> bool:
        return len(self.tableau) == len(Card)

    def taking(self, card: Card) -> "Player":
        """A new kind goes to the tableau, and any other to the hand."""
        if card in self.tableau:
            return replace(self, hand=self.hand + 1, known=tuple(sorted((*self.known, card))))
        return replace(self, tableau=self.tableau | {card})

    def with_one_less(self) -> "Player":
        return replace(self, hand=self.hand - 1)

    def having_shown(self, card: Card) -> "Player":
        """A card that has left this hand is turned up, so it may be one of the known ones."""
        if not self.known:
            return self
        known = list(self.known)
        if card in known:
            known.remove(card)
        # More known cards than cards means that one was misheard, and nobody knows which.
        return replace(self, known=tuple(known) if len(known) <= self.hand else ())
