"""A bot's way of speaking: a pitch of its own, and a mouth that hardly opens."""

import numpy as np
import soxr

from companion.speech.engine import SAMPLE_RATE, Audio

PITCHES = (1.0, 0.88, 0.94, 1.06, 0.83, 1.13)
"""A factor for each voice. All start from the system's own: its other English voices have strong
accents on Linux, where the engine mishears one clear claim in seven."""

# In Hz, at no slur and at the most. The words that the game confuses differ above 1 kHz.
_CLEAR = 6000.0
_MUFFLED = 500.0
_STEEPNESS = 4
_WOBBLE = 0.06
_WOBBLES_A_SECOND = 2.5


def slurred(audio: Audio, voice: int, slur: float) -> Audio:
    """The speech in this voice, from clear at a slur of 0 to hopeless at 1, and just as loud."""
    speed = PITCHES[voice % len(PITCHES)]
    sound = np.asarray(soxr.resample(audio, SAMPLE_RATE * speed, SAMPLE_RATE), np.float32)
    if not (slur and sound.any()):
        return sound
    muffled = _muffled(_drawled(sound, slur), _CLEAR * (_MUFFLED / _CLEAR) ** slur)
    return np.asarray(muffled * np.abs(sound).max() / np.abs(muffled).max(), np.float32)


def _drawled(sound: Audio, slur: float) -> Audio:
    """Pace and pitch waver, as they do in a voice that takes no trouble."""
    seconds = np.arange(2 * len(sound)) / SAMPLE_RATE
    pace = 1 + slur * _WOBBLE * np.sin(2 * np.pi * _WOBBLES_A_SECOND * seconds)
    places = np.cumsum(pace)
    return np.asarray(np.interp(places[places < len(sound)], np.arange(len(sound)), sound))


def _muffled(sound: Audio, cutoff: float) -> Audio:
    pitches = np.fft.rfftfreq(len(sound), 1 / SAMPLE_RATE)
    gain = 1 / (1 + (pitches / cutoff) ** _STEEPNESS)
    return np.asarray(np.fft.irfft(np.fft.rfft(sound) * gain, len(sound)))
