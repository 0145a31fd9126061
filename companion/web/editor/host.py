"""What the editor needs from the running program."""

from collections.abc import Sequence
from typing import Protocol

from companion.language.phrase_table import PhraseTable
from companion.speech.engine import Audio, Engine


class EditorHost(Protocol):
    """Its methods are called from worker threads, and may block."""

    def engine(self) -> Engine:
        """The chosen engine. Raises `CompanionError` while there is none."""

    def players(self) -> Sequence[str]:
        """The spoken names of the running game, or else of the last one."""

    def table_in_play(self) -> PhraseTable | None:
        """The phrases of the running game, if there is one that has any."""

    def use_table(self, table: PhraseTable) -> None:
        """Change the phrases of the running game."""

    def tables_changed(self, made: str | None) -> None:
        """Bring open lobbies up to date, and have them choose the table that was just made."""

    def overhear(self, seconds: float) -> Audio | None:
        """The next utterance, which the game does not take for a move. None if nobody speaks."""
