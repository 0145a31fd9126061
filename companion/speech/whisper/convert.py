"""From the published safetensors to the files that the engine loads. It needs no PyTorch."""

import json
import shutil
from pathlib import Path

from companion.errors import CompanionError

CONVERSION_VERSION = 1
"""Raise this whenever the converted files change, so that cached ones are made again."""

CONVERTED_FILES = (
    "encoder.onnx",
    "decoder.onnx",
    "embeddings.npy",
    "constants.npz",
    "tokenizer.json",
)

# The rhyme ear and the weights are fitted to this one model.
_WHISPER_BASE = {"d_model": 512, "encoder_layers": 6, "decoder_layers": 6, "vocab_size": 51865}


def convert(source: Path, target: Path) -> None:
    """Read config.json, model.safetensors and tokenizer.json, and write `CONVERTED_FILES`."""
    # Every start reads the version above, and only the first needs these.
    import numpy as np
    from safetensors.numpy import load_file

    from companion.speech.whisper import layers
    from companion.speech.whisper.silence import summarise_silence

    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    if any(config.get(name) != size for name, size in _WHISPER_BASE.items()):
        raise CompanionError(
            f"The model in {source} is not openai/whisper-base, the only one that Companion can "
            "use. Leave out --model to have it downloaded."
        )
    depth, heads = config["encoder_layers"], config["encoder_attention_heads"]
    weights = {
        name.removeprefix("model."): array.astype(np.float32, copy=False)
        for name, array in load_file(source / "model.safetensors").items()
    }
    target.mkdir(parents=True, exist_ok=True)
    encoder = layers.encoder(weights, depth, heads)
    (target / "encoder.onnx").write_bytes(encoder)
    (target / "decoder.onnx").write_bytes(layers.decoder(weights, depth, heads))
    np.save(target / "embeddings.npy", weights["decoder.embed_tokens.weight"].astype(np.float16))
    positions = weights["encoder.embed_positions.weight"]
    constants = summarise_silence(encoder, positions, depth, heads)
    constants["sound_positions"] = positions
    constants["token_positions"] = weights["decoder.embed_positions.weight"]
    np.savez(target / "constants.npz", allow_pickle=False, **constants)
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
