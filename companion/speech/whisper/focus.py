"""A small trained correction that makes the encoder attend to the nearest voice in a crowd.

Each of the encoder's matrix products gets a thin detour beside it (a low-rank adapter), which
training/hearing/focus fits to synthetic voices. The detours are added as the model
loads, so a release with new ones needs no new download.
"""

from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

import numpy as np

from companion import folders

WEIGHTS_FILE = folders.shipped("models") / "whisper" / "focus.npz"

_ATTENTION = ("self_attn.k_proj", "self_attn.v_proj", "self_attn.q_proj", "self_attn.out_proj")
CORRECTED = tuple(
    f"encoder.layers.{layer}.{part}" for layer in range(6) for part in (*_ATTENTION, "fc1", "fc2")
)
"""The encoder's products, in the order in which layers.py adds them to the graph."""


def focused(encoder: bytes, weights_file: Path = WEIGHTS_FILE) -> bytes:
    """The converted encoder, with the detours."""
    onnx = _onnx_format()
    model = onnx.ModelProto.FromString(encoder)
    graph = model.graph
    with np.load(weights_file) as weights:
        for name, array in weights.items():
            graph.initializer.add(
                name=name,
                dims=array.shape,
                data_type=onnx.TensorProto.FLOAT,
                raw_data=array.astype("<f4").tobytes(),
            )
    # `Graph.times` divides its rows just before the product, and multiplies back just after.
    nodes = list(graph.node)
    products = [at for at, node in enumerate(nodes) if node.op_type == "DynamicQuantizeMatMul"]
    for name, at in zip(CORRECTED, products, strict=False):
        rows, result = nodes[at - 1].input[0], nodes[at + 1].output[0]
        plain, thin, detour = f"{name}.plain", f"{name}.thin", f"{name}.detour"
        nodes[at + 1].output[0] = plain
        # ONNX Runtime sorts the nodes itself, so these can go at the end.
        graph.node.add(op_type="MatMul", input=[rows, f"{name}.down"], output=[thin])
        graph.node.add(op_type="MatMul", input=[thin, f"{name}.up"], output=[detour])
        graph.node.add(op_type="Add", input=[plain, detour], output=[result])
    serialised: bytes = model.SerializeToString()
    return serialised


def _onnx_format() -> ModuleType:
    """The file format alone. Importing the whole `onnx` package would slow every start."""
    package = find_spec("onnx")
    spec = package and PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    if not (spec and spec.loader):
        return import_module("onnx")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
