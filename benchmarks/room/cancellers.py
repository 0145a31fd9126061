"""Companion's echo canceller beside WebRTC's and Speex's.

uv run --group benchmarks --with livekit --with pyaec python -m benchmarks.room.cancellers
"""

import time
from collections.abc import Callable
from contextlib import closing

import numpy as np

from benchmarks.room.voice import LINES, from_a_small_speaker
from companion.speech.audio_files import load_recording
from companion.speech.echo import Announcement, EchoCanceller
from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.sources import FRAME, from_pcm, to_pcm
from companion.speech.synthesis import Synthesiser
from tests.support.sound import RECORDINGS
from training.scenes.rooms import peak_power, room_response

_SLOT = 160 * FRAME
_TRIALS = 12
_BLOCK = SAMPLE_RATE // 100

Canceller = Callable[[Audio, Audio], Audio]


def companion(heard: Audio, played: Audio) -> Audio:
    canceller, cleaned = EchoCanceller(), []
    for start in range(0, len(heard), FRAME):
        if start % _SLOT == 0:
            canceller.expect(Announcement("", np.trim_zeros(played[start : start + _SLOT], "b")))
        cleaned += canceller.feed(heard[start : start + FRAME])
    return np.concatenate([frame for frame, _ in cleaned + canceller.finish()])


def webrtc(heard: Audio, played: Audio) -> Audio:
    from livekit import rtc

    module, cleaned = rtc.AudioProcessingModule(echo_cancellation=True), []
    for pair in zip(heard.reshape(-1, _BLOCK), played.reshape(-1, _BLOCK), strict=True):
        near, far = (rtc.AudioFrame(to_pcm(block), SAMPLE_RATE, 1, _BLOCK) for block in pair)
        module.process_reverse_stream(far)
        module.process_stream(near)
        cleaned.append(from_pcm(bytes(near.data)))
    return np.concatenate(cleaned)


def speex(heard: Audio, played: Audio) -> Audio:
    from pyaec import Aec

    module = Aec(FRAME, 20 * FRAME, SAMPLE_RATE, enable_preprocess=False)
    blocks = (np.frombuffer(to_pcm(each), "<i2").reshape(-1, FRAME) for each in (heard, played))
    cleaned = [module.cancel_echo(*pair) for pair in zip(*blocks, strict=True)]
    return np.concatenate(cleaned, dtype=np.float32) / 32768


def _band_levels(audio: Audio) -> np.ndarray:
    """Decibels in 16 bands of each 64 ms, which a canceller's few ms of delay do not disturb."""
    power = np.abs(np.fft.rfft(audio.reshape(-1, 1024) * np.hanning(1024))[:, 8:264]) ** 2
    return 10 * np.log10(power.reshape(len(power), 16, -1).sum(axis=2) + 1e-9)


def measure(cancel: Canceller, lines: list[Audio], jitter: float) -> str:
    """A player speaks over every other line. The first four lines are for settling in."""
    rng = np.random.default_rng(0)
    played, late, player = np.zeros((3, _TRIALS, _SLOT), np.float32)
    talk = load_recording(next(iter(RECORDINGS)), longest=60)
    for trial in range(_TRIALS):
        line = 0.3 * lines[trial % len(lines)] / np.abs(lines[trial % len(lines)]).max()
        played[trial, : len(line)] = line
        sound = from_a_small_speaker(line)
        late[trial, round((0.25 + rng.uniform(0, jitter)) * SAMPLE_RATE) :][: len(sound)] = sound
        if trial % 2:
            player[trial, 8000:40_000] = talk[trial * 48_000 + 8000 :][:32_000]
    size = 2 * late.size
    spectrum = np.fft.rfft(late.ravel(), size) * np.fft.rfft(room_response(rng), size)
    echo = np.fft.irfft(spectrum)[: late.size].astype(np.float32).reshape(late.shape)
    player *= np.sqrt(peak_power(echo.ravel()) / peak_power(player.ravel()))
    hiss = rng.normal(0, np.sqrt(peak_power(echo.ravel())) / 60, echo.shape).astype(np.float32)
    began = time.process_time()
    cleaned = cancel((echo + player + hiss).ravel(), played.ravel()).reshape(echo.shape)
    load = (time.process_time() - began) / (echo.size / SAMPLE_RATE)
    removed = 10 * np.log10(np.square(echo[4::2]).sum() / np.square(cleaned[4::2]).sum())
    wanted, found = (_band_levels(each[5::2].ravel()) for each in (player + hiss, cleaned))
    harm = np.abs(wanted - found)[wanted > wanted.max() - 25].mean()
    return f"removes {removed:.0f} dB, alters the player by {harm:.1f} dB, {load:.0%} of a core"


def main() -> None:
    with closing(Synthesiser()) as synthesiser:
        lines = [synthesiser.render(text) for text in LINES]
    for jitter in (0, 0.03):
        print(f"Lines start up to {1000 * jitter:.0f} ms later than each other:")
        for cancel in (companion, webrtc, speex):
            print(f"  {cancel.__name__:10}{measure(cancel, lines, jitter)}")


if __name__ == "__main__":
    main()
