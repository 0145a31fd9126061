"""What the listener reports. Importing this loads no audio library."""

import math
from dataclasses import dataclass

from companion.speech.engine import Audio
from companion.utterance import Utterance

LEVEL_SECONDS = 0.096


@dataclass(frozen=True, eq=False)
class Clip:
    """What was said between two lulls, for a test of a word."""

    audio: Audio


@dataclass(frozen=True)
class Level:
    """The state of the microphone, every `LEVEL_SECONDS`."""

    loudness: float
    """From 0 to 1, for a meter."""

    hearing: bool
    """Whether somebody is speaking now."""

    speaker_delay: float | None = None
    """Seconds that the referee's last line took to reach the microphone, if it did."""

    quiet: float = math.inf
    """Seconds since a player's last sound, once that is ruled on. Endless when listening ends."""

    interrupts: bool = False
    """Whether a player, and surely not the referee, has made a sound since the last level."""


@dataclass(frozen=True)
class Problem:
    message: str | None
    """One line with the cause and the cure, or None once listening works again."""


HearingEvent = Utterance | Clip | Level | Problem
