"""Fit the weights, write them, and print what each cue is worth."""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import typer

from companion.calibration import WEIGHTS_FILE
from training.calibration import samples
from training.calibration.fit import UNCALIBRATED, Example, Model, example_of


def report(examples: Sequence[Example], model: Model, weights: dict[str, float]) -> None:
    loss = model.loss(weights)
    print(f"Log loss {loss:.3f}, and {model.loss(UNCALIBRATED):.3f} uncalibrated")
    for name, weight in weights.items():
        gain = model.loss(model.fit(without=[name])) - loss
        print(f"{name:20}{weight:6.2f}, saves {gain:.4f}")
    kinds, chances = np.array([each.kind for each in examples]), model.chances(weights)
    for kind in dict.fromkeys(kinds.tolist()):
        own = chances[kinds == kind]
        print(f"{kind:26}{len(own):5} samples, the truth is likeliest in {np.mean(own > 0.5):.0%}")


def main(voices: Path) -> None:
    heard = chain(
        samples.table_talk(),
        samples.lone_lines(),
        samples.human_words(voices),
        samples.conversation(voices),
    )
    examples = list(map(example_of, heard))
    model = Model(examples)
    weights = model.fit()
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
    report(examples, model, weights)


if __name__ == "__main__":
    typer.run(main)
