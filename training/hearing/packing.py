"""Published weights as eight-bit files, which is how the engine will run Whisper's anyway."""

import re
from pathlib import Path

import numpy as np

Weights = dict[str, np.ndarray]

_SMALL = 100_000
_TORCH_GATES = (0, 2, 3, 1)  # ONNX orders an LSTM's gates input, output, forget, cell.


def save(path: Path, weights: Weights) -> None:
    packed = {}
    for name, array in weights.items():
        if array.size < _SMALL or "positions" in name or name.startswith("encoder.conv"):
            packed[name] = array.astype(np.float32 if array.size < _SMALL else np.float16)
            continue
        scale = np.abs(array).max(axis=tuple(range(1, array.ndim)), keepdims=True) / 127 + 1e-12
        packed[name], packed[f"{name}:scale"] = np.round(array / scale).astype(np.int8), scale
    np.savez_compressed(path, **packed)


def load(path: Path) -> Weights:
    with np.load(path) as packed:
        return {
            name: packed[name].astype(np.float32) * packed.get(f"{name}:scale", np.float32(1))
            for name in packed
            if not name.endswith(":scale")
        }


def kokoro_weights(onnx_file: str) -> Weights:
    """The weights of Kokoro's ONNX export, under the names that its PyTorch modules use."""
    import onnx

    graph = onnx.load(onnx_file).graph
    arrays = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    weights = {
        name.split(".", 1)[1]: array
        for name, array in arrays.items()
        if name.startswith(("encoder.", "decoder."))
    }
    for node in graph.node:
        if len(node.input) < 2 or node.input[1] not in arrays:
            continue
        module, matrix = _module(node.name), arrays[node.input[1]]
        if node.op_type in ("Conv", "ConvTranspose", "MatMul"):
            weights[f"{module}.weight"] = matrix.T if node.op_type == "MatMul" else matrix
        elif node.op_type == "LSTM":
            for side, suffix in enumerate(("l0", "l0_reverse")):
                biases = np.split(arrays[node.input[3]][side], 2)
                parts = (matrix[side], arrays[node.input[2]][side], *biases)
                names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
                for name, part in zip(names, parts, strict=True):
                    gates = np.split(part, 4)
                    ordered = np.concatenate([gates[gate] for gate in _TORCH_GATES])
                    weights[f"{module}.{name}_{suffix}"] = ordered
    return weights


def _module(node_name: str) -> str:
    """From "/encoder/text_encoder/cnn.0/cnn.0.0/Conv" to "text_encoder.cnn.0.0"."""
    parts = node_name.split("/")[2:-1]
    following = [*parts[1:], ""]
    kept = [a for a, b in zip(parts, following, strict=False) if not b.startswith(f"{a}.")]
    module = re.sub(r"_\d+(?=\.|$)", "", ".".join(kept))
    return f"predictor.{module}" if module.startswith(("shared", "F0", "N")) else module
