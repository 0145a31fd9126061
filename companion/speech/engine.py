"""The interface that every speech engine has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.vocabulary import ScoredText, Vocabulary

SAMPLE_RATE = 16_000

Audio = NDArray[np.float32]
"""Mono samples between -1 and 1, at `SAMPLE_RATE`."""


_MOST_TEXTS = 40


@dataclass(frozen=True)
class TranscribedLine:
    """What one speaker said in a window of sound."""

    start: float
    """Seconds into the window. The first transcript's is 0."""

    texts: list[ScoredText]
    """Likeliest first."""


class Engine(Protocol):
    def transcribe(
        self, audio: Audio, vocabulary: Vocabulary, expected: str = ""
    ) -> list[TranscribedLine]:
        """Each speaker's line in turn. The window probably begins with the words `expected`."""

    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        """The ways to write a whole clip down, likeliest first."""
        return as_one(self.transcribe(audio, vocabulary))

    def can_hear(self, phrase: str) -> bool:
        """Whether this engine could ever recognise the phrase."""


def as_one(transcripts: Sequence[TranscribedLine]) -> list[ScoredText]:
    """The texts of several lines, run together."""
    texts = transcripts[0].texts if transcripts else []
    for transcript in transcripts[1:]:
        # What is left over is the chance that this line was only the room.
        left_over = ScoredText("", 1 - sum(text.probability for text in transcript.texts))
        texts = [
            ScoredText(f"{one.text} {two.text}".strip(), one.probability * two.probability)
            for one in texts
            for two in (*transcript.texts, left_over)
        ]
    return sorted(texts, key=lambda text: -text.probability)[:_MOST_TEXTS]
