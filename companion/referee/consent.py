"""A change to a dealt game that waits for a yes from the players whom it concerns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.language.english import listed
from companion.referee.record.log import Log
from companion.referee.ruling import Ruling


@dataclass(frozen=True)
class Proposal:
    question: str
    needs: frozenset[int]
    """The seats that have yet to agree."""
    carry_out: Callable[[], Ruling]
    refused: str
    """What the referee says after a no."""
    log: Log
    events: int
    """How many the log had. Play that moves on is a no."""
    unanimous: bool = True
    """Otherwise the first answer decides."""

    @property
    def text(self) -> str:
        return f"{self._names('and' if self.unanimous else 'or')}: {self.question}"

    def is_open(self, log: Log) -> bool:
        return log is self.log and len(log.events) == self.events

    def voters(self, seat: int | None, phones: set[int]) -> frozenset[int]:
        """Whom an answer speaks for. The voice and the laptop, with None, have no phone's say."""
        return self.needs - phones if seat is None else self.needs & {seat}

    def answered_by(self, seat: int | None, phones: set[int]) -> "Proposal":
        voters = self.voters(seat, phones)
        if not voters:
            where = ", on the phone" if seat is None else ""
            raise CompanionError(f"That is for {self._names('or')} to answer{where}.")
        return replace(self, needs=self.needs - voters if self.unanimous else frozenset())

    def _names(self, joiner: str) -> str:
        return listed([self.log.roster.names[seat] for seat in sorted(self.needs)], joiner)
