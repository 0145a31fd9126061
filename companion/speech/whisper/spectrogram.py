"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.speech.engine import SAMPLE_RATE, Audio

BANDS = 80
HOP = 160
"""Samples between steps. With fewer, Whisper hears the same voice speaking more slowly."""

_WINDOW = 400
_SILENT_FRAMES = 10
_RANGE = 8.0  # Powers of ten kept below the loudest point.
_LOUDEST = 1.2  # Every utterance is brought to this level, so the gain of a microphone is moot.

SILENCE = (_LOUDEST - _RANGE + 4) / 4
"""The value of a spectrogram where there is no sound."""


def spectrogram(audio: Audio, hop: int) -> NDArray[np.float32]:
    """[bands, steps] for the audio and a moment of silence. Two steps make a frame."""
    frames = len(audio) // (2 * hop) + _SILENT_FRAMES
    length = 2 * frames * hop
    padded = np.pad(audio, (_WINDOW // 2, length - len(audio) + _WINDOW // 2))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[:length:hop]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    # einsum, because a matrix product would wake BLAS threads, which spin afterwards.
    levels = np.log10(np.einsum("bf,tf->bt", _mel_filters(), power) + 1e-20)
    levels = np.maximum(levels - levels.max(), -_RANGE) + _LOUDEST
    scaled: NDArray[np.float32] = ((levels + 4) / 4).astype(np.float32)
    return scaled


@cache
def _mel_filters() -> NDArray[np.float64]:
    """Slaney's triangles: evenly spaced below 1 kHz (15 mels), and in ratio above it."""
    ratio = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / ratio, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(ratio * (mels - 15)))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, edges[band : band + 3], (0, 2 / (edges[band + 2] - edges[band]), 0))
        for band in range(BANDS)
    ]
    return np.array(triangles)
