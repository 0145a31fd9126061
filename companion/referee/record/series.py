"""One game after another among the same players."""

from dataclasses import replace

from companion.referee.record.log import Entry, Log, Redo, Undo
from companion.referee.record.match import rematch_setup


class Series:
    """Each game has a log of its own."""

    def __init__(self, log: Log) -> None:
        self.game = log.setup.definition
        self.logs: tuple[Log, ...] = (log,)
        self._undone: dict[Log, tuple[Log, tuple[Entry, ...]]] = {}
        """For a game whose rematch was undone: that rematch, and the moves that it followed."""

    @property
    def log(self) -> Log:
        return self.logs[-1]

    @property
    def can_undo(self) -> bool:
        return self.log.can_undo or len(self.logs) > 1

    @property
    def can_redo(self) -> bool:
        return self.log.can_redo or self._undone_rematch() is not None

    def undo(self) -> bool:
        """Take back a move or, at the start of a game, the rematch."""
        if self.log.can_undo:
            self.log.add(Undo())
        elif len(self.logs) > 1:
            self._undone[self.logs[-2]] = (self.log, self.logs[-2].entries)
            self.logs = self.logs[:-1]
        else:
            return False
        return True

    def redo(self) -> bool:
        if following := self._undone_rematch():
            self.logs += (following,)
        elif self.log.can_redo:
            self.log.add(Redo())
        else:
            return False
        return True

    def rematch(self) -> None:
        self.logs += (Log(rematch_setup(self.log)),)

    def start_with(self, seat: int) -> None:
        """Name the first player of a game that has no moves yet."""
        deal = replace(self.log.setup.deal, first=seat)
        setup = replace(self.log.setup, roster=self.log.roster, deal=deal)
        self.logs = (*self.logs[:-1], Log(setup))

    def _undone_rematch(self) -> Log | None:
        """It can be redone for as long as this game stands as it did then."""
        following, entries = self._undone.get(self.log, (None, ()))
        return following if following and entries == self.log.entries else None
