"""Finding the one utterance in a recording, as the live pipeline would."""

import numpy as np

from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.segmenter import LEAD_IN, Segmenter
from companion.speech.sources import FRAME

# Seconds that the engine is given at most.
_LONGEST = 8.0
# A short file gives the segmenter little room noise to go by, and it may take speech for the room.
# So sound with this share of the loudest frame's power is kept too.
_AS_LOUD = 0.1


def trimmed(audio: Audio) -> Audio:
    """From the first speech to the last, or the loudest segment if that would be too long."""
    segmenter = Segmenter()
    frames = np.pad(audio, (0, -len(audio) % FRAME)).reshape(-1, FRAME)
    found = [segment for frame in frames for segment in segmenter.feed(frame)]
    found += segmenter.finish()
    if not found:
        return audio
    power = (frames**2).mean(axis=1)
    loud = np.flatnonzero(power >= _AS_LOUD * power.max()) * FRAME / SAMPLE_RATE
    start, end = min(found[0].start, loud[0]), max(found[-1].end, loud[-1])
    if end - start > _LONGEST:
        loudest = max(found, key=lambda segment: segment.peak)
        start, end = loudest.start, loudest.end
    first = max(0, round((start - LEAD_IN) * SAMPLE_RATE))
    return audio[first : round((end + LEAD_IN) * SAMPLE_RATE)]
