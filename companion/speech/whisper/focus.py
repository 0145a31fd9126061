"""A small trained correction that makes the encoder attend to the nearest voice in a crowd.

Each of the encoder's matrix products gets a thin detour beside it (a low-rank adapter), which
`python -m benchmarks.focus.train` fits to synthetic voices. The detours are added as the model
loads, so a release with new ones needs no new download.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

WEIGHTS_FILE = Path(__file__).with_name("focus.npz")

_ATTENTION = ("self_attn.k_proj", "self_attn.v_proj", "self_attn.q_proj", "self_attn.out_proj")
CORRECTED = tuple(
    f"encoder.layers.{layer}.{part}" for layer in range(6) for part in (*_ATTENTION, "fc1", "fc2")
)
"""The encoder's products, in the order in which layers.py adds them to the graph."""


def focused(encoder: bytes, weights_file: Path = WEIGHTS_FILE) -> bytes:
    """The converted encoder, with the detours."""
    model = onnx.load_model_from_string(encoder)
    graph = model.graph
    with np.load(weights_file) as weights:
        for name, array in weights.items():
            graph.initializer.append(numpy_helper.from_array(array.astype(np.float32), name))
    # `Graph.times` divides its rows just before the product, and multiplies back just after.
    nodes = list(graph.node)
    products = [at for at, node in enumerate(nodes) if node.op_type == "DynamicQuantizeMatMul"]
    for name, at in zip(CORRECTED, products, strict=False):
        rows, result = nodes[at - 1].input[0], nodes[at + 1].output[0]
        nodes[at + 1].output[0] = f"{name}.plain"
        # ONNX Runtime sorts the nodes itself, so these can go at the end.
        graph.node.extend(
            [
                helper.make_node("MatMul", [rows, f"{name}.down"], [f"{name}.thin"]),
                helper.make_node("MatMul", [f"{name}.thin", f"{name}.up"], [f"{name}.detour"]),
                helper.make_node("Add", [f"{name}.plain", f"{name}.detour"], [result]),
            ]
        )
    serialised: bytes = model.SerializeToString()
    return serialised
