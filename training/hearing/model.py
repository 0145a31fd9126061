"""Whisper base in PyTorch, run as the engine runs it, with adapters to train."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.speech.whisper.spectrogram import BANDS, SILENCE
from training.hearing.packing import Weights

LAYERS, HEADS, HEAD_SIZE = 6, 8, 64
_RANKS = {"encoder": 32, "decoder": 16}
_PADDING_KEYS = 16
_FIRST_SILENT_FRAME = 150


class Whisper(nn.Module):
    """Its parameters are the adapters, under the names that `convert.py` reads.

    Whisper's attention has learnt to rest on the silence that pads speech to 30 s, and it loops
    without any. So a few trained keys and values in each head stand in for that padding.
    """

    def __init__(self, weights: Weights, device: str) -> None:
        super().__init__()
        self.base = {name: torch.tensor(array, device=device) for name, array in weights.items()}
        self.adapters: dict[str, nn.Parameter] = {}
        self.adapted = False
        self._seen: dict[str, tuple[Tensor, Tensor]] = {}
        trained = self._padding(device)
        for name, weight in self.base.items():
            if ".layers." in name and weight.ndim == 2:
                rank, (outputs, inputs) = _RANKS[name.split(".")[0]], weight.shape
                trained[f"{name}.down"] = torch.randn(rank, inputs) / inputs**0.5
                trained[f"{name}.up"] = torch.zeros(outputs, rank)
            elif weight.ndim == 1:
                trained[f"{name}.shift"] = torch.zeros_like(weight)
        self.adapters = {name: nn.Parameter(value.to(device)) for name, value in trained.items()}
        self._registered = nn.ParameterList(self.adapters.values())

    def encode(self, levels: Tensor, frames: Tensor | None = None) -> Tensor:
        """From spectrograms, of which the first `frames` count."""
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            kernel, bias = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
            levels = functional.gelu(functional.conv1d(levels, kernel, bias, stride, 1))
        rows = (
            levels.transpose(1, 2) + self.base["encoder.embed_positions.weight"][: levels.shape[2]]
        )
        visible = _first(frames, rows.shape[1])
        for number in range(LAYERS):
            layer = f"encoder.layers.{number}"
            rows = self._feed_forward(self._attend(rows, f"{layer}.self_attn", visible), layer)
        return self._norm(rows, "encoder.layer_norm")

    def decode(self, tokens: Tensor, sound: Tensor, frames: Tensor | None, deaf: Tensor) -> Tensor:
        """The state after each token. The `deaf` hear nothing, so the engine can keep them."""
        rows = self.base["decoder.embed_tokens.weight"][tokens]
        if self.training:  # Losing a word now and then keeps the decoder from reciting its lessons.
            rows = rows * (deaf | (torch.rand(tokens.shape, device=rows.device) > 0.04))[..., None]
        rows = rows + self.base["decoder.embed_positions.weight"][: tokens.shape[1]]
        visible = (
            None if frames is None else _first(frames, sound.shape[1]) & ~deaf[:, None, :, None]
        )
        for number in range(LAYERS):
            layer = f"decoder.layers.{number}"
            rows = self._attend(rows, f"{layer}.self_attn", None)
            rows = self._attend(rows, f"{layer}.encoder_attn", visible, sound)
            rows = self._feed_forward(rows, layer)
        return self._norm(rows, "decoder.layer_norm")

    def arrays(self) -> Weights:
        return {name: each.detach().half().cpu().numpy() for name, each in self.adapters.items()}

    def _weight(self, name: str) -> Tensor | None:
        weight = self.base.get(name)
        if weight is None or not self.adapted:
            return weight
        if f"{name}.up" in self.adapters:
            return weight + self.adapters[f"{name}.up"] @ self.adapters[f"{name}.down"]
        return weight + self.adapters[f"{name}.shift"] if weight.ndim == 1 else weight

    def _linear(self, rows: Tensor, name: str) -> Tensor:
        return functional.linear(rows, self._weight(f"{name}.weight"), self._weight(f"{name}.bias"))

    def _norm(self, rows: Tensor, name: str) -> Tensor:
        scale, shift = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return functional.layer_norm(rows, rows.shape[-1:], scale, shift)

    def _feed_forward(self, rows: Tensor, layer: str) -> Tensor:
        wide = self._linear(self._norm(rows, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return rows + self._linear(functional.gelu(wide), f"{layer}.fc2")

    def _attend(
        self, rows: Tensor, name: str, visible: Tensor | None, sound: Tensor | None = None
    ) -> Tensor:
        normal = self._norm(rows, f"{name}_layer_norm")
        source = normal if sound is None else sound
        queries, keys, values = (
            self._linear(each, f"{name}.{part}_proj").unflatten(2, (HEADS, -1)).transpose(1, 2)
            for each, part in ((normal, "q"), (source, "k"), (source, "v"))
        )
        if not self.adapters:
            self._seen[name] = keys[0], values[0]
        bias = None
        if visible is not None:
            keys, values = (
                torch.cat([self._padded(name, part, own), own], 2)
                for part, own in (("keys", keys), ("values", values))
            )
            hidden = torch.where(visible, 0.0, -1e4).expand(-1, HEADS, -1, -1)
            counts = self.adapters[f"{name}.padding_bias"].detach()
            bias = torch.cat([counts.expand(*hidden.shape[:3], -1), hidden], 3).to(keys.dtype)
            bias = bias.expand(-1, -1, queries.shape[2], -1)
        causal = name.startswith("decoder") and sound is None
        mixed = functional.scaled_dot_product_attention(
            queries, keys, values, bias, is_causal=causal
        )
        return rows + self._linear(mixed.transpose(1, 2).flatten(2), f"{name}.out_proj")

    def _padded(self, name: str, part: str, like: Tensor) -> Tensor:
        return self.adapters[f"{name}.padding_{part}"].to(like.dtype).expand(len(like), -1, -1, -1)

    @torch.no_grad()
    def _padding(self, device: str) -> dict[str, Tensor]:
        """To begin with, the means of clusters of what 30 s of silence gives."""
        sound = self.encode(torch.full((1, BANDS, 3000), SILENCE, device=device))
        token = torch.zeros((1, 1), dtype=torch.long, device=device)
        self.decode(token, sound, None, token.bool())
        padding = {}
        for name, (keys, values) in self._seen.items():
            if keys.shape[1] == 1:
                continue
            keys, values = keys[:, _FIRST_SILENT_FRAME:], values[:, _FIRST_SILENT_FRAME:]
            centres = keys[:, np.linspace(0, keys.shape[1] - 1, _PADDING_KEYS).astype(int)]
            for _ in range(8):
                members = functional.one_hot(torch.cdist(keys, centres).argmin(2), _PADDING_KEYS)
                counts = members.sum(1)[..., None] + 1e-6
                shares = members.transpose(1, 2) / counts
                centres = shares @ keys
            padding[f"{name}.padding_keys"] = centres
            padding[f"{name}.padding_values"] = shares @ values
            padding[f"{name}.padding_bias"] = counts.log().transpose(1, 2)
        return padding


def _first(counts: Tensor | None, length: int) -> Tensor | None:
    """Which of so many keys each row may see, as [rows, 1, 1, keys]."""
    if counts is None:
        return None
    return (torch.arange(length, device=counts.device) < counts[:, None])[:, None, None]
