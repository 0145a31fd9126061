"""Kokoro on a GPU, many lines at a time, with the time at which each word ends."""

import importlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec, module_from_spec
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AlbertConfig

from training.hearing import packing

RATE = 24_000
_FRAME = 600
_BATCH_FRAMES = 8000
_BUCKET = 8  # Each new shape costs a search for kernels, so lengths are rounded to this.
_SOUND_LEADS = 0.06  # Seconds by which Kokoro's sound runs ahead of its durations.
_PAUSES = (3, 4, 5, 6)  # The symbols , . ! ?


class Kokoro(nn.Module):
    def __init__(self, folder: Path, device: str) -> None:
        super().__init__()
        # The package's own __init__ would import a text front end that is not needed.
        sys.modules["kokoro"] = module_from_spec(find_spec("kokoro"))
        modules = importlib.import_module("kokoro.modules")
        vocoder = importlib.import_module("kokoro.istftnet")
        sizes = {"hidden_size": 768, "num_attention_heads": 12, "intermediate_size": 2048}
        self.bert = modules.CustomAlbert(AlbertConfig(vocab_size=178, **sizes), False)
        self.bert_encoder = nn.Linear(768, 512)
        self.predictor = modules.ProsodyPredictor(128, 512, 3)
        self.text_encoder = modules.TextEncoder(512, 5, 3, 178)
        self.decoder = vocoder.Decoder(
            512, 128, 80, [3, 7, 11], [10, 6], 512, [[1, 3, 5]] * 3, [20, 12], 20, 5
        )
        for module in self.modules():
            if hasattr(module, "weight_g"):
                nn.utils.remove_weight_norm(module)
        weights = packing.load(folder / "kokoro.npz")
        found = self.load_state_dict({k: torch.tensor(v) for k, v in weights.items()}, strict=False)
        if missing := [name for name in found.missing_keys if ".norm." not in name]:
            raise ValueError(f"Kokoro's export lacks {missing}")
        self.to(device).eval()
        self._device = device
        self._styles = dict(np.load(folder / "styles.npz"))
        for module in self.modules():
            if device == "cuda" and isinstance(module, vocoder.AdaINResBlock1):
                module.half().register_forward_pre_hook(lambda _, xs: tuple(x.half() for x in xs))
                module.register_forward_hook(lambda _, __, result: result.float())

    @torch.inference_mode()
    def speak(self, lines: list[dict]) -> None:
        """Give each line its `audio` at `RATE`, and its `word_ends` in seconds."""
        by_symbols, by_frames = defaultdict(list), defaultdict(list)
        for line in lines:
            by_symbols[len(line["sounds"])].append(line)
        for group in by_symbols.values():
            for line, *plan in self._plans(group):
                by_frames[-(-plan[-1].sum() // _BUCKET) * _BUCKET].append((line, *plan))
        for frames, plans in by_frames.items():
            size = max(1, _BATCH_FRAMES // frames) if self._device == "cuda" else 1
            for start in range(0, len(plans), size):
                batch = plans[start : start + size]
                sounds = self._sounds(batch + batch[-1:] * (size - len(batch)), frames)
                for (line, *_, durations), audio in zip(batch, sounds, strict=False):
                    _finish(line, audio, durations)

    def _plans(self, lines: list[dict]) -> Iterator[tuple[dict, Tensor, Tensor, np.ndarray]]:
        """Each line's style, its symbols' features, and how many frames each symbol lasts."""
        symbols = np.array([[0, *line["sounds"], 0] for line in lines])
        row = min(symbols.shape[1] // 4, 63)
        blends = [sum(s * self._styles[n][row] for n, s in line["blend"]) for line in lines]
        styles = torch.tensor(np.array(blends, np.float32), device=self._device)
        ids = torch.tensor(symbols, device=self._device)
        lengths = torch.full((len(lines),), ids.shape[1])
        hidden = torch.zeros_like(ids, dtype=torch.bool)
        context = self.bert_encoder(self.bert(ids)).transpose(1, 2)
        prosody = self.predictor.text_encoder(context, styles[:, 128:], lengths, hidden)
        durations = self.predictor.duration_proj(self.predictor.lstm(prosody)[0]).sigmoid().sum(-1)
        natural = durations.cpu().numpy()
        durations = natural / np.array([[line["speed"]] for line in lines])
        rng = np.random.default_rng(symbols.size)
        # People drawl, rush and hesitate more than Kokoro does.
        durations *= rng.lognormal(0, rng.uniform(0, 0.25, (len(lines), 1)), symbols.shape)
        # Hurried, it swallows the first word.
        durations[:, :4] = np.maximum(durations, natural)[:, :4]
        hesitates = np.isin(symbols, _PAUSES) & (rng.random(symbols.shape) < 0.15)
        durations[:, :-2] += (hesitates * rng.uniform(2, 14, symbols.shape))[:, :-2]
        text = self.text_encoder(ids, lengths, hidden).transpose(1, 2)
        features = torch.cat([prosody, text], 2)
        return zip(lines, styles, features, durations.round().clip(1).astype(int), strict=True)

    def _sounds(self, plans: list[tuple], frames: int) -> np.ndarray:
        lines, styles, features, durations = zip(*plans, strict=True)
        firsts = np.cumsum([0, *map(len, durations)])
        rows = [
            first
            + np.searchsorted(lasts.cumsum(), np.arange(frames), "right").clip(0, len(lasts) - 1)
            for first, lasts in zip(firsts, durations, strict=False)
        ]
        aligned = torch.cat(features)[torch.tensor(np.array(rows))].transpose(1, 2)
        styles = torch.stack(styles)
        pitch, energy = self.predictor.F0Ntrain(aligned[:, :640], styles[:, 128:])
        pitch *= torch.tensor([[line["pitch"]] for line in lines], device=self._device)
        audio = self.decoder(aligned[:, 640:], pitch, energy, styles[:, :128])[:, 0]
        # Nothing above 8 kHz, so that mixing can resample by plain interpolation.
        spectrum = torch.fft.rfft(audio.nan_to_num())
        spectrum[:, int(spectrum.shape[1] * 7800 / (RATE / 2)) :] = 0
        audio = torch.fft.irfft(spectrum)
        return (audio / audio.abs().amax(1, keepdim=True).clamp(1e-6)).half().cpu().numpy()


def _finish(line: dict, audio: np.ndarray, durations: np.ndarray) -> None:
    # The magnitudes of half floats sort as their bits do, and NumPy is far quicker with those.
    loud = np.flatnonzero(audio.view(np.uint16) & 0x7FFF > np.float16(0.02).view(np.uint16))
    first, last = (max(0, loud[0] - 600), loud[-1] + 600) if len(loud) else (0, 600)
    line["audio"] = audio[first:last].copy()
    ends = (durations.cumsum()[line["ends"]] * _FRAME - first) / RATE - _SOUND_LEADS
    line["word_ends"] = ends.clip(0.05, len(line["audio"]) / RATE).tolist()
