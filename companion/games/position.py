"""What a game's interpreter is shown, and what it may propose."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from companion.games.rules import IllegalMoveError, Move, State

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

    @property
    def moment(self) -> tuple[int, int, str]:
        """What rival readings of one move have in common."""
        return self.utterance, self.before.turn_number, self.before.step


Moves = tuple[Played[Any], ...]
"""The moves of a game so far."""


def replayed(start: Moves, rest: Moves) -> Moves:
    """The start, followed by as much of the rest as still fits."""
    moves = list(start)
    for played in rest:
        before = moves[-1].after
        try:
            move = played.move.rebased(played.before, before)
            moves.append(Played(before, move, before.apply(move), played.source, played.utterance))
        except IllegalMoveError:
            break
    return tuple(moves)


@dataclass(frozen=True, slots=True)
class Position(Generic[GameState]):
    state: GameState
    moves: tuple[Played[GameState], ...] = ()
    hint: Hashable = None
    """The start of a move that a later utterance may finish, such as a target's name."""
    asked: Move | None = None
    """The move that the referee has just asked about, with "Was that ...?"."""
    spoken: bool = False
    strict: bool = False

    def gap(self, kind: type[Move]) -> int | None:
        """The place of the first open gap of this kind."""
        for place, played in enumerate(self.moves):
            if played.source is Source.GAP and isinstance(played.move, kind):
                return place
        return None

    def latest(self, kinds: Any, suits: Callable[[Played[GameState]], bool]) -> int | None:
        """The place of the last move of these kinds that suits, or of an open gap that does."""
        places = [
            place
            for place, played in enumerate(self.moves)
            if isinstance(played.move, kinds) and suits(played)
        ]
        gaps = [place for place in places if self.moves[place].source is Source.GAP]
        return max(gaps or places, default=None)

    @property
    def last(self) -> Move | None:
        return self.moves[-1].move if self.moves else None


class Option(NamedTuple):
    """What some words could do. The weights of one intent's options add up to about 1."""

    weight: float
    move: Move | None = None
    replaces: int | None = None
    """The place of the move that this one corrects or fills in."""
    leaves_gap: bool = False
    """Part of the move was not said, and this option is one of the possibilities."""
    hint: Hashable = None
    """With a hint, the move is only started: the rules are asked, but it is not made."""
    remark: str = ""
    question: str = ""


class Amendment(NamedTuple):
    """A repair that names a move: "Ben's bonus was antlers". With no place it is made now."""

    move: Move
    place: int | None = None


class Fact(NamedTuple):
    """A repair that describes the table: "Ben has bear and deer"."""

    holds: Callable[[Any], bool]
    override: Callable[[Any], Move]
    """The move that makes it so, when no old move explains it."""
    seat: int | None = None
    """Whose holdings it is about. With None it says whose turn it is."""


Repair = Amendment | Fact
