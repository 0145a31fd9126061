"""Fit focus.npz: python -m training.hearing.focus.train

Plain Whisper hears a clean clip, and the corrected encoder hears it at a party. The second is
pulled towards the first, in its features and in the text that follows from them, and towards the
true words. Most of what it learns is thus "hear this as Whisper would have without the noise",
which carries over from synthetic voices to people.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from benchmarks.parallel import WORKERS, in_parallel
from benchmarks.voices import say
from companion.speech.engines import recipe_for
from companion.speech.models import store
from companion.speech.whisper.focus import WEIGHTS_FILE
from companion.speech.whisper.lexicon import Speller
from training.hearing.focus.course import TAKES, Batch, Course
from training.hearing.focus.lessons import Lesson, lessons
from training.hearing.focus.twin import Correction, Twin, blank_correction

_WARM_UP = 40
# Going only part of the way from plain Whisper keeps the gain in noise, and more of what it knew.
_STRENGTH = 0.8

_FEATURE_LAYERS = (1, 3, 6)
_FEATURE_WEIGHT = 4.0
# Where even the clean clip scores below this, the voice has mispronounced the word.
_MISPRONOUNCED = -9.0


@dataclass(frozen=True)
class Term:
    steps: int
    rate: float
    truth_weight: float
    broad: bool


# The first term teaches the card words, and leaves the encoder hearing them in any noise. The
# second cures that, with few card words and with sounds that are no word.
TERMS = (Term(1400, 8e-4, 0.5, broad=False), Term(240, 5e-4, 0.15, broad=True))


def _chance_of(truths: Tensor, scores: Tensor) -> Tensor:
    either = scores.gather(1, truths.clamp(min=0))
    return torch.where(truths[:, 0] == truths[:, 1], either[:, 0], either.logsumexp(dim=1))


def losses(twin: Twin, batch: Batch, correction: Correction) -> Tensor:
    """How far the features, the likely texts and the true words are from where they should be."""
    with torch.no_grad():
        aims = twin.encode(batch.clean, {})
        aimed_scores = twin.decode(aims[-1], batch.tokens, batch.wanted)
    tokens, wanted, truths, aimed_scores = (
        torch.cat([each] * TAKES)
        for each in (batch.tokens, batch.wanted, batch.truths, aimed_scores)
    )
    features = twin.encode(batch.noisy, correction)
    scores = twin.decode(features[-1], tokens, wanted)
    gaps = []
    for layer in _FEATURE_LAYERS:
        aim = torch.cat([aims[layer]] * TAKES).float()
        gaps.append(((features[layer] - aim).square() / aim.var(dim=(0, 1))).mean())
    divergence = (aimed_scores.exp() * (aimed_scores - scores)).sum()
    clear = (truths[:, 0] >= 0) & (_chance_of(truths, aimed_scores) > _MISPRONOUNCED)
    surprise = -_chance_of(truths, scores)[clear].sum()
    return torch.stack([torch.stack(gaps).mean(), divergence / len(scores), surprise / len(scores)])


def learn(worker: int, correction: Correction, term: Term) -> None:
    """Each worker updates the shared matrices as it goes, without waiting for the others."""
    torch.set_num_threads(1)
    folder = store.obtain(recipe_for("whisper"), None, None)
    twin, course = Twin(folder), Course(Speller(folder / "tokenizer.json"), worker, term.broad)
    matrices = [matrix.requires_grad_() for matrix in correction.values()]
    optimiser = torch.optim.AdamW(matrices, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    importance, recent = torch.tensor([_FEATURE_WEIGHT, 1, term.truth_weight]), []
    for step in range(1, term.steps + 1):
        optimiser.param_groups[0]["lr"] = term.rate * min(step / _WARM_UP, 1 - step / term.steps)
        parts = losses(twin, course.batch(), correction)
        optimiser.zero_grad()
        (parts @ importance).backward()
        torch.nn.utils.clip_grad_norm_(matrices, 1)
        optimiser.step()
        recent.append(parts.detach())
        if step % 50 == 0 and worker == 0:
            gap, divergence, surprise = torch.stack(recent[-50:]).mean(dim=0)
            print(f"{step}: features {gap:.3f}, text {divergence:.3f}, truth {surprise:.3f}")


def _record(lesson: Lesson) -> None:
    say(lesson.text, lesson.voice)


def save(correction: Correction) -> None:
    arrays = {
        name: (matrix * (_STRENGTH if name.endswith("up") else 1)).half().numpy()
        for name, matrix in correction.items()
    }
    np.savez(WEIGHTS_FILE, **arrays)


def main() -> None:
    in_parallel(_record, lessons(), "Speaking")
    torch.manual_seed(0)
    correction = {name: matrix.share_memory_() for name, matrix in blank_correction().items()}
    for term in TERMS:
        torch.multiprocessing.spawn(learn, (correction, term), WORKERS)
    save(correction)


if __name__ == "__main__":
    main()
