"""A lesson twice over: as it was said, and as a poor microphone hears it across a noisy table."""

from collections.abc import Sequence

import numpy as np
import soxr
from scipy import signal

from benchmarks.rooms import peak_power, reverberate, room_response
from companion.speech.engine import SAMPLE_RATE, Audio

_CROWDS = 80
_CROWD_SAMPLES = 8 * SAMPLE_RATE
_ROOMS = 400
_HERTZ = (0, 100, 250, 500, 1000, 2000, 3000, 4000, 5500, 8000)


def repitched(clip: Audio, ratio: float) -> Audio:
    """The clip from a smaller throat, or from a larger one if the ratio is below 1."""
    return soxr.resample(clip, SAMPLE_RATE * ratio, SAMPLE_RATE)


def coloured(audio: Audio, rng: np.random.Generator) -> Audio:
    """The audio through a microphone with a tone of its own, and sometimes no high notes."""
    decibels = rng.normal(0, 4, len(_HERTZ)) - rng.uniform(-0.7, 1.5) * np.arange(len(_HERTZ))
    if rng.random() < 0.15:
        decibels[-rng.integers(1, 3) :] -= 40
    if rng.random() < 0.3:
        decibels[:2] -= 15
    colour = signal.firwin2(129, _HERTZ, 10 ** (decibels / 20), fs=SAMPLE_RATE)
    return signal.fftconvolve(audio, colour.astype(np.float32), "same")


class Party:
    """Rooms, and crowds that are mixed from the lessons' own voices."""

    def __init__(self, clips: Sequence[Audio], rng: np.random.Generator) -> None:
        self._clips, self._rng = clips, rng
        self._rooms = [self._room() for _ in range(_ROOMS)]
        self._crowds = [self._new_crowd() for _ in range(_CROWDS)]

    def heard(self, said: Audio) -> Audio:
        rng = self._rng
        if rng.random() < 0.9:
            said = signal.fftconvolve(said, self._rooms[rng.integers(_ROOMS)])[: len(said)]
        said, noise = coloured(said, rng), self._noise(len(said))
        decibels = rng.uniform(2, 14) if rng.random() < 0.75 else rng.uniform(14, 35)
        mixed = said + noise * np.sqrt(peak_power(said) / peak_power(noise) / 10 ** (decibels / 10))
        if rng.random() < 0.06:
            ceiling = np.abs(mixed).max() * rng.uniform(0.1, 0.6)
            mixed = mixed.clip(-ceiling, ceiling)
        return mixed

    def _room(self) -> Audio:
        """The benchmarks' living room, from nearer by or further off."""
        response = room_response(self._rng)
        response[1:] *= 10 ** (self._rng.uniform(-5, 4) / 20)
        return response

    def _noise(self, length: int) -> Audio:
        rng = self._rng
        layers = [self.crowd(length) for _ in range(rng.choice((1, 1, 2, 3)))]
        if rng.random() < 0.5:
            hiss = rng.standard_normal(length)
            layers.append(signal.lfilter([1], [1, -rng.uniform(0.5, 0.98)], hiss))
        if rng.random() < 0.2:
            layers.append(self._ringing(length))
        noise = sum(layer / layer.std() * rng.uniform(0.1, 1) for layer in layers)
        return coloured(noise.astype(np.float32), rng)

    def crowd(self, length: int) -> Audio:
        start = self._rng.integers(_CROWD_SAMPLES - length)
        return self._crowds[self._rng.integers(_CROWDS)][start : start + length]

    def _ringing(self, length: int) -> Audio:
        """Glasses, plates and plucked strings: a few tones that start at once and die away."""
        rng, sound = self._rng, np.zeros(length)
        for start in rng.integers(length - 100, size=rng.integers(1, 5)):
            time = np.arange(length - start) / SAMPLE_RATE
            lowest = np.exp(rng.uniform(np.log(100), np.log(2000)))
            tones = np.sin(2 * np.pi * np.outer(lowest * np.arange(1, 5), time))
            sound[start:] += rng.random(4) @ tones * np.exp(-rng.uniform(3, 60) * time)
        return sound

    def _new_crowd(self) -> Audio:
        rng, crowd = self._rng, np.zeros(_CROWD_SAMPLES, np.float32)
        for _ in range(rng.choice((2, 3, 4, 6, 8, 12))):
            said = [self._clips[index] for index in rng.integers(len(self._clips), size=16)]
            talk = np.resize(repitched(np.concatenate(said), rng.uniform(0.85, 1.25)), len(crowd))
            talk = reverberate(talk, rng) if rng.random() < 0.7 else talk
            crowd += talk / talk.std() * rng.uniform(0.4, 1)
        return crowd
