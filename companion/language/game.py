"""What a game adds to its rules: an interpreter to understand players, and an announcer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from companion.games.rules import General, IllegalMoveError, Move, Rules
from companion.language.common_words import COMMON_PHRASINGS, NAME
from companion.language.grammar import Grammar
from companion.language.lexicon import Term
from companion.language.meanings import Meaning
from companion.language.phrase_table import PhraseTable
from companion.language.position import GameState, Option, Played, Position
from companion.vocabulary import Vocabulary


@dataclass(frozen=True)
class Company:
    """Who is at the table, in seating order, and the words that they have agreed on."""

    names: tuple[str, ...]
    nicknames: tuple[str, ...]
    """What each player is called aloud, which is their name unless they chose otherwise."""
    table: PhraseTable

    def name_terms(self) -> list[tuple[str, Term]]:
        called = [*enumerate(self.nicknames), *enumerate(self.names)]
        plain = [(name, Term(NAME, seat)) for seat, name in called]
        return plain + [(f"{name}'s", term) for name, term in plain]


class Interpreter(ABC, Generic[GameState]):
    """Turns meanings into moves. It proposes, and the rules and the referee decide."""

    grammar: Grammar

    def __init__(self, company: Company) -> None:
        self.company = company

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
        usable = [each for each in every if self.company.names or "{name}" not in each]
        due = tuple(each for each in phrasings.get(step, ()) if each in usable)
        other = tuple(each for each in dict.fromkeys(usable) if each not in due)
        slots = {"name": self.company.nicknames, **slots}
        return Vocabulary(due, other, slots, spellings, self.grammar.meaning)


class Announcer(ABC, Generic[GameState]):
    """Everything that the referee says or shows about a game."""

    who_starts = ""
    """The question after a rematch, in a game whose table finds its own first player."""

    def __init__(self, company: Company) -> None:
        self.company = company
        self.names = company.names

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

    def public(self, move: Move) -> Move:
        """The move without the part that is secret for now."""
        return move

    def with_secret_of(self, old: Move, move: Move) -> Move:
        """A clicked correction, with the part of the old move that no button can give."""
        return move

    def keeps_secret(self, state: GameState) -> bool:
        """Whether words heard in this state could give something away."""
        return False

    def ends_secret(self, move: Move) -> bool:
        return True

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


def listed(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


@dataclass(frozen=True)
class Game:
    rules: Rules
    interpreter: type[Interpreter[Any]]
    announcer: type[Announcer[Any]]
    uses_phrases: bool = False
