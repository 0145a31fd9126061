"""What the referee gives back for an utterance or a click."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from companion.games.interface import Announcer
from companion.games.position import Moves, Played
from companion.language.meanings import Order
from companion.referee.thresholds import Verdict

YES_OR_NO = ("Yes", "No")
DONT_KNOW = "Don't know"


class Topic(Enum):
    READING = auto()
    GAP = auto()
    REST_OF_MOVE = auto()
    LOOK = auto()
    COMMAND = auto()
    WHO_STARTS = auto()


@dataclass(frozen=True)
class Question:
    topic: Topic
    text: str
    choices: tuple[str, ...] = ()
    """Answers to offer as buttons."""
    about: Played[Any] | None = None
    order: Order | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    say: str = ""
    """The line to show and speak. A move without one is marked by a soft sound."""
    changed: bool = False
    heard: str = ""
    """The words, unless they could give a secret away."""
    utterance: int = 0
    took_back: bool = False
    """Whatever the voice is saying about the earlier position has gone stale."""
    repeats: bool = False
    """The utterance went on and still means the same, so the table has been told already."""


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def read_back(before: Moves, after: Moves, announcer: Announcer[Any]) -> str:
    """What to say now that the table is shown other moves than it was."""
    if not after or _public(before, announcer) == _public(after, announcer):
        return ""
    number = after[-1].before.turn_number
    return announcer.announce([played for played in after if played.before.turn_number == number])


def self_correction(before: Moves, after: Moves, announcer: Announcer[Any]) -> str:
    """The referee owning up that later play has changed its mind about a move it showed."""
    old, new = _public(before, announcer), _public(after, announcer)
    for index, move in enumerate(old):
        if index == len(new):
            return "Correction: that was no move."
        if new[index] != move:
            played = after[index]
            told = Played(played.before, new[index], played.after, played.source, played.utterance)
            return f"Correction. {announcer.describe(told)}"
    return ""


def _public(line: Moves, announcer: Announcer[Any]) -> list[Any]:
    return [played.move.public() for played in line]
