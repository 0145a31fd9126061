"""What an utterance can mean in any game. Each game adds meanings of its own."""

from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True, slots=True)
class Meaning:
    """What some words say, before anyone knows whether it fits the game."""


class Order(Enum):
    UNDO = "undo"
    REDO = "redo"
    PAUSE = "pause"
    RESUME = "resume"
    SCORE = "score"
    WHOSE_TURN = "whose turn"
    REMATCH = "rematch"
    DONT_KNOW = "don't know"


@dataclass(frozen=True, slots=True)
class Command(Meaning):
    order: Order


@dataclass(frozen=True, slots=True)
class Answer(Meaning):
    yes: bool
    verdict: bool = False
    """Said as "right" or "wrong", which judges a guess more often than it answers a question."""


@dataclass(frozen=True, slots=True)
class Name(Meaning):
    seat: int
    aimed: bool = False
    """Said as a target, as in "this one's for Ben"."""
    corrects: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take an utterance: its meanings in order, and how well the words fit them."""

    meanings: tuple[Meaning, ...]
    fit: float
