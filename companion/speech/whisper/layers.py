"""Whisper's encoder and decoder, as graphs that take any number of frames and a tree of tokens.

Whisper expects 30 s, and loops on less, because its attention rests on the silent padding. Only
the speech is encoded here, and a few trained keys and values in each head stand in for the rest.
"""

import numpy as np
from numpy.typing import NDArray

from companion.speech.whisper.graph import HEAD_SIZE, Graph, Weights


def encoder(weights: Weights, layers: int, heads: int) -> bytes:
    """From a spectrogram to the keys and values that the decoder attends to."""
    graph = Graph(weights, heads)
    frames = graph.input("spectrogram", [1, 80, "steps"])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        frames = graph.gelu(graph.op("Conv", frames, kernel, bias, pads=[1, 1], strides=[stride]))
    rows = graph.op("Transpose", graph.op("Squeeze", frames, np.zeros(1, np.int64)))
    positions = weights["encoder.embed_positions.weight"]
    count = graph.op("Shape", rows, end=1)
    rows = graph.op("Add", rows, graph.op("Slice", positions, np.zeros(1, np.int64), count))
    for number in range(layers):
        layer = f"encoder.layers.{number}"
        name = f"{layer}.self_attn"
        queries, keys, values = graph.heads(graph.norm(rows, f"{name}_layer_norm"), name, "qkv")
        rows = _attend_with_padding(graph, rows, name, queries, keys, values)
        rows = graph.feed_forward(rows, layer)
    rows = graph.norm(rows, "encoder.layer_norm")
    for number in range(layers):
        keys, values = graph.heads(rows, f"decoder.layers.{number}.encoder_attn", "kv")
        graph.output(f"sound_keys{number}", keys)
        graph.output(f"sound_values{number}", values)
    return graph.serialised()


def decoder(weights: Weights, layers: int, heads: int, outputs: NDArray[np.float32]) -> bytes:
    """From embedded tokens, each seeing only its ancestors, to a score for each of `outputs`."""
    graph = Graph(weights, heads)
    rows = graph.input("embedded", ["tokens", heads * HEAD_SIZE])
    mask = graph.input("mask", ["tokens", "all"])
    for number in range(layers):
        layer = f"decoder.layers.{number}"
        name = f"{layer}.self_attn"
        queries, keys, values = graph.heads(graph.norm(rows, f"{name}_layer_norm"), name, "qkv")
        graph.output(f"new_keys{number}", keys)
        graph.output(f"new_values{number}", values)
        earlier = _keys_and_values(graph, f"{{}}{number}", heads, "earlier")
        rows = graph.attend(rows, name, queries, earlier, (keys, values), mask)
        name = f"{layer}.encoder_attn"
        (queries,) = graph.heads(graph.norm(rows, f"{name}_layer_norm"), name, "q")
        sound = _keys_and_values(graph, f"sound_{{}}{number}", heads, "frames")
        rows = graph.feed_forward(_attend_with_padding(graph, rows, name, queries, *sound), layer)
    rows = graph.norm(rows, "decoder.layer_norm")
    graph.output("states", rows)
    graph.output("scores", graph.times(rows, outputs))
    return graph.serialised()


def _keys_and_values(graph: Graph, name: str, heads: int, length: str) -> tuple[str, str]:
    shape: list[int | str] = [heads, length, HEAD_SIZE]
    return graph.input(name.format("keys"), shape), graph.input(name.format("values"), shape)


def _attend_with_padding(
    graph: Graph, rows: str, name: str, queries: str, keys: str, values: str
) -> str:
    padding = graph.weights[f"{name}.padding_keys"], graph.weights[f"{name}.padding_values"]
    frames = graph.op("Shape", keys, start=1, end=2)
    pads = graph.op("Concat", np.zeros(5, np.int64), frames, axis=0)
    bias = graph.op("Pad", graph.weights[f"{name}.padding_bias"], pads)
    return graph.attend(rows, name, queries, padding, (keys, values), bias)
