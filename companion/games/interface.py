"""What a game adds to its rules: an interpreter to understand players, and an announcer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Generic

from companion.games.position import GameState, Moves, Option, Played, Position
from companion.games.rules import General, IllegalMoveError, Move, Rules
from companion.language.common_words import COMMON_PHRASINGS
from companion.language.grammar import Grammar
from companion.language.meanings import Meaning
from companion.language.roster import Roster
from companion.language.wording import listed
from companion.vocabulary import Vocabulary


class Interpreter(ABC, Generic[GameState]):
    """Turns meanings into moves. It proposes, and the rules and the referee decide."""

    grammar: Grammar

    def __init__(self, roster: Roster) -> None:
        self.roster = roster

    @abstractmethod
    def vocabulary(self, step: str) -> Vocabulary:
        """What is worth listening for."""

    @abstractmethod
    def options(self, position: Position[GameState], meaning: Meaning) -> Iterable[Option]:
        """Everything that the meaning could do here, forbidden moves included."""

    @abstractmethod
    def stray(self, meaning: Meaning) -> float:
        """How readily people say this without making a move, on the scale of `Option.weight`."""

    @abstractmethod
    def unheard(self, position: Position[GameState]) -> Iterable[tuple[Move, float]]:
        """The moves that the referee could have missed here, and the chance of each."""

    def plausibility(self, state: GameState, move: Move) -> float:
        """How much likelier this move is than the average of its kind."""
        return 1.0

    def _vocabulary(
        self,
        phrasings: dict[str, tuple[str, ...]],
        step: str,
        slots: dict[str, tuple[str, ...]],
        spellings: dict[str, tuple[str, ...]],
    ) -> Vocabulary:
        every = [*(each for listed in phrasings.values() for each in listed), *COMMON_PHRASINGS]
        usable = [each for each in every if self.roster.names or "{name}" not in each]
        due = tuple(each for each in phrasings.get(step, ()) if each in usable)
        other = tuple(each for each in dict.fromkeys(usable) if each not in due)
        slots = {"name": self.roster.spoken_names, **slots}
        return Vocabulary(due, other, slots, spellings, self.grammar.meaning)


class Announcer(ABC, Generic[GameState]):
    """Everything that the referee says or shows about a game."""

    who_starts = ""
    """The question after a rematch, in a game whose table finds its own first player."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.names = roster.names

    @abstractmethod
    def prompt(self, state: GameState) -> str:
        """Who should say what now."""

    @abstractmethod
    def describe(self, played: Played[GameState]) -> str:
        """One move in plain words, for the history."""

    @abstractmethod
    def announce(self, turn: Sequence[Played[GameState]]) -> str:
        """What to say aloud after the last of a turn's moves so far. Mostly nothing."""

    @abstractmethod
    def forbid(self, state: GameState, error: IllegalMoveError) -> str:
        """One of this game's own rules, as the reason for a refusal."""

    @abstractmethod
    def caution(self, state: GameState, move: Move) -> str:
        """A warning about a move that is legal but looks wrong, or nothing."""

    @abstractmethod
    def ask_reading(self, move: Move) -> str:
        """A yes-or-no question about a move that may have been misheard."""

    @abstractmethod
    def ask_gap(self, played: Played[GameState]) -> str:
        """A question for what was not heard."""

    @abstractmethod
    def gap_answers(self, gap: Played[GameState]) -> dict[str, Move]:
        """Each answer to `ask_gap` and the move that it stands for. Empty for a yes or no."""

    @abstractmethod
    def ask_to_look(self, gap: Played[GameState]) -> tuple[int, str]:
        """When nobody remembers: whose place at the table would tell, and the question."""

    @abstractmethod
    def holdings(self, state: GameState, seat: int) -> str:
        """What a player has, in a few words, for the score."""

    @abstractmethod
    def scene(self, state: GameState) -> dict[str, Any]:
        """What a view shows beyond the state's summary, as JSON. It holds no secret."""

    @abstractmethod
    def recap(self, line: Sequence[Played[GameState]]) -> list[str]:
        """The highlights of a game."""

    def refusal(self, state: GameState, error: IllegalMoveError) -> str:
        match error.rule:
            case General.GAME_OVER:
                return "The game is over. Say rematch to play again."
            case General.NOT_NOW:
                return f"Not now. {self.prompt(state)}"
            case General.NO_SUCH_PLAYER:
                return "Nobody sits there."
        return self.forbid(state, error)

    def score(self, state: GameState) -> str:
        seats = enumerate(self.names)
        return " ".join(f"{name}: {self.holdings(state, seat)}." for seat, name in seats)

    def list_names(self, seats: Iterable[int], joiner: str = "and") -> str:
        return listed([self.names[seat] for seat in seats], joiner)


def _nothing_sealed(moves: Moves, certain: Sequence[bool]) -> set[int]:
    return set()


@dataclass(frozen=True)
class Game:
    """A game's package also holds `terminal.py`, `page/view.js` and `page/view.css`."""

    package: str
    rules: Rules
    interpreter: type[Interpreter[Any]]
    announcer: type[Announcer[Any]]
    cards: tuple[str, ...] = ()
    """The cards that need code phrases."""
    sealed: Callable[[Moves, Sequence[bool]], set[int]] = _nothing_sealed
    """The places of the moves whose words are still secret, given which moves surely happened."""

    @property
    def uses_phrases(self) -> bool:
        return bool(self.cards)

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    def part(self, name: str) -> ModuleType:
        """A module that loads only when it is needed, so that a typed game starts quickly."""
        return import_module(f"{self.package}.{name}")
