"""What a game adds so that the program can hold its cards, and bots can play it.

Such a game has a package `dealt`, with a `game.GAME` and a `dealer.DEALER`.
"""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Generic, NamedTuple, Self

from companion.games.position import GameState, Moves, Played
from companion.games.rules import Deal, Move
from companion.language.identity import identity
from companion.language.roster import Roster


@dataclass(frozen=True, slots=True)
class ShuffledDeal(Deal):
    seed: str = ""
    """It settles every card, so it is as secret as the hands."""
    repeatable: bool = False
    """Whether the players chose the seed, and so want the same rematches too."""
    bots: tuple[str | None, ...] = ()
    """Each seat's level, or None for a person."""

    def reshuffled(self) -> Self:
        # A finished game's export holds its seed, which must not give the next game away.
        return replace(self, seed=f"{self.seed}+" if self.repeatable else new_seed())


def new_seed() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class TakeOver(Move):
    """A bot plays on with the hand of somebody who has gone."""

    seat: int
    level: str


class ClaimOdds(NamedTuple):
    """How likely a claim is to have named the card. What is left over was not made out."""

    true: float
    false: float


class BotLine(NamedTuple):
    """What a bot says aloud. The words may be secret, so they are for the voice alone."""

    text: str
    voice: int
    slur: float = 0.0
    """From 0, which is clear, to 1."""


class Dealer(ABC, Generic[GameState]):
    levels: Mapping[str, str]
    """The bots' levels, each with a sentence about it."""
    default_level: str
    bot_names: tuple[str, ...]

    def free_names(self, taken: Iterable[str]) -> list[str]:
        """The bots' names that no player has."""
        known = set(map(identity, taken))
        return [name for name in self.bot_names if identity(name) not in known]

    @abstractmethod
    def with_starter(self, deal: ShuffledDeal) -> ShuffledDeal:
        """The deal with the first player that the cards choose."""

    @abstractmethod
    def due(self, state: GameState) -> int | None:
        """Whose decision it is. None when it is for the dealer to move, or the game is over."""

    @abstractmethod
    def person_due(self, state: GameState) -> int | None:
        """The same, but None for a bot too."""

    @abstractmethod
    def concerned(self, moves: Moves) -> set[int]:
        """The seats that had something at stake in these moves."""

    @abstractmethod
    def turn_up(self, state: GameState, foul: bool) -> Move:
        """The dealer's own move."""

    @abstractmethod
    def bot_move(self, seen: GameState, random: Random) -> Move:
        """The move of the bot that is due, from its own view."""

    @abstractmethod
    def bot_line(self, played: Played[GameState], roster: Roster) -> BotLine | None:
        """What is said aloud with this move, if a bot made it."""

    @abstractmethod
    def objection(self, state: GameState, move: Move, seat: int | None) -> str:
        """Why this seat, or with None the shared screen, may not press this move. Or nothing."""

    @abstractmethod
    def foul(self, moves: Moves) -> tuple[int, Move] | None:
        """The place of the move that a call of foul would replace now, and its replacement."""

    @abstractmethod
    def claim_odds(
        self, moves: Moves, readings: Callable[[int], Mapping[Move, float]]
    ) -> ClaimOdds:
        """Surely true, unless the dealer's move hangs on a claim. `readings` has a place's."""

    @abstractmethod
    def written_claim(self, moves: Moves) -> tuple[str, ...]:
        """The words of a claim that a person must now guess from, if they were never spoken."""
