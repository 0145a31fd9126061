"""Running the converted model: encode one utterance, then grow a tree of tokens over it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from companion.speech.engine import Audio
from companion.speech.whisper.focus import focused
from companion.speech.whisper.spectrogram import HOP, spectrogram

Floats = NDArray[np.float32]

_THREADS = 2
_HIDDEN = np.float32(-1e9)


def open_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _THREADS
    # Threads that spin while they wait would take the cores from the microphone and the voice.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Shapes differ from call to call, so remembered allocations would only pile up.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    source = model if isinstance(model, bytes) else str(model)
    return onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])


def run(session: onnxruntime.InferenceSession, inputs: dict[str, Floats]) -> dict[str, Floats]:
    names = [output.name for output in session.get_outputs()]
    return dict(zip(names, session.run(names, inputs), strict=True))


@dataclass(frozen=True)
class Sound:
    """An encoded utterance."""

    memory: dict[str, Floats]
    """What the decoder attends to, by the names of its inputs."""

    features: Floats
    """What each layer of the encoder made of it, as [layers, frames, width]."""


@dataclass(frozen=True, eq=False)
class Node:
    """One token in a tree of texts that share their beginnings."""

    token: int
    parent: "Node | None" = None
    _children: "dict[int, Node]" = field(default_factory=dict, repr=False)

    def child(self, token: int) -> "Node":
        if token not in self._children:
            self._children[token] = Node(token, self)
        return self._children[token]

    @cached_property
    def tokens(self) -> tuple[int, ...]:
        return (*self.parent.tokens, self.token) if self.parent else (self.token,)

    def path(self) -> "list[Node]":
        return [*self.parent.path(), self] if self.parent else [self]


@dataclass(frozen=True)
class Decoded:
    """What the decoder made of a node."""

    next: Floats
    """The log-probability of each token coming next."""

    state: Floats
    attention: Floats
    """Where in the sound it looked, as [layers, heads, frames]."""

    keys_and_values: Floats


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = open_session(focused((folder / "encoder.onnx").read_bytes()))
        self._decoder = open_session(folder / "decoder.onnx")
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        with np.load(folder / "constants.npz") as constants:
            self._constants: dict[str, Floats] = dict(constants)
        self._layers, self._heads = self._constants["encoder_bias"].shape[:2]

    def encode(self, audio: Audio, hop: int = HOP) -> Sound:
        """Encode just the utterance. A summary stands in for the silence that would fill 30 s."""
        levels = spectrogram(audio, hop)
        frames = levels.shape[1] // 2
        silence = self._constants
        no_bias = np.zeros((self._heads, 1, frames), np.float32)
        inputs = {
            "spectrogram": levels[None],
            "positions": silence["sound_positions"][:frames],
        }
        for layer in range(self._layers):
            inputs[f"keys{layer}"] = silence["encoder_keys"][layer]
            inputs[f"values{layer}"] = silence["encoder_values"][layer]
            inputs[f"bias{layer}"] = np.concatenate([silence["encoder_bias"][layer], no_bias], 2)
        encoded = run(self._encoder, inputs)
        memory = {}
        for layer in range(self._layers):
            for part in ("keys", "values"):
                name = f"sound_{part}{layer}"
                memory[name] = np.concatenate([encoded[name], silence[f"sound_{part}"][layer]], 1)
            memory[f"sound_bias{layer}"] = np.concatenate(
                [no_bias, silence["sound_bias"][layer]], 2
            )
        features = np.stack([encoded[f"features{layer}"] for layer in range(self._layers)])
        return Sound(memory, features)

    def decode(self, sound: Sound, nodes: Sequence[Node], known: dict[Node, Decoded]) -> None:
        """Add the nodes and their missing ancestors to `known`, in one pass."""
        paths = {node: node.path() for leaf in nodes for node in leaf.path() if node not in known}
        if not paths:
            return
        earlier = list({node: 0 for path in paths.values() for node in path if node in known})
        columns = {node: column for column, node in enumerate([*earlier, *paths])}
        mask = np.full((len(paths), len(columns)), _HIDDEN)
        for row, path in enumerate(paths.values()):
            mask[row, [columns[node] for node in path]] = 0
        depths = [len(path) - 1 for path in paths.values()]
        embedded = self._embeddings[[node.token for node in paths]].astype(np.float32)
        embedded += self._constants["token_positions"][depths]
        inputs = {"embedded": embedded, "mask": mask, **sound.memory}
        past = np.empty((2, self._layers, self._heads, len(earlier), 64), np.float32)
        for column, node in enumerate(earlier):
            past[:, :, :, column] = known[node].keys_and_values
        layers = range(self._layers)
        for layer in layers:
            inputs[f"keys{layer}"], inputs[f"values{layer}"] = past[:, layer]
        outputs = run(self._decoder, inputs)
        attention = np.stack([outputs[f"attention{layer}"] for layer in layers])
        new = np.array(
            [[outputs[f"new_{part}{layer}"] for layer in layers] for part in ("keys", "values")]
        )
        frames = sound.features.shape[1]
        for row, node in enumerate(paths):
            known[node] = Decoded(
                outputs["next"][row],
                outputs["states"][row],
                attention[:, :, row, :frames],
                new[:, :, :, row],
            )
