"""One speaker's line, on its way from the keyboard or the microphone to the referee."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.vocabulary import ScoredText
from companion.voices import VoicePrint

if TYPE_CHECKING:
    from speech_recognition import AudioData


@dataclass(frozen=True)
class Delivery:
    """When and how loudly a line was spoken. Times are seconds from the start of the stream."""

    start: float = 0.0
    end: float = 0.0

    faintness: float = 0.0
    """From 0, for a line that stands clear of the room's noise, to 1 for one that is no louder."""
    voice: VoicePrint = ()


@dataclass(frozen=True)
class Utterance:
    """It may well be table talk. A typed line has one certain text, and nothing else."""

    texts: Sequence[ScoredText]
    """The ways to write it down, likeliest first."""

    revises: bool = False
    """Take back the previous utterance, whatever was made of it, and use this instead."""

    clip: "AudioData | None" = None
    delivery: Delivery = field(default_factory=Delivery)
