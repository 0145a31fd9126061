"""What the listener reports. Importing this loads no audio library."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.vocabulary import ScoredText

if TYPE_CHECKING:
    from speech_recognition import AudioData

LEVEL_SECONDS = 0.096


@dataclass(frozen=True)
class Heard:
    """One utterance, which may well be table talk."""

    texts: list[ScoredText]

    revises: bool
    """Take back the previous utterance, whatever was made of it, and use this instead."""

    clip: "AudioData"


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


Event = Heard | Level | Problem
