"""What a game's interpreter is shown, and what it may propose."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from companion.games.rules import Move, State
from companion.language.meanings import Meaning

GameState = TypeVar("GameState", bound=State)


class Source(StrEnum):
    SPOKEN = "spoken"
    TYPED = "typed"
    CLICKED = "clicked"
    GAP = "gap"
    """A stand-in for something unheard. The table's view waits here until it is filled."""
    INFERRED = "inferred"
    """A gap that was filled from later play."""


@dataclass(frozen=True, slots=True)
class Played(Generic[GameState]):
    before: GameState
    move: Move
    after: GameState
    source: Source
    utterance: int


Moves = tuple[Played[Any], ...]
"""The moves of a game so far."""


@dataclass(frozen=True, slots=True)
class Position(Generic[GameState]):
    state: GameState
    line: tuple[Played[GameState], ...] = ()
    hint: Meaning | None = None
    """The start of a move that a later utterance may finish, such as a target's name."""
    hint_age: int = 0
    """How many utterances ago the hint was given."""
    asked: Move | None = None
    """The move that the referee has just asked about, with "Was that ...?"."""
    looking_at: int | None = None
    """The player whose cards or beets the referee has just asked for."""
    strict: bool = False

    def gap(self, kind: type[Move]) -> int | None:
        """Where in the line the first open gap of this kind is."""
        for index, played in enumerate(self.line):
            if played.source is Source.GAP and isinstance(played.move, kind):
                return index
        return None

    @property
    def last(self) -> Move | None:
        return self.line[-1].move if self.line else None


@dataclass(frozen=True, slots=True)
class Option:
    """What a meaning could do. A weight of 1 is just what a table would say now."""

    weight: float
    move: Move | None = None
    replaces: int | None = None
    """The place in the line of the move that this one corrects or fills in."""
    leaves_gap: bool = False
    """Part of the move was not said, and this option is one of the possibilities."""
    hint: Meaning | None = None
    """With a hint, the move is only started: the rules are asked, but it is not made."""
    remark: str = ""
    question: str = ""
    closes_gaps: bool = False
