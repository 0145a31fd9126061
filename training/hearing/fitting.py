"""Fitting the weights of companion/speech/whisper/weighing.py to utterances of known meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize

from companion.speech.whisper.clues import Clues


@dataclass(frozen=True)
class Contest:
    """Rivals, of which at least one is right."""

    rivals: list[Clues]
    right: list[bool]
    weight: float = 1.0


def fit(contests: Sequence[Contest], start: Clues, shrinkage: float) -> Clues:
    """The weights that make the right rivals likeliest, kept near `start` where data is thin."""
    rivals = [rival for contest in contests for rival in contest.rivals]
    names = sorted({name for rival in rivals for name in rival})
    clues = np.array([[rival.get(name, 0) for name in names] for rival in rivals], float)
    right = np.concatenate([contest.right for contest in contests])
    sizes = [len(contest.rivals) for contest in contests]
    firsts = np.cumsum([0, *sizes[:-1]])
    importance = np.array([contest.weight for contest in contests])
    prior = np.array([start.get(name, 0.0) for name in names])

    def shares(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        totals = np.logaddexp.reduceat(scores, firsts)
        return totals, np.exp(scores - np.repeat(totals, sizes))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = clues @ weights
        everything, of_all = shares(scores)
        only_right, of_right = shares(np.where(right, scores, -1e9))
        drift = weights - prior
        value = importance @ (everything - only_right) + shrinkage * drift @ drift
        slope = (np.repeat(importance, sizes) * (of_all - of_right)) @ clues
        return value, slope + 2 * shrinkage * drift

    found = optimize.minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, found, strict=True)}
