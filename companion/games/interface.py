"""What a game adds to its rules: an interpreter to understand players, and an announcer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Generic

from companion.games.features import Feature, Features
from companion.games.position import Candidate, GameState, Moves, Played, Position, Repair
from companion.games.rules import General, IllegalMoveError, Move, Rules
from companion.language.english import listed
from companion.language.gazetteer import NAME
from companion.language.intents import COMMON_PHRASINGS, Intent
from companion.language.parse import ANY_TIME, Clause, Reader
from companion.language.roster import Roster
from companion.vocabulary import Vocabulary

SURE = 0.75
"""A move with less confidence is marked, and turns no secret up. Higher marks more good moves."""

# By whether the words say "right", and whether the card that they name is the expected one.
_NAMED_CARD = {
    (True, True): (Feature.RIGHT_AND_EXPECTED,),
    (True, False): (Feature.RIGHT_BUT_ANOTHER,),
    (False, True): (Feature.WRONG_BUT_EXPECTED,),
    (False, False): (),
}


class Interpreter(ABC, Generic[GameState]):
    """Turns what was read into candidates. It proposes, and the rules and the scorer decide."""

    reader: Reader
    own_features: Sequence[str] = ()
    holdings: frozenset[str] = frozenset()
    """The intents that can answer a question about what a player has."""
    questions: frozenset[str] = frozenset(
        {Intent.TARGETS, Intent.NEEDS, Intent.HAS, Intent.ASK_LEAVING}
    )
    """The intents that `Announcer.answer` has words for."""
    asks_for_the_rest = False
    """Whether a move that is only begun needs a question, or its rest is sure to follow."""
    table_finds_starter = False
    """Whether the referee has to ask who starts a rematch."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster

    @abstractmethod
    def candidates(
        self, position: Position[GameState], intent: str, said: Clause
    ) -> Iterable[Candidate]:
        """Everything that the words could do here with this intent, forbidden moves included."""

    @abstractmethod
    def vocabulary(self, step: str) -> Vocabulary:
        """What is worth listening for."""

    def due(self, position: Position[GameState]) -> Mapping[str, tuple[str, ...]]:
        """The reader's name for what is due, then other steps that can come, with features."""
        return {position.state.step: ()}

    def unheard(self, position: Position[GameState]) -> Iterable[Candidate]:
        """The moves that could have been made here without the referee hearing of it."""
        return ()

    def answers(self, position: Position[GameState], gap: int, said: Clause) -> Iterable[Candidate]:
        """The words as the answer to a question about a gap, other than the move itself."""
        me = {} if position.speaker is None else {position.speaker: 1.0}
        for seat, chance in (said.named(NAME) or me).items():
            if move := self.with_player(position.moves[gap].move, seat):
                yield Candidate(said.at(ANY_TIME).get(Intent.NAME, 0) * chance, move, replaces=gap)

    def with_player(self, move: Move, seat: int) -> Move | None:
        """The move with this player as the one that it names, if it names one."""
        return None

    def speaker(self, played: Played[GameState]) -> int | None:
        """The only player who would have said this move, if there is one."""
        return None

    def without_card(self, played: Played[GameState]) -> Move | None:
        """The same move with an unknown card, if the game can go on without knowing it."""
        return None

    def is_unknown(self, played: Played[GameState]) -> bool:
        return played.move == self.without_card(played)

    def witness(self, gap: Played[GameState]) -> int:
        """When nobody remembers a move: whose place at the table would tell."""
        return gap.before.turn or 0

    def deciding(self, played: Played[GameState]) -> int | None:
        """The player whose unknown cards could decide something after this move."""
        return None

    def repair(
        self, position: Position[GameState], intent: str, said: Clause, seat: int | None
    ) -> Repair | None:
        """What the words say of the game so far. `seat` is the player that they are about."""
        return None

    def features(self, state: GameState, move: Move) -> Features:
        """How this move compares with the others of its kind, from what all have seen."""
        return {}

    def secret_features(self, state: GameState, move: Move) -> Features:
        """The same, from what is still secret."""
        return {}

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
        return Vocabulary(due, other, slots, spellings)


def shown(
    said: Clause, right: bool, expected: Any, *kinds: str
) -> Iterator[tuple[Any, float, tuple[str, ...]]]:
    """Each card that "right" or "wrong" may turn up. None is a "wrong" that names no card."""
    for card, chance in said.choices(*kinds).items():
        if card is None:
            yield (expected if right else None), chance, ()
        else:
            yield card, chance, () if expected is None else _NAMED_CARD[right, card == expected]


class Announcer(ABC, Generic[GameState]):
    """Everything that the referee says or shows about a game."""

    who_starts = "Who starts?"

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

    def forbid(self, state: GameState, error: IllegalMoveError) -> str:
        """One of this game's own rules, as the reason for a refusal."""
        return "The rules forbid that."

    def caution(self, state: GameState, move: Move) -> str:
        """A warning about a move that is legal but looks wrong, or nothing."""
        return ""

    def outcome(self, turn: Sequence[Played[GameState]]) -> str:
        """What a finished turn came to, for when play is already past it."""
        return ""

    def news(self, played: Played[GameState]) -> str:
        """What a move has led to that the table must be told, such as a player going out."""
        return ""

    def result(self, state: GameState) -> str:
        """Who has won a game that is over."""
        return f"{self.list_names(state.winners)} {'win' if state.winners[1:] else 'wins'}!"

    def nudge(self, state: GameState) -> str:
        """What to say in a pause, when what is due is something that players forget to tell."""
        return self.waiting_for(state)

    def click_prompt(self, state: GameState) -> str:
        """Who should press what now, at a table with no microphone."""
        return self.prompt(state)

    def waiting_for(self, state: GameState) -> str:
        """A few words on what is due, for when talk may have been the move."""
        return self.prompt(state)

    def inventory(self, state: GameState, seat: int) -> str:
        """Exactly what a player has, to read a repair back."""
        return f"{self.names[seat]} has {self.holdings(state, seat)}."

    def ask_reading(self, move: Move) -> str:
        """A yes-or-no question about a move that may have been misheard."""
        return "Did I get that right?"

    def ask_rest(self, hint: Hashable) -> str:
        """A question for the rest of a move that was begun."""
        return "And then?"

    def ask_gap(self, played: Played[GameState]) -> str:
        """A question for what was not heard."""
        return "What did I miss?"

    def gap_answers(self, gap: Played[GameState]) -> dict[str, Move]:
        """Each answer to `ask_gap` and the move that it stands for. Empty for a yes or no."""
        return {}

    def ask_to_look(self, seat: int) -> str:
        return f"What does {self.names[seat]} have now?"

    @abstractmethod
    def holdings(self, state: GameState, seat: int) -> str:
        """What a player has, in a few words, for the score."""

    def scene(self, state: GameState) -> dict[str, Any]:
        """What a screen shows beyond the state's summary, as JSON."""
        return {}

    def repair_aids(self, start: GameState, line: Sequence[Played[GameState]]) -> dict[str, Any]:
        """More of the scene, for mending by hand. The turn under way began at `start`."""
        return {}

    def answer(self, state: GameState, intent: str, said: Clause) -> str:
        """A short answer to a question about the game."""
        return self.score(state)

    def refusal(self, state: GameState, error: IllegalMoveError) -> str:
        match error.rule:
            case General.GAME_OVER:
                return "The game is over. Say rematch to play again."
            case General.NOT_NOW:
                return f"Not now. {self.prompt(state)}"
            case General.NO_SUCH_PLAYER:
                return "Nobody sits there."
            case General.FIXED_SINCE:
                whose = "the middle" if error.seat is None else f"what {self.names[error.seat]} has"
                return (
                    f"That conflicts with a later fix of {whose}. Undo that fix, or fix it again."
                )
        return self.forbid(state, error)

    def score(self, state: GameState) -> str:
        seats = enumerate(self.names)
        return " ".join(f"{name}: {self.holdings(state, seat)}." for seat, name in seats)

    def list_names(self, seats: Iterable[int], joiner: str = "and") -> str:
        return listed([self.names[seat] for seat in seats], joiner)


def _nothing_sealed(moves: Moves, confidences: Sequence[float]) -> set[int]:
    return set()


@dataclass(frozen=True)
class Game:
    """docs/contributing.md lists what else a game's package holds."""

    package: str
    rules: Rules
    interpreter: type[Interpreter[Any]]
    announcer: type[Announcer[Any]]
    cards: tuple[str, ...] = ()
    """The cards that need code phrases."""
    sealed: Callable[[Moves, Sequence[float]], set[int]] = _nothing_sealed
    """The places of the moves whose words are still secret, given the confidence in each."""

    def interpreter_for(self, roster: Roster) -> Interpreter[Any]:
        return _interpreter(self.interpreter, roster)

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    def has(self, part: str) -> bool:
        return find_spec(f"{self.package}.{part}") is not None

    def part(self, name: str) -> ModuleType:
        """A module that loads only when it is needed, so that a typed game starts quickly."""
        return import_module(f"{self.package}.{name}")


@lru_cache(maxsize=4)
def _interpreter(kind: type[Interpreter[Any]], roster: Roster) -> Interpreter[Any]:
    """One takes a while to make, and its reader remembers the texts that it has read."""
    return kind(roster)
