"""From planned windows to spectrograms, on the GPU: rooms, microphones, babble and other noise."""

import random

import numpy as np
import torch
from scipy import signal
from torch import Tensor

from companion.speech.engine import SAMPLE_RATE
from companion.speech.whisper import spectrogram as whisper
from companion.speech.whisper.prompt import TIMES
from training.hearing.synthesis import RATE
from training.hearing.windows import ROOMS, Window

_ECHO = 12_800
_BUCKET = 10_240  # Samples. Few shapes keep the GPU's kernels warm.
_FAINTEST_PEAK = 0.015  # Below this power only a scrap of a clip is there, and is not turned up.
_TRACK = 20 * SAMPLE_RATE


def tensors(windows: list[Window]) -> dict[str, Tensor]:
    """A batch of plans, as workers hand them over."""
    sources = [
        (row, line["offset"], line["samples"], start, seat.rate, seat.room, seat.decibels)
        for row, window in enumerate(windows)
        for line, start, seat in window.placed
    ] or [(0, 0, 1, -99, 1, 0, -200)]
    length = max(len(window.prompt) + len(window.target) for window in windows)
    tokens = np.zeros((len(windows), length), np.int64)
    targets = np.full((len(windows), length), -1)
    for row, window in enumerate(windows):
        given = [*window.prompt, TIMES[0], *window.target[:-1]]
        tokens[row, : len(given)] = given
        targets[row, len(window.prompt) : len(given)] = window.target
    return {
        "sources": torch.tensor(sources, dtype=torch.float64),
        "samples": torch.tensor([round(window.seconds * SAMPLE_RATE) for window in windows]),
        "tokens": torch.tensor(tokens),
        "targets": torch.tensor(targets),
    }


class Mixer:
    def __init__(self, scripts: list[dict], device: str, tracks: int) -> None:
        """Takes each line's `audio` into one bank, and leaves its `offset` and `samples`."""
        self._device = device
        lines = [line for script in scripts for line in script["lines"]]
        total = sum(len(line["audio"]) for line in lines)
        self._bank, offset = torch.zeros(total + 2, dtype=torch.float16, device=device), 0
        for line in lines:
            audio = torch.from_numpy(line.pop("audio"))
            line["offset"], line["samples"] = offset, len(audio)
            self._bank[offset : offset + len(audio)] = audio
            offset += len(audio)
        rng = np.random.default_rng(0)
        self._rooms = self._tensor([_room(rng, rng.uniform(-7, 12)) for _ in range(ROOMS)])
        self._rooms[: ROOMS // 16, 1:] = 0
        self._far = self._tensor([_room(rng, rng.uniform(-18, 0)) for _ in range(200)])
        talk = [each for each in scripts if not each["held_out"]]
        crowd = [
            [line for each in talk if each["kind"] == kind for line in each["lines"]]
            for kind in ("talk", "human sentence")
        ]
        self._noise = torch.stack([self._track(crowd, rng) for _ in range(tracks)])
        self._filters = self._tensor(whisper.mel_filters())
        self._hann = torch.hann_window(whisper.WINDOW, device=device)

    def audio(self, batch: dict[str, Tensor], decibels: float | None = None) -> Tensor:
        """Speech stands `decibels` above the noise, or by default some random amount."""
        count = len(batch["samples"])
        length = -(-(int(batch["samples"].max()) + 3600) // _BUCKET) * _BUCKET
        sources = batch["sources"].to(self._device, non_blocking=True)
        # Playing starts early, so that the echo of earlier speech reaches into the window.
        dry = self._played(*sources.T[1:5], torch.arange(-_BUCKET, length, device=self._device))
        wet = _convolved(dry, self._rooms[sources[:, 5].long()])[:, _BUCKET:]
        loudest = _peak(wet).clamp(_FAINTEST_PEAK)
        wet *= (10 ** (sources[:, 6] / 20) / loudest.sqrt()).float()[:, None]
        speech = torch.zeros(count, length, device=self._device)
        speech.index_add_(0, sources[:, 0].long(), wet)
        starts = self._uniform(count, 0, _TRACK - length).long()
        tracks = self._uniform(count, 0, len(self._noise) - 0.01).long()
        noise = self._noise[tracks, starts + torch.arange(length, device=self._device)]
        quiet = self._uniform(count, 0, 1) < 0.2
        ratio = torch.where(quiet, self._uniform(count, 18, 45), self._uniform(count, 4, 18))
        ratio = ratio if decibels is None else torch.full_like(ratio, decibels)
        return self._coloured(speech + noise * 10 ** (-ratio / 20), 3)

    def spectrograms(self, audio: Tensor, samples: Tensor) -> tuple[Tensor, Tensor]:
        """As `whisper.spectrogram` makes them, and the number of frames in each."""
        samples = samples.to(self._device, non_blocking=True)
        audio = audio * (torch.arange(audio.shape[1], device=self._device) < samples[:, None])
        spectrum = torch.stft(
            audio,
            whisper.WINDOW,
            whisper.HOP,
            None,
            self._hann,
            True,
            "constant",
            return_complex=True,
        )
        levels = (self._filters @ spectrum[..., :-1].abs().square() + 1e-20).log10()
        levels = (levels - levels.amax((1, 2), keepdim=True)).clamp(-whisper.RANGE)
        return (levels + whisper.LOUDEST + 4) / 4, samples // (
            2 * whisper.HOP
        ) + whisper.SILENT_FRAMES

    def _played(
        self, offset: Tensor, samples: Tensor, start: Tensor, rate: Tensor, at: Tensor
    ) -> Tensor:
        place = (at - (start * SAMPLE_RATE).float()[:, None]) * (rate * RATE / SAMPLE_RATE).float()[
            :, None
        ]
        inside = (place >= 0) & (place < samples.float()[:, None] - 1)
        index = offset.long()[:, None] + place.long() * inside
        return self._bank[index].float().lerp(self._bank[index + 1].float(), place.frac()) * inside

    def _track(self, crowd: list[list[dict]], rng: np.random.Generator) -> Tensor:
        """Twenty seconds of a room, whose loudest moments typically have a power of 1."""
        talkers, human_share = int(rng.choice((3, 4, 6, 8, 12, 20, 30))), rng.choice((0, 0.5, 1))
        rows = []
        for talker in range(talkers):
            lines, now = crowd[int(rng.random() < human_share)], -rng.uniform(0, 3)
            rate = rng.uniform(0.85, 1.2)
            while now < _TRACK / SAMPLE_RATE:
                line = random.choice(lines)
                rows.append((talker, line["offset"], line["samples"], now, rate))
                now += line["samples"] / RATE / rate + rng.exponential(0.25)
        rows = torch.tensor(rows, dtype=torch.float64, device=self._device)
        time = torch.arange(_TRACK, device=self._device)
        dry = torch.zeros(talkers, _TRACK, device=self._device)
        dry.index_add_(0, rows[:, 0].long(), self._played(*rows.T[1:], time))
        wet = _convolved(dry, self._far[rng.integers(len(self._far), size=talkers)])
        babble = (wet / wet.std(1, keepdim=True) * self._uniform(talkers, 0.4, 1)).sum(0)
        hiss = self._coloured(torch.randn(1, _TRACK, device=self._device), 12)[0]
        parts = [
            babble,
            hiss,
            self._notes(rng, (1500, 6000), 0.04),
            self._notes(rng, (70, 900), 0.4),
        ]
        levels = [-30 * (rng.random() < 0.15), rng.uniform(-25, 0), *rng.uniform(-50, 0, 2)]
        track = sum(
            part / part.std() * 10 ** (db / 20) for part, db in zip(parts, levels, strict=True)
        )
        track = self._coloured(track[None], 4)[0]
        return track / _peak(track.view(10, -1)).median().sqrt()

    def _notes(self, rng: np.random.Generator, pitches: tuple[int, int], decay: float) -> Tensor:
        """Struck sounds: high and short for crockery, low and long for music."""
        count = int(rng.integers(15, 90))
        time = torch.arange(_TRACK, device=self._device) / SAMPLE_RATE - self._uniform(count, 0, 20)
        phase = 2 * np.pi * self._uniform(count, *pitches) * time
        tone = phase.sin() + 0.5 * (2 * phase).sin() + 0.3 * (3 * phase).sin()
        tone += 3 * torch.randn_like(tone) * (-time.abs() / 0.008).exp()
        return (tone * (time > 0) * (-time.abs() / decay).exp() * self._uniform(count, 0.1, 1)).sum(
            0
        )

    def _coloured(self, audio: Tensor, spread: float) -> Tensor:
        """Through some microphone: uneven by `spread` dB, and now and then narrow."""
        count, spectrum = len(audio), torch.fft.rfft(audio)
        share = torch.linspace(0, 1, spectrum.shape[1], device=self._device)
        waves = torch.arange(1, 6, device=self._device)[:, None] * np.pi * share.sqrt()
        weights = torch.randn(count, 5, device=self._device) * self._uniform(count, 0, spread)
        gain = 10 ** (
            weights @ (waves.cos() / torch.arange(1, 6, device=self._device)[:, None].sqrt()) / 20
        )
        gain /= 1 + (self._uniform(count, 0, 0.17) ** 2 / (share + 1e-4)) ** 2
        gain /= 1 + (share / self._uniform(count, 0.45, 4)) ** 24
        return torch.fft.irfft(spectrum * gain)

    def _uniform(self, count: int, low: float, high: float) -> Tensor:
        return torch.rand(count, 1, device=self._device) * (high - low) + low

    def _tensor(self, rows: object) -> Tensor:
        return torch.tensor(np.array(rows), dtype=torch.float32, device=self._device)


def _room(rng: np.random.Generator, direct_decibels: float) -> np.ndarray:
    """An impulse response of unit energy: the direct sound, early echoes and a tail."""
    time = np.arange(_ECHO) / SAMPLE_RATE
    density = (time / rng.uniform(0.02, 0.12)) ** 2 + rng.uniform(0.005, 0.05)
    tail = rng.standard_normal(_ECHO) * ((rng.random(_ECHO) < density) & (time > 0.001))
    tail /= np.minimum(density, 1) ** rng.uniform(0, 0.5)
    low = signal.lfilter([0.5], [1, -0.5], tail)
    fading = 10 ** (-3 * time / rng.uniform(0.15, 0.85))
    response = low * fading + (tail - low) * fading ** rng.uniform(1, 1.8)
    response *= 10 ** (-direct_decibels / 20) / np.linalg.norm(response)
    response[0] = 1
    return response / np.linalg.norm(response)


def _convolved(audio: Tensor, responses: Tensor) -> Tensor:
    size = 1 << (audio.shape[1] + _ECHO).bit_length()
    # A plan is made for each number of rows, so that number is rounded up.
    spare = (0, 0, 0, -len(audio) % 32 if audio.is_cuda else 0)
    padded = [torch.fft.rfft(torch.nn.functional.pad(x, spare), size) for x in (audio, responses)]
    return torch.fft.irfft(padded[0] * padded[1])[: len(audio), : audio.shape[1]]


def _peak(audio: Tensor) -> Tensor:
    """The mean square of each row's loudest 128 ms."""
    return audio.square().unfold(1, 2048, 1024).mean(2).amax(1)
