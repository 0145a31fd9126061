"""Finding the one utterance in a recording, as the live pipeline would."""

import numpy as np

from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.segmenter import LONGEST, Segmenter
from companion.speech.sources import FRAME

# Seconds kept on either side. A short file gives the segmenter little room noise to go by, so its
# edges are less sure than in live play.
_MARGIN = 0.25


def trimmed(audio: Audio) -> Audio:
    """From the first speech to the last, or the loudest utterance if that would be too long."""
    segmenter = Segmenter()
    frames = np.pad(audio, (0, -len(audio) % FRAME)).reshape(-1, FRAME)
    found = [utterance for frame in frames for utterance in segmenter.feed(frame)]
    found += segmenter.finish()
    if not found:
        return audio
    if found[-1].end - found[0].start > LONGEST:
        found = [max(found, key=lambda utterance: utterance.peak)]
    start = max(0, round((found[0].start - _MARGIN) * SAMPLE_RATE))
    return audio[start : round((found[-1].end + _MARGIN) * SAMPLE_RATE)]
