"""Make the sound on which the engine measures Whisper's bias: a voice that says no word."""

import numpy as np
import soundfile

from benchmarks.hearing import wordings
from benchmarks.rooms import at_the_table
from benchmarks.voices import random_voice, say
from companion.speech.engine import SAMPLE_RATE
from companion.speech.whisper.expectation import MURMUR_FILE, MURMUR_SAMPLES

_MURMURS = 4
_DECIBELS = 8


def main() -> None:
    rng = np.random.default_rng(0)
    murmurs = []
    for word in rng.choice(wordings.ODD_PHRASES["tune"], _MURMURS, replace=False):
        backwards = say(str(word), random_voice("piper", "tune", rng))[::-1]
        murmurs.append(np.resize(at_the_table(backwards, "tune", _DECIBELS, rng), MURMUR_SAMPLES))
    soundfile.write(MURMUR_FILE, np.concatenate(murmurs), SAMPLE_RATE)


if __name__ == "__main__":
    main()
