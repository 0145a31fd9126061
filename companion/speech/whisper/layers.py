"""Whisper's encoder and decoder, as graphs that take any number of frames and a tree of tokens."""

import numpy as np

from companion.speech.whisper.graph import HEAD_SIZE, Graph, Weights


def encoder(weights: Weights, layers: int, heads: int) -> bytes:
    """From a spectrogram to the keys and values that the decoder attends to."""
    graph = Graph(weights, heads)
    frames = graph.input("spectrogram", [1, 80, "steps"])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        frames = graph.gelu(graph.op("Conv", frames, kernel, bias, pads=[1, 1], strides=[stride]))
    rows = graph.op("Transpose", graph.op("Squeeze", frames, np.zeros(1, np.int64)))
    rows = graph.op("Add", rows, graph.input("positions", ["frames", heads * HEAD_SIZE]))
    for number in range(layers):
        layer = f"encoder.layers.{number}"
        bias_name = graph.input(f"bias{number}", [heads, 1, "all"])
        rows = graph.feed_forward(_self_attention(graph, rows, layer, number, bias_name), layer)
        graph.output(f"features{number}", rows)
    rows = graph.norm(rows, "encoder.layer_norm")
    for number in range(layers):
        name = f"decoder.layers.{number}.encoder_attn"
        graph.output(f"sound_keys{number}", graph.per_head(rows, f"{name}.k_proj"))
        graph.output(f"sound_values{number}", graph.per_head(rows, f"{name}.v_proj"))
    return graph.serialised()


def decoder(weights: Weights, layers: int, heads: int) -> bytes:
    """From embedded tokens, each seeing only its ancestors, to the odds of the next token."""
    graph = Graph(weights, heads)
    rows = graph.input("embedded", ["tokens", heads * HEAD_SIZE])
    mask = graph.input("mask", ["tokens", "all"])
    for number in range(layers):
        layer = f"decoder.layers.{number}"
        rows = _self_attention(graph, rows, layer, number, mask)
        keys = graph.input(f"sound_keys{number}", [heads, "frames", HEAD_SIZE])
        values = graph.input(f"sound_values{number}", [heads, "frames", HEAD_SIZE])
        bias = graph.input(f"sound_bias{number}", [heads, 1, "frames"])
        normal = graph.norm(rows, f"{layer}.encoder_attn_layer_norm")
        queries = graph.per_head(normal, f"{layer}.encoder_attn.q_proj")
        attention = graph.attention(queries, keys, bias)
        graph.output(f"attention{number}", attention)
        rows = graph.attended(rows, attention, values, f"{layer}.encoder_attn")
        rows = graph.feed_forward(rows, layer)
    rows = graph.norm(rows, "decoder.layer_norm")
    graph.output("states", rows)
    logits = graph.times(rows, weights["decoder.embed_tokens.weight"])
    graph.output("next", graph.op("LogSoftmax", logits))
    return graph.serialised()


def _self_attention(graph: Graph, rows: str, layer: str, number: int, bias: str) -> str:
    """Attention to the rows themselves, and to earlier keys and values that come as inputs."""
    normal = graph.norm(rows, f"{layer}.self_attn_layer_norm")
    seen = []
    for part, projection in (("keys", "k_proj"), ("values", "v_proj")):
        new = graph.per_head(normal, f"{layer}.self_attn.{projection}")
        graph.output(f"new_{part}{number}", new)
        earlier = graph.input(f"{part}{number}", ["heads", "earlier", HEAD_SIZE])
        seen.append(graph.op("Concat", earlier, new, axis=1))
    queries = graph.per_head(normal, f"{layer}.self_attn.q_proj")
    attention = graph.attention(queries, seen[0], bias)
    return graph.attended(rows, attention, seen[1], f"{layer}.self_attn")
