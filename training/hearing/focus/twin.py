"""The network of companion/speech/whisper/layers.py again, in PyTorch, so that it can learn."""

from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from torch import Tensor
from torch.nn import functional

from companion.speech.whisper.focus import CORRECTED
from companion.speech.whisper.graph import HEAD_SIZE
from training.hearing.focus.lessons import MODEL

_LAYERS = 6
_RANK = 16

# Twice as fast as float32 where the processor has it, and no coarser than the engine's eight bits.
_NUMBER = torch.bfloat16

Correction = dict[str, Tensor]


def blank_correction() -> Correction:
    """Two thin matrices for each corrected product. The second is zero, so nothing changes yet."""
    weights, correction = _published(), {}
    for name in CORRECTED:
        outputs, inputs = weights[f"{name}.weight"].shape
        correction[f"{name}.down"] = torch.randn(inputs, _RANK) / inputs**0.5
        correction[f"{name}.up"] = torch.zeros(_RANK, outputs)
    return correction


def _published() -> dict[str, np.ndarray]:
    weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
    return {name.removeprefix("model."): array for name, array in weights.items()}


class Twin:
    """Activations are [utterances, rows, width]."""

    def __init__(self, converted: Path) -> None:
        arrays = _published() | dict(np.load(converted / "constants.npz"))
        self._weights = {name: torch.tensor(array).to(_NUMBER) for name, array in arrays.items()}

    def encode(self, spectrograms: Tensor, correction: Correction) -> list[Tensor]:
        """What each layer makes of the sound, and last what the decoder is given."""
        frames = spectrograms.to(_NUMBER)
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            frames = functional.gelu(functional.conv1d(frames, *self._pair(name), stride, 1))
        rows = frames.mT.contiguous() + self._weights["sound_positions"][: frames.shape[2]]
        features = []
        for number in range(_LAYERS):
            layer = f"encoder.layers.{number}"
            normal = self._norm(rows, f"{layer}.self_attn_layer_norm")
            silence = self._silence("encoder", number)
            rows = rows + self._attend(normal, normal, f"{layer}.self_attn", silence, correction)
            rows = self._feed_forward(rows, layer, correction)
            features.append(rows)
        return [*features, self._norm(rows, "encoder.layer_norm")]

    def decode(self, sound: Tensor, tokens: Tensor, wanted: Tensor) -> Tensor:
        """The log-probabilities of the token after each wanted one."""
        embeddings = self._weights["decoder.embed_tokens.weight"]
        rows = embeddings[tokens] + self._weights["token_positions"][: tokens.shape[1]]
        for number in range(_LAYERS):
            layer = f"decoder.layers.{number}"
            normal = self._norm(rows, f"{layer}.self_attn_layer_norm")
            rows = rows + self._attend(normal, normal, f"{layer}.self_attn", None, {})
            normal = self._norm(rows, f"{layer}.encoder_attn_layer_norm")
            silence = self._silence("sound", number)
            rows = rows + self._attend(normal, sound, f"{layer}.encoder_attn", silence, {})
            rows = self._feed_forward(rows, layer, {})
        states = self._norm(rows[wanted], "decoder.layer_norm")
        return functional.linear(states, embeddings).float().log_softmax(dim=1)

    def _pair(self, name: str) -> tuple[Tensor, Tensor | None]:
        return self._weights[f"{name}.weight"], self._weights.get(f"{name}.bias")

    def _silence(self, name: str, layer: int) -> list[Tensor]:
        return [self._weights[f"{name}_{part}"][layer] for part in ("keys", "values", "bias")]

    def _norm(self, rows: Tensor, name: str) -> Tensor:
        return functional.layer_norm(rows, rows.shape[-1:], *self._pair(name))

    def _linear(self, rows: Tensor, name: str, correction: Correction) -> Tensor:
        product = functional.linear(rows, *self._pair(name))
        if f"{name}.down" not in correction:
            return product
        down, up = (correction[f"{name}.{half}"].to(_NUMBER) for half in ("down", "up"))
        return product + rows @ down @ up

    def _feed_forward(self, rows: Tensor, layer: str, correction: Correction) -> Tensor:
        normal = self._norm(rows, f"{layer}.final_layer_norm")
        wide = functional.gelu(self._linear(normal, f"{layer}.fc1", correction))
        return rows + self._linear(wide, f"{layer}.fc2", correction)

    def _attend(
        self,
        rows: Tensor,
        seen: Tensor,
        name: str,
        silence: list[Tensor] | None,
        correction: Correction,
    ) -> Tensor:
        """Sound is seen whole, with the summary of silence. Text sees only what came before."""

        def per_head(source: Tensor, projection: str) -> Tensor:
            projected = self._linear(source, f"{name}.{projection}", correction)
            return projected.unflatten(2, (-1, HEAD_SIZE)).transpose(1, 2)

        keys, values = per_head(seen, "k_proj"), per_head(seen, "v_proj")
        length = keys.shape[2]
        if silence:
            silent_keys, silent_values, counts = (
                part.expand(len(rows), -1, -1, -1) for part in silence
            )
            keys, values = torch.cat([keys, silent_keys], 2), torch.cat([values, silent_values], 2)
            bias = functional.pad(counts, (length, 0))
        else:
            bias = torch.full((length, length), -torch.inf, dtype=_NUMBER).triu(1)
        # Written out, because PyTorch's fused attention is slower on a processor.
        scores = per_head(rows, "q_proj") * HEAD_SIZE**-0.5 @ keys.mT + bias
        mixed = (scores.softmax(dim=3) @ values).transpose(1, 2).flatten(2)
        return self._linear(mixed, f"{name}.out_proj", correction)
