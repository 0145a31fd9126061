"""The log of the game on the table, and what players can do to it by hand."""

from dataclasses import replace
from typing import Any

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.interface import Announcer, Interpreter
from companion.games.position import Moves, Played, Source
from companion.games.rules import IllegalMoveError, Move
from companion.language.phrase_table import PhraseTable
from companion.referee.beam import replayed
from companion.referee.log import ChangePhrases, Edit, Entry, Log, Redo, Undo


class Series:
    """One game after another among the same players. Each has a log of its own."""

    def __init__(self, log: Log) -> None:
        self.game = GAMES[log.setup.game]
        self.logs: tuple[Log, ...] = (log,)
        self._choose_words()

    @property
    def log(self) -> Log:
        return self.logs[-1]

    @property
    def can_undo(self) -> bool:
        return self.log.can_undo or len(self.logs) > 1

    def outline(self) -> tuple[list[Move], int]:
        """What players could notice changing: the moves less their secrets, and how many show."""
        return [played.move.public() for played in self.log.line], len(self.log.shown)

    def undo(self) -> bool:
        """Take back a move or, at the start of a game, the rematch."""
        if self.log.can_undo:
            self.log.add(Undo())
        elif len(self.logs) > 1:
            self.logs = self.logs[:-1]
            self._choose_words()
        else:
            return False
        return True

    def redo(self) -> bool:
        possible = self.log.can_redo
        if possible:
            self.log.add(Redo())
        return possible

    def rewind(self, keep: int) -> None:
        if not 0 <= keep <= len(self.log.entries):
            raise CompanionError("That line is no longer in the history.")
        self.log.add(Edit(keep, (), by_hand=True))

    def append(self, move: Move, utterance: int) -> None:
        """Make a move after all the others. The referee's stand-ins for gaps then stand."""
        self._checked(self.log.latest, move)
        keep = len(self.log.shown)
        held = tuple(
            replace(entry, source=Source.INFERRED) if entry.source is Source.GAP else entry
            for entry in self.log.entries[keep:]
        )
        self.log.add(Edit(keep, (*held, Entry(move, Source.CLICKED, utterance))))

    def correct(self, index: int, move: Move) -> Moves:
        """Replace a move and replay the rest. Returns the later moves that no longer fit."""
        if not 0 <= index < len(self.log.line):
            raise CompanionError("That line is no longer in the history.")
        old, rest = self.log.line[index], self.log.line[index + 1 :]
        move = move.with_secret_of(old.move)
        after = self._checked(old.before, move)
        played = Played(old.before, move, after, Source.CLICKED, old.utterance)
        fitting = len(replayed((played,), rest)) - 1
        later = self.log.entries[index + 1 : index + 1 + fitting]
        entry = Entry(move, Source.CLICKED, old.utterance)
        self.log.add(Edit(index, (entry, *later), by_hand=True))
        return rest[fitting:]

    def change_phrases(self, table: PhraseTable) -> None:
        self.log.add(ChangePhrases(table))
        self._choose_words()

    def rematch(self) -> None:
        deal = self.log.latest.rematch(self.log.setup.deal)
        setup = replace(self.log.setup, roster=self.log.roster, deal=deal)
        self.logs = (*self.logs, Log(setup))

    def start_with(self, seat: int) -> None:
        """Name the first player of a game that has no moves yet."""
        deal = replace(self.log.setup.deal, first=seat)
        setup = replace(self.log.setup, roster=self.log.roster, deal=deal)
        self.logs = (*self.logs[:-1], Log(setup))

    def _checked(self, state: Any, move: Move) -> Any:
        try:
            return state.apply(move)
        except IllegalMoveError as error:
            raise CompanionError(self.announcer.refusal(state, error)) from error

    def _choose_words(self) -> None:
        self.interpreter: Interpreter[Any] = self.game.interpreter(self.log.roster)
        self.announcer: Announcer[Any] = self.game.announcer(self.log.roster)
