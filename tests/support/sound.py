"""Speech and noise for tests. All the voices are synthetic."""

import io
import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from companion.speech.audio_files import load_recording
from companion.speech.engine import SAMPLE_RATE
from companion.speech.sources import FRAME

SECONDS_A_LINE = 3.0
PLAIN_GAME = (
    ("Ann", "Ben, bear or deer?"),
    ("Ben", "Antlers."),
    ("Ann", "Nope, it's grizzly!"),
    ("Ann", "Bonus lager."),
    ("Chloe", "Could somebody grab me a beer?"),
    ("Ben", "Chloe! Beer, or tear?"),
    ("Chloe", "Crybaby."),
    ("Ben", "It's crybaby."),
    ("Chloe", "Bonus headphones."),
    ("Chloe", "It's a deer or a bear."),
    ("Ann", "I think it's antlers."),
    ("Chloe", "It's antlers."),
    ("Ann", "Bonus crybaby."),
    ("Ann", "Ben, ear or beer?"),
    ("Ben", "Lager."),
    ("Ann", "It's headphones!"),
)
OTHER_LINES = (
    ("Ann", "winnie the pooh"),
    ("Ben", "octoberfest"),
    ("Chloe", "venison"),
    ("Ann", "van gogh"),
    ("Ben", "waterworks"),
    ("Ann", "Share with José."),
    ("Ben", "Has anyone seen my headphones?"),
    ("Ann", "Lager, no, grizzly."),
)
PAUSED = {"Ben, ear or beer?": ["Ben, ear", "or beer?"]}
RECORDINGS = {
    Path(__file__).with_name("plain-game.ogg"): PLAIN_GAME,
    Path(__file__).with_name("other-lines.ogg"): OTHER_LINES,
}
"""From `python -m benchmarks.room.make_demo`."""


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
def _recorded():
    lines = {}
    for path, script in RECORDINGS.items():
        slots = load_recording(path, longest=60).reshape(len(script), -1)
        lines |= {text: slot for (_, text), slot in zip(script, slots, strict=True)}
    return lines


def demo_line(text):
    """A recorded line. These voices sound much more human than eSpeak's."""
    return trimmed(_recorded()[text], 0.1)


@cache
def espeak(text, voice="en-us"):
    need("espeak-ng")
    command = ["espeak-ng", "--stdout", "-v", voice, text]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    audio, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return trimmed(soxr.resample(audio, rate, SAMPLE_RATE), 0.01)


def babble(seconds):
    """Eight people at once, about 12 dB below a player. They talk backwards, so say no move."""
    talk = np.concatenate([demo_line(line) for _, line in PLAIN_GAME])[::-1]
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
