"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.speech.engine import SAMPLE_RATE, Audio

BANDS = 80
HOP = 160
WINDOW = 400
SILENT_FRAMES = 10
RANGE = 8.0  # Powers of ten kept below the loudest point.
LOUDEST = 1.2  # Every utterance is brought to this level, so the gain of a microphone is moot.

SILENCE = (LOUDEST - RANGE + 4) / 4
"""The value of a spectrogram where there is no sound."""


def spectrogram(audio: Audio) -> NDArray[np.float32]:
    """[bands, steps] for the audio and a moment of silence. Two steps make a frame."""
    frames = len(audio) // (2 * HOP) + SILENT_FRAMES
    length = 2 * frames * HOP
    padded = np.pad(audio, (WINDOW // 2, length - len(audio) + WINDOW // 2))
    windows = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[:length:HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1])) ** 2
    # einsum, because a matrix product would wake BLAS threads, which spin afterwards.
    levels = np.log10(np.einsum("bf,tf->bt", mel_filters(), power) + 1e-20)
    levels = np.maximum(levels - levels.max(), -RANGE) + LOUDEST
    scaled: NDArray[np.float32] = ((levels + 4) / 4).astype(np.float32)
    return scaled


@cache
def mel_filters() -> NDArray[np.float64]:
    """Slaney's triangles: evenly spaced below 1 kHz (15 mels), and in ratio above it."""
    ratio = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / ratio, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(ratio * (mels - 15)))
    hertz = np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, edges[band : band + 3], (0, 2 / (edges[band + 2] - edges[band]), 0))
        for band in range(BANDS)
    ]
    return np.array(triangles)
