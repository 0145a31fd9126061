import subprocess
import sys

import numpy as np
import pytest

from companion.speech.whisper import layers, network
from companion.speech.whisper.drafts import prompt_node, steps_for
from companion.speech.whisper.focus import CORRECTED, focused
from companion.speech.whisper.lexicon import Speller
from tests.support.sound import babble, demo_line, through_a_room

WIDTH, FRAMES, LAYERS = 64, 5, 6


def toy_weights(rng):
    """A Whisper encoder with one attention head."""
    shapes = {"encoder.conv1": (WIDTH, 80, 3), "encoder.conv2": (WIDTH, WIDTH, 3)}
    shapes |= dict.fromkeys(CORRECTED, (WIDTH, WIDTH))
    shapes["encoder.layer_norm"] = (WIDTH,)
    for layer in range(LAYERS):
        for norm in ("self_attn_layer_norm", "final_layer_norm"):
            shapes[f"encoder.layers.{layer}.{norm}"] = (WIDTH,)
        for part in ("k_proj", "v_proj"):
            shapes[f"decoder.layers.{layer}.encoder_attn.{part}"] = (WIDTH, WIDTH)
    weights = {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = np.ones(shape) if "norm" in name else rng.normal(0, 0.1, shape)
        weights[f"{name}.bias"] = np.zeros(WIDTH)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def last_features(encoder):
    inputs = {"spectrogram": np.random.default_rng(1).normal(size=(1, 80, 2 * FRAMES))}
    inputs["positions"] = np.zeros((FRAMES, WIDTH))
    for layer in range(LAYERS):
        inputs[f"keys{layer}"] = inputs[f"values{layer}"] = np.zeros((1, 0, WIDTH))
        inputs[f"bias{layer}"] = np.zeros((1, 1, FRAMES))
    inputs = {name: array.astype(np.float32) for name, array in inputs.items()}
    return network.run(network.open_session(encoder), inputs)[f"features{LAYERS - 1}"]


def test_each_detour_acts_as_a_change_to_the_matrix_that_it_is_named_after(tmp_path):
    rng = np.random.default_rng(0)
    weights, detours = toy_weights(rng), {}
    changed = dict(weights)
    for name in CORRECTED:
        down, up = rng.normal(0, 0.2, (WIDTH, 2)), rng.normal(0, 0.2, (2, WIDTH))
        detours |= {f"{name}.down": down, f"{name}.up": up}
        changed[f"{name}.weight"] = weights[f"{name}.weight"] + (down @ up).T.astype(np.float32)
    np.savez(tmp_path / "detours.npz", **detours)
    plain = layers.encoder(weights, LAYERS, 1)

    wanted = last_features(layers.encoder(changed, LAYERS, 1))
    rounding = np.abs(last_features(focused(plain, tmp_path / "detours.npz")) - wanted).mean()
    assert rounding < 0.1 * np.abs(last_features(plain) - wanted).mean()


@pytest.mark.parametrize("line", ["Antlers.", "Crybaby.", "Lager."])
def test_a_word_in_loud_babble_is_likelier_than_to_plain_whisper(line, whisper_folder, monkeypatch):
    speller = Speller(whisper_folder / "tokenizer.json")
    said = np.pad(demo_line(line), 4000)
    audio = through_a_room(said)[: len(said)] + 2 * babble(3)[: len(said)]

    def score(model):
        tokens, known = speller.tokens(f" {line[:-1]}"), {}
        steps = steps_for(prompt_node(speller.prompt), tokens, tokens[:1])
        model.decode(model.encode(audio), [steps[-1].before], known)
        return sum(step.score(known) for step in steps)

    shipped = score(network.Network(whisper_folder))
    monkeypatch.setattr(network, "focused", lambda encoder: encoder)
    assert shipped > score(network.Network(whisper_folder))


def test_loading_the_model_does_not_import_the_slow_onnx_package(whisper_folder):
    program = (
        "import sys; from companion.speech.engines import load_engine; load_engine('whisper')\n"
        "sys.exit('onnx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
