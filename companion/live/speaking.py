"""What is said aloud, and when the voice keeps quiet."""

from typing import Protocol

from companion.games.dealing import BotLine
from companion.referee.ruling import Ruling
from companion.referee.thresholds import Verdict


class Speaker(Protocol):
    @property
    def busy(self) -> bool: ...

    @property
    def can_mumble(self) -> bool: ...

    def say(self, text: str, voice: int = 0, slur: float = 0.0) -> None: ...

    def chime(self) -> None: ...

    def hush(self) -> None: ...


def announce(speaker: Speaker, ruling: Ruling, line: BotLine | None, brief: bool) -> None:
    """When `brief`, a move gets only a chime. Questions, answers and corrections are still said."""
    if ruling.took_back:
        speaker.hush()
    is_plain_move = ruling.changed and ruling.verdict is Verdict.ACCEPT and not ruling.took_back
    if line:
        speaker.say(*line)
    elif ruling.say and not (brief and is_plain_move):
        speaker.say(ruling.say)
    elif ruling.verdict is Verdict.ACCEPT:
        speaker.chime()
