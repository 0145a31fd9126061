"""What the listener reports. Importing this loads no audio library."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.vocabulary import ScoredText

if TYPE_CHECKING:
    from speech_recognition import AudioData

LEVEL_SECONDS = 0.096


@dataclass(frozen=True)
class Utterance:
    """One speaker's line, which may well be table talk."""

    texts: list[ScoredText]
    """The ways to write it down, likeliest first."""

    revises: bool
    """Take back the previous utterance, whatever was made of it, and use this instead."""

    clip: "AudioData"

    start: float = 0.0
    end: float = 0.0
    """Seconds from the start of the stream."""


@dataclass(frozen=True)
class Interrupted:
    """A player has started a move over the referee's voice."""


@dataclass(frozen=True)
class Level:
    """The state of the microphone, every `LEVEL_SECONDS`."""

    loudness: float
    """From 0 to 1, for a meter."""

    hearing: bool
    """Whether somebody is speaking now."""

    speaker_delay: float | None = None
    """Seconds that the referee's last line took to reach the microphone, if it did."""


@dataclass(frozen=True)
class Problem:
    message: str | None
    """One line with the cause and the cure, or None once listening works again."""


HearingEvent = Utterance | Interrupted | Level | Problem
