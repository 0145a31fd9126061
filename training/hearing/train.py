"""Train the adapters on the folder that `prepare` filled: python -m training.hearing.train FOLDER

It needs PyTorch, transformers and the `kokoro` package, and in practice a GPU.
"""

import argparse
import gc
import gzip
import json
import math
import pickle
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from companion.speech.whisper.prompt import END, TIMES
from training.hearing import humans, packing
from training.hearing.mixing import Mixer, tensors
from training.hearing.model import Whisper
from training.hearing.synthesis import Kokoro
from training.hearing.windows import SHARES, Planner

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_SCRIPTS_AT_ONCE = 8000
_WARM_UP_STEPS = 100


class Lessons(IterableDataset):
    def __init__(self, scripts: list[dict], tokenizer: Tokenizer, size: int) -> None:
        self._scripts, self._tokenizer, self._size = scripts, tokenizer, size

    def __iter__(self) -> Iterator[dict[str, Tensor]]:
        planner = Planner(self._scripts, self._tokenizer, get_worker_info().seed)
        return map(tensors, planner.batches(self._size))


class Trainer:
    def __init__(
        self, model: Whisper, scripts: list[dict], tokenizer: Tokenizer, size: int
    ) -> None:
        self._model = model
        self._mixer = Mixer(scripts, DEVICE, tracks=2 * size)
        texts = [f" {line['written']}" for script in scripts for line in script["lines"]]
        texts += [text.title() for text in texts[::10]]
        encoded = tokenizer.encode_batch(texts, add_special_tokens=False)
        letters = [tokenizer.token_to_id(letter) for letter in "abcdefghijklmnopqrstuvwxyz"]
        capitals = tokenizer.encode(" Yes No Right Up Down On Off Go", add_special_tokens=False).ids
        self.tokens = np.unique(
            [END, *TIMES, *letters, *capitals, *(t for e in encoded for t in e.ids)]
        )
        """What it learns to choose among. The engine adds the tokens of the table's own words."""
        self._outputs = model.base["decoder.embed_tokens.weight"][self.tokens]
        self._columns = torch.zeros(TIMES[-1] + 1, dtype=torch.long, device=DEVICE)
        self._columns[self.tokens] = torch.arange(len(self.tokens), device=DEVICE)
        lessons = Lessons([each for each in scripts if not each["held_out"]], tokenizer, size)
        workers = 10 if DEVICE == "cuda" else 1
        gc.freeze()
        self._batches = iter(DataLoader(lessons, None, num_workers=workers, pin_memory=workers > 1))
        planner = Planner([each for each in scripts if each["held_out"]], tokenizer, 0)
        self._exams = {
            kind: [tensors([planner.window(kind) for _ in range(size)]) for _ in range(3)]
            for kind in SHARES
        }

    def train(self, seconds: float, rate: float) -> Iterator[int]:
        """Yields after each quarter of the time."""
        named = self._model.adapters.items()
        matrices = [each for name, each in named if name.endswith((".up", ".down"))]
        others = [each for name, each in named if not name.endswith((".up", ".down"))]
        groups = [
            {"params": matrices, "weight_decay": 0.1},
            {"params": others, "weight_decay": 0.1},
        ]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        step, spent = 0, 0.0
        for quarter in range(1, 5):
            self._model.train()
            began, mean = time.monotonic() - spent, 0.0
            while (spent := time.monotonic() - began) < seconds * quarter / 4:
                step += 1
                slope = (
                    min(step / _WARM_UP_STEPS, 1) * (1 + math.cos(math.pi * spent / seconds)) / 2
                )
                for group, share in zip(optimiser.param_groups, (1, 0.3), strict=True):
                    group["lr"] = rate * share * slope
                losses, _, rows = self._losses(next(self._batches))
                # A short line counts for more than its few tokens: most moves are short.
                ones = torch.ones_like(losses)
                lengths = torch.zeros(1024, device=DEVICE).index_add_(0, rows, ones)
                weights = lengths[rows].rsqrt()
                loss = (losses * weights).sum() / weights.sum()
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
                optimiser.step()
                mean = 0.98 * mean + 0.02 * loss.detach()
            print(f"step {step}, loss {float(mean):.3f}", flush=True)
            yield quarter

    @torch.no_grad()
    def examine(self) -> None:
        """Held-out voices and talk at party noise: loss, tokens right, and first tokens right."""
        self._model.eval()
        for kind, batches in self._exams.items():
            torch.manual_seed(0)
            losses, right, rows = zip(*(self._losses(each, 12) for each in batches), strict=True)
            firsts = torch.cat([each.diff(prepend=each[:1] - 1) != 0 for each in rows])
            losses, right = torch.cat(losses), torch.cat(right).float()
            print(f"  {kind}: {losses.mean():.3f} {right.mean():.1%} {right[firsts].mean():.1%}")
        torch.seed()

    def _losses(
        self, batch: dict[str, Tensor], decibels: float | None = None
    ) -> tuple[Tensor, ...]:
        """For each token to write: its loss, whether it was the favourite, and its window."""
        audio = self._mixer.audio(batch, decibels)
        levels, frames = self._mixer.spectrograms(audio, batch["samples"])
        places = (batch["targets"] >= 0).nonzero().to(DEVICE, non_blocking=True)
        tokens, targets = (
            batch[key].to(DEVICE, non_blocking=True) for key in ("tokens", "targets")
        )
        with torch.autocast("cuda", torch.bfloat16, enabled=DEVICE == "cuda"):
            states = self._model.decode(
                tokens, self._model.encode(levels, frames), frames, targets < 0
            )
        logits = states[places[:, 0], places[:, 1]].float() @ self._outputs.T
        wanted = self._columns[targets[places[:, 0], places[:, 1]]]
        losses = torch.nn.functional.cross_entropy(logits, wanted, reduction="none")
        return losses, logits.argmax(1) == wanted, places[:, 0]


def spoken_scripts(folder: Path, seconds: float, most: int | None) -> list[dict]:
    """As many of the scripts as Kokoro can speak in that time. They are kept for the next run."""
    kept = folder / "spoken.pickle"
    if kept.exists():
        return pickle.loads(kept.read_bytes())
    with gzip.open(folder / "scripts.json.gz", "rt", encoding="utf-8") as file:
        scripts = json.load(file)[:most]
    kokoro, began, spoken = Kokoro(folder, DEVICE), time.monotonic(), []
    while len(spoken) < len(scripts) and time.monotonic() - began < seconds:
        batch = scripts[len(spoken) : len(spoken) + _SCRIPTS_AT_ONCE]
        kokoro.speak([line for script in batch for line in script["lines"]])
        spoken += batch
        print(f"{len(spoken)} scripts spoken in {time.monotonic() - began:.0f} s", flush=True)
    with kept.open("wb") as file:
        pickle.dump(spoken, file)
    return spoken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--speak", type=float, default=240, help="seconds for synthesis")
    parser.add_argument("--train", type=float, default=420, help="seconds for training")
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--batch", type=int, default=192)
    parser.add_argument("--most", type=int, help="only this many scripts, for a trial")
    options = parser.parse_args()
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.backends.cuda.enable_cudnn_sdp(False)  # It compiles anew for every shape.
    tokenizer = Tokenizer.from_file(str(options.folder / "tokenizer.json"))
    model = Whisper(packing.load(options.folder / "whisper.npz"), DEVICE).eval()
    scripts = humans.scripts(options.folder / "human", model, tokenizer, options.most)
    print(f"{len(scripts)} human clips, such as {scripts[-1]['lines'][0]['written']!r}", flush=True)
    scripts += spoken_scripts(options.folder, options.speak, options.most)
    model.adapted = True
    trainer = Trainer(model, scripts, tokenizer, options.batch)
    trainer.examine()
    for _ in trainer.train(options.train, options.rate):
        trainer.examine()
        tokens = trainer.tokens.astype(np.uint16)
        np.savez_compressed(options.folder / "adapters.npz", tokens=tokens, **model.arrays())


if __name__ == "__main__":
    main()
