"""Speech and noise for tests. All the voices are synthetic."""

import io
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
import soundfile
import soxr

from companion.live import demo
from companion.speech.engine import SAMPLE_RATE
from companion.speech.recordings import load_recording
from companion.speech.sources import FRAME


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def samples(seconds):
    return round(seconds * SAMPLE_RATE)


def trimmed(audio, share):
    loud = np.flatnonzero(np.abs(audio) > share * np.abs(audio).max())
    return 0.3 * audio[max(0, loud[0] - samples(0.04)) : loud[-1]] / np.abs(audio).max()


@cache
def _demo():
    return load_recording(demo.RECORDING, longest=60).reshape(len(demo.SCRIPT), -1)


def demo_line(text):
    """A line of the demo's script, whose voices sound much more human than eSpeak's."""
    return trimmed(_demo()[[line for _, line in demo.SCRIPT].index(text)], 0.1)


@cache
def espeak(text, voice="en-us"):
    need("espeak-ng")
    command = ["espeak-ng", "--stdout", "-v", voice, text]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    audio, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return trimmed(soxr.resample(audio, rate, SAMPLE_RATE), 0.01)


def babble(seconds):
    """Eight people at once, about 12 dB below a player. They talk backwards, so say no move."""
    talk = np.concatenate([demo_line(line) for _, line in demo.SCRIPT])[::-1]
    starts = np.random.default_rng(0).integers(len(talk), size=8)
    crowd = sum(np.resize(np.roll(talk, start), samples(seconds)) for start in starts)
    return crowd * np.float32(0.011 / crowd.std())


def mix(seconds, *placed):
    """A quiet room in which each (time, sound) is played."""
    audio = np.random.default_rng(0).normal(0, 0.0003, samples(seconds)).astype(np.float32)
    for time, sound in placed:
        audio[samples(time) :][: len(sound)] += sound
    return audio


def in_a_row(*parts):
    """Sounds, and pauses in seconds between them, with the room before and after."""
    placed, now = [], 1.5
    for part in parts:
        if isinstance(part, float):
            now += part
        else:
            placed.append((now, part))
            now += len(part) / SAMPLE_RATE
    return mix(now + 1.0, *placed)


def through_a_room(audio):
    """As heard across a living room that rings for 0.4 s."""
    time = np.arange(samples(0.4)) / SAMPLE_RATE
    response = np.random.default_rng(1).normal(0, 0.02, len(time)) * 10 ** (-3 * time / 0.4)
    response[0] = 1
    size = len(audio) + len(response)
    return np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(response, size)).astype(np.float32)


def frames_of(audio):
    return audio[: len(audio) // FRAME * FRAME].reshape(-1, FRAME)
