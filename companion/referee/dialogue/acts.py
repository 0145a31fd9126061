"""What the referee has to say, before it is put into words."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from companion.games.position import Played
from companion.games.rules import IllegalMoveError
from companion.language.parse import Clause
from companion.referee.inference.beam import Request
from companion.referee.record.log import Edit


class Remark(Enum):
    """An act that needs nothing but the position."""

    OWN_UP = auto()
    """That later play has changed the referee's mind about a move that it showed."""
    ANNOUNCE = auto()
    """What has changed."""
    ANNOUNCE_ANEW = auto()
    """The last turn, whose read-back gave way to a question."""
    PROMPT = auto()
    REMIND = auto()
    NUDGE = auto()
    NEW_GAME = auto()
    STARTER = auto()
    UNDONE = auto()
    REDONE = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    PAUSED = auto()
    LISTENING = auto()
    NOTED = auto()
    ONCE_MORE = auto()
    AGREED = auto()
    UNCLEAR_REPAIR = auto()
    NOT_UNDERSTOOD = auto()


@dataclass(frozen=True)
class Retell:
    place: int


@dataclass(frozen=True)
class Mended:
    """A change by hand."""

    places: tuple[int, ...] = ()
    """The moves to read back."""
    seats: tuple[int, ...] = ()
    """Whose holdings to read back."""
    turns: tuple[int, ...] = ()
    """The old turns that changed."""
    dropped: Played[Any] | None = None


@dataclass(frozen=True)
class Refuse:
    error: IllegalMoveError


@dataclass(frozen=True)
class Warn:
    """Of anything odd about this move."""

    played: Played[Any]


@dataclass(frozen=True)
class Answer:
    intent: str
    said: Clause


class About(Enum):
    READING = auto()
    GAP = auto()
    """Also a card that was turned up and not named."""
    REST_OF_MOVE = auto()
    LOOK = auto()
    COMMAND = auto()
    REMATCH = auto()
    REPAIR = auto()
    OBJECTION = auto()
    WHO_STARTS = auto()
    FOR_THE_SESSION = auto()


@dataclass(frozen=True)
class Ask:
    about: About
    place: int | None = None
    """Of the move that it is about."""
    seat: int = 0
    hint: Hashable = None
    command: Request | None = None
    repair: tuple[Edit, Mended] | None = None
    """A yes carries out the command or the repair."""
    text: str = ""
    """The session's own words."""
    needs_long_yes: bool = False
    """A plain yes would be the move that is due."""


Act = Remark | Retell | Mended | Refuse | Warn | Answer | Ask


class Response(NamedTuple):
    acts: tuple[Act, ...] = ()
    heeded: bool = True
    changed: bool = False
    took_back: bool = False
    request: Request | None = None
    """The one that was carried out."""
    agreed: bool | None = None


IGNORED = Response(heeded=False)
