"""A short summary of the silence that pads an utterance to Whisper's 30 seconds.

Whisper's attention has learnt to rest on that padding. Without it the model stutters and loops,
and with it nine tenths of the work is spent on nothing. The padding's keys and values hardly
depend on the speech, so they are worked out once, and each cluster of like keys is kept as one.
"""

import numpy as np

from companion.speech.whisper.network import Floats, open_session, run
from companion.speech.whisper.spectrogram import BANDS, SILENCE

_FIRST_FRAME = 150  # Earlier frames are where the utterance itself will be.
_CLUSTERS = 64
_ROUNDS = 8


def summarise_silence(
    encoder: bytes, positions: Floats, layers: int, heads: int
) -> dict[str, Floats]:
    frames = len(positions)
    inputs = {
        "spectrogram": np.full((1, BANDS, 2 * frames), SILENCE, np.float32),
        "positions": positions,
    }
    for layer in range(layers):
        inputs[f"keys{layer}"] = inputs[f"values{layer}"] = np.zeros((heads, 0, 64), np.float32)
        inputs[f"bias{layer}"] = np.zeros((heads, 1, frames), np.float32)
    encoded = run(open_session(encoder), inputs)
    summary = {}
    for name, output in (("encoder", "new"), ("sound", "sound")):
        clustered = [
            _cluster(keys[_FIRST_FRAME:], values[_FIRST_FRAME:])
            for layer in range(layers)
            for keys, values in zip(
                encoded[f"{output}_keys{layer}"], encoded[f"{output}_values{layer}"], strict=True
            )
        ]
        for index, part in enumerate(("keys", "values", "bias")):
            stacked = np.array([head[index] for head in clustered], np.float32)
            summary[f"{name}_{part}"] = stacked.reshape(layers, heads, *stacked.shape[1:])
    return summary


def _cluster(keys: Floats, values: Floats) -> tuple[Floats, Floats, Floats]:
    """K-means over one head's keys: the mean keys, the mean values, and the log of each count."""
    centres = keys[np.linspace(0, len(keys) - 1, _CLUSTERS).astype(int)]
    for _ in range(_ROUNDS):
        distances = (centres**2).sum(axis=1) - 2 * np.einsum("kd,cd->kc", keys, centres)
        nearest = distances.argmin(axis=1)
        counts = np.bincount(nearest, minlength=_CLUSTERS) + 1e-9
        centres = _sums(keys, nearest) / counts[:, None].astype(np.float32)
    return centres, _sums(values, nearest) / counts[:, None], np.log(counts)[None]


def _sums(rows: Floats, clusters: np.typing.NDArray[np.intp]) -> Floats:
    sums = np.zeros((_CLUSTERS, rows.shape[1]), np.float32)
    np.add.at(sums, clusters, rows)
    return sums
