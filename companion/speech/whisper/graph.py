"""A small builder of ONNX graphs from Whisper's weights."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

HEAD_SIZE = 64

Weights = Mapping[str, NDArray[np.float32]]
Memory = tuple[str, str] | tuple[NDArray[np.float32], NDArray[np.float32]]
"""Keys and values."""


class Graph:
    """Values are named by strings. Activations are [rows, width], or [heads, rows, 64]."""

    def __init__(self, weights: Weights, heads: int) -> None:
        self.weights = weights
        self._heads = heads
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add one operator. Arrays among its inputs become constants."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def serialised(self) -> bytes:
        graph = helper.make_graph(
            self._nodes, "whisper", self._inputs, self._outputs, self._constants
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        serialised: bytes = model.SerializeToString()
        return serialised

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def gelu(self, rows: str) -> str:
        return self.op("Gelu", rows, domain="com.microsoft")

    def norm(self, rows: str, name: str) -> str:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("LayerNormalization", rows, scale, shift)

    def linear(self, rows: str, name: str) -> str:
        product = self.times(rows, self.weights[f"{name}.weight"])
        bias = self.weights.get(f"{name}.bias")
        return product if bias is None else self.op("Add", product, bias)

    def times(self, rows: str, matrix: NDArray[np.float32]) -> str:
        """Rows times an [outputs, inputs] matrix, in eight-bit arithmetic."""
        # Signed weights are a third faster, but overflow on AVX2 unless they keep to seven bits.
        scales = np.abs(matrix).max(axis=1) / 63 + 1e-12
        levels = np.round(matrix.T / scales).astype(np.int8)
        # The operator picks one scale for all rows, so one huge row would coarsen the rest.
        largest = self.op("ReduceMax", self.op("Abs", rows), axes=[-1])
        product = self.op(
            "DynamicQuantizeMatMul",
            self.op("Div", rows, largest),
            levels,
            scales.astype(np.float32),
            domain="com.microsoft",
        )
        return self.op("Mul", product, largest)

    def heads(self, rows: str, name: str, parts: str) -> list[str]:
        """The queries, keys or values ("qkv") of the rows, split among the attention heads."""
        names = [f"{name}.{part}_proj" for part in parts]
        matrix = np.concatenate([self.weights[f"{each}.weight"] for each in names])
        no_bias = np.zeros(matrix.shape[1], np.float32)
        bias = np.concatenate([self.weights.get(f"{each}.bias", no_bias) for each in names])
        shape = np.array([-1, len(parts) * self._heads, HEAD_SIZE], np.int64)
        split = self.op("Reshape", self.op("Add", self.times(rows, matrix), bias), shape)
        stacked = self.op("Transpose", split, perm=[1, 0, 2])
        firsts = np.arange(len(parts) + 1)[:, None] * self._heads
        return [self.op("Slice", stacked, *bounds) for bounds in pairwise(firsts)]

    def attend(
        self, rows: str, name: str, queries: str, first: Memory, second: Memory, bias: str
    ) -> str:
        """The rows, plus what their queries find in two sets of keys and values.

        The two are never joined, since copying them would take longer than using them.
        """
        scale = {"transB": 1, "alpha": HEAD_SIZE**-0.5, "domain": "com.microsoft"}
        scores = [self.op("FusedMatMul", queries, keys, **scale) for keys, _ in (first, second)]
        shares = self.op("Softmax", self.op("Add", self.op("Concat", *scores, axis=2), bias))
        middle, last_axis = self.op("Shape", scores[0], start=2), np.array([2])
        before = self.op("Slice", shares, np.array([0]), middle, last_axis)
        after = self.op("Slice", shares, middle, np.array([1 << 30]), last_axis)
        found = self.op(
            "Add", self.op("MatMul", before, first[1]), self.op("MatMul", after, second[1])
        )
        mixed = self.op("Transpose", found, perm=[1, 0, 2])
        joined = self.op("Reshape", mixed, np.array([-1, self._heads * HEAD_SIZE], np.int64))
        return self.op("Add", rows, self.linear(joined, f"{name}.out_proj"))

    def feed_forward(self, rows: str, layer: str) -> str:
        wide = self.linear(self.norm(rows, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.op("Add", rows, self.linear(self.gelu(wide), f"{layer}.fc2"))
