"""Finds a known sound in what the microphone heard, as the speaker and the room changed it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from companion.speech.engine import SAMPLE_RATE, Audio

Spectra = NDArray[np.complex64]

_SIZE = 1024
_HOP = _SIZE // 4
_WINDOW = np.sqrt(np.hanning(_SIZE + 1)[:-1] / 2).astype(np.float32)

# Hops of the room's ringing that are modelled. More subtract a livelier room, cost more time,
# and take more of a player's voice with them.
_TAPS = 18
_EARLY_TAPS = 2
_ROUNDS = 3
# Pitches that share one measure of how well a moment fits.
_BAND = 64
# These two keep the arithmetic stable where a pitch is silent, or fits perfectly.
_DAMPING = 0.0003
_LEAST_ERROR = 0.001
# More leaves a player's voice purer, and subtracts less of the room's ringing.
_SHRINK = 0.01


def find_delay(heard: Audio, played: Audio, earliest: int, latest: int) -> int:
    """Where `played` starts in `heard`, in samples. It may start before `heard` does."""
    size = 1 << (len(heard) + len(played) + 2 * SAMPLE_RATE).bit_length()
    cross = np.fft.rfft(heard, size) * np.fft.rfft(played, size).conj()
    # With every pitch made equally loud, the correlation has one sharp peak.
    correlation = np.fft.irfft(cross / (np.abs(cross) + 1e-9), size)
    delays = np.arange(earliest, latest)
    return int(delays[np.abs(correlation[delays]).argmax()])


# On a busy laptop, BLAS threads make these hundreds of tiny problems fifty times slower.
@ThreadpoolController().wrap(limits=1, user_api="blas")  # type: ignore[untyped-decorator]
def estimate_echo(heard: Audio, played: Audio, delay: int) -> Audio:
    """The part of `heard` that is `played`, starting `delay` samples in.

    For each pitch, least squares fits a short filter from what was played to what was heard.
    Moments that fit badly are a player speaking, and count for less in the next round.
    """
    mixture = _analyse(_excerpt(heard, 0, len(heard)))
    lead = (_TAPS - 1 - _EARLY_TAPS) * _HOP
    source = _analyse(_excerpt(played, -delay - lead, len(heard) + (_TAPS - 1) * _HOP))
    # One more tap follows a speaker whose clock drifts from the microphone's.
    taps = np.pad(sliding_window_view(source, _TAPS, axis=1), ((0, 0), (0, 0), (0, 1)))
    time = np.linspace(-1, 1, mixture.shape[1])
    trust = np.ones(mixture.shape, np.float32)
    shrink = np.zeros(_TAPS + 1, np.float32)
    for _ in range(_ROUNDS):
        weighted = (taps.conj() * trust[..., None]).transpose(0, 2, 1)
        normal = weighted @ taps
        damping = _DAMPING * np.einsum("pii->pi", normal).real + shrink + 1e-4
        normal += damping[..., None] * np.eye(_TAPS + 1, dtype=np.float32)
        filters = np.linalg.solve(normal, weighted @ mixture[..., None])
        echo = (taps @ filters)[..., 0]
        # A tap that is weak at most pitches is held near zero, so that it cannot fit a player.
        shrink = _SHRINK / (np.median(np.abs(filters[..., 0]) ** 2, axis=0) + 1e-12)
        trust = _trust(mixture - echo)
        taps[..., -1], shrink[-1] = time * echo, 0
    return _synthesise(echo)[: len(heard)]


def _trust(error: Spectra) -> NDArray[np.float32]:
    """The inverse of the error's power in each band of pitches, at each moment."""
    power = np.abs(error) ** 2
    bands = np.add.reduceat(power, np.arange(0, len(power) - 1, _BAND))
    bands += _LEAST_ERROR * bands.mean(axis=1, keepdims=True) + 1e-9
    band_of_pitch = np.minimum(np.arange(len(power)) // _BAND, len(bands) - 1)
    trust: NDArray[np.float32] = (1 / bands[band_of_pitch]).astype(np.float32)
    return trust


def _excerpt(audio: Audio, start: int, length: int) -> Audio:
    """A stretch of the audio, with silence beyond its ends and room for `_analyse`'s windows."""
    positions = np.arange(start - _SIZE + _HOP, start + length + _SIZE - 1)
    inside = (positions >= 0) & (positions < len(audio))
    return np.asarray(audio.take(positions, mode="clip") * inside, np.float32)


def _analyse(excerpt: Audio) -> Spectra:
    """A row for each pitch, and a column for each hop."""
    windows = sliding_window_view(excerpt, _SIZE)[::_HOP]
    return np.ascontiguousarray(np.fft.rfft(windows * _WINDOW).T, np.complex64)


def _synthesise(spectra: Spectra) -> Audio:
    windows = np.fft.irfft(spectra.T) * _WINDOW
    audio = np.zeros(len(windows) * _HOP + _SIZE, np.float32)
    for number, window in enumerate(windows):
        audio[number * _HOP :][:_SIZE] += window
    return audio[_SIZE - _HOP :]
