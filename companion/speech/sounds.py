"""The sounds that the referee makes."""

from dataclasses import dataclass

import numpy as np

from companion.speech.engine import SAMPLE_RATE, Audio

CHIME_PITCH = 1250.0
"""In Hz. The chime is one pure note, so that the segmenter can be deaf to it."""


@dataclass(frozen=True, eq=False)
class Announcement:
    """Something that the referee starts to say now."""

    text: str

    audio: Audio | None = None
    """What the speaker plays, if that is known. Whatever gets cut off is overwritten with zeros."""


def chime() -> Audio:
    seconds = np.arange(round(0.2 * SAMPLE_RATE)) / SAMPLE_RATE
    swell = np.sin(np.pi * np.sqrt(seconds / seconds[-1])) ** 4
    return np.asarray(0.1 * swell * np.sin(2 * np.pi * CHIME_PITCH * seconds), np.float32)
