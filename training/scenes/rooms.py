"""Simulated rooms: echoes, babble and other noise, and speech placed among them."""

from functools import cache

import numpy as np
import soxr
from filelock import FileLock
from scipy import signal

from companion.speech.engine import SAMPLE_RATE, Audio
from training.scenes.rambles import ramble
from training.scenes.voices import CACHE, Split, random_voice, say

NOISE_DB = {"quiet": 24, "party": 12, "loud": 6}
"""How far the loudest 128 ms of speech stand above the loudest of the noise."""

_FRAME = 2048
_BABBLE_SECONDS = 60
_BABBLE_SENTENCES = 30


def room_response(rng: np.random.Generator) -> Audio:
    """A living room heard from about a metre: the direct sound, early echoes, and a tail."""
    decay_seconds = rng.uniform(0.25, 0.7)
    time = np.arange(int(decay_seconds * SAMPLE_RATE)) / SAMPLE_RATE
    tail = rng.standard_normal(len(time))
    # Few echoes arrive at first, and soft furnishings swallow high notes sooner than low ones.
    tail *= (rng.random(len(time)) < (time / 0.05) ** 2 + 0.02) & (time > 0.002)
    low = signal.lfilter(*signal.butter(1, 2500, fs=SAMPLE_RATE), tail)
    fading = 10 ** (-3 * time / decay_seconds)
    response = low * fading + (tail - low) * fading**1.4
    direct_db = rng.uniform(-3, 9)
    response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
    response[0] = 1
    return response.astype(np.float32)


def reverberate(audio: Audio, rng: np.random.Generator) -> Audio:
    return signal.fftconvolve(audio, room_response(rng))[: len(audio)].astype(np.float32)


@cache
def babble(split: Split, talkers: int = 8) -> Audio:
    """A minute of that many people talking at once, each somewhere else in the room."""
    rng = np.random.default_rng([split == "test", 1])
    makers = ("piper", "piper", "piper", "espeak") if split == "test" else ("piper",) * 4
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "babble.lock"):  # Piper repeats itself only if one process says them all.
        sentences = [
            say(ramble(rng), random_voice(makers[number % 4], split, rng))
            for number in range(_BABBLE_SENTENCES)
        ]
    crowd = np.zeros(_BABBLE_SECONDS * SAMPLE_RATE, np.float32)
    for _ in range(talkers):
        talk = np.concatenate([sentences[index] for index in rng.permutation(len(sentences))])
        talk = soxr.resample(talk, SAMPLE_RATE * rng.uniform(0.8, 1.35), SAMPLE_RATE)
        talk = reverberate(np.resize(talk, len(crowd)), rng)
        crowd += talk / talk.std() * rng.uniform(0.5, 1)
    return crowd / np.abs(crowd).max()


def peak_power(audio: Audio) -> float:
    """The mean square of the loudest 128 ms."""
    padded = np.pad(audio, (0, _FRAME))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[:: _FRAME // 2]
    return float((frames**2).mean(axis=1).max())


def with_noise(speech: Audio, noise: Audio, decibels: float, rng: np.random.Generator) -> Audio:
    """Speech over a stretch of noise, which is looped if it is too short."""
    stretch = np.resize(np.roll(noise, rng.integers(len(noise))), len(speech))
    pieces = np.array_split(stretch, max(1, len(stretch) // (2 * SAMPLE_RATE)))
    noise_power = np.median([peak_power(piece) for piece in pieces])
    gain = np.sqrt(peak_power(speech) / noise_power / 10 ** (decibels / 10))
    mixed = speech + gain * stretch
    return (mixed / np.abs(mixed).max() * 0.5).astype(np.float32)


def at_the_table(clip: Audio, split: Split, decibels: float, rng: np.random.Generator) -> Audio:
    """One utterance as the laptop hears it, with a moment of the room before and after."""
    margins = (rng.uniform(0.15, 0.35, 2) * SAMPLE_RATE).astype(int)
    wet = reverberate(np.pad(clip, margins), rng)
    return with_noise(wet, babble(split, int(rng.choice((4, 8, 16)))), decibels, rng)
