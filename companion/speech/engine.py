"""The interface that every speech engine has."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.vocabulary import ScoredText, Vocabulary

SAMPLE_RATE = 16_000

Audio = NDArray[np.float32]
"""Mono samples between -1 and 1, at `SAMPLE_RATE`."""


class Engine(Protocol):
    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        """The ways to write one utterance down, likeliest first."""

    def can_hear(self, phrase: str) -> bool:
        """Whether this engine could ever recognise the phrase."""
