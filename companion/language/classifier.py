"""The reader's small convolutional networks, run with NumPy. `training/reader` fits them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.folders import shipped
from companion.language.gazetteer import NAME, Token
from companion.language.intents import RULE
from companion.language.topics import Floats, topic_features

FOLDER = shipped("models") / "reader"
DILATIONS = (1, 2, 4, 1)
UNKNOWN, START, END = "<unknown>", "<start>", "<end>"
PLAIN, MENTION, MENTION_AGAIN = range(3)


class Words:
    """The vocabulary that all games share, with a fixed vector for each word."""

    def __init__(self, folder: Path) -> None:
        with np.load(folder / "words.npz") as saved:
            listed = saved["words"].tobytes().decode().split()
            self.vectors: Floats = saved["vectors"] * saved["scale"]
            counts = saved["counts"].tolist()
        self.ids = {word: number for number, word in enumerate(listed)}
        self.counts = dict(zip(listed, counts, strict=False))
        """How often the written talk has each word, for those that it has."""

    def encode(self, tokens: Sequence[Token]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Each token's word id, and whether it mentions something for the first time or again."""
        unknown, seen, flags = self.ids[UNKNOWN], set(), []
        for token in tokens:
            # A seat and a number are both integers.
            value = (token.kind == NAME, token.value)
            flags.append(PLAIN if not token.kind else MENTION + (value in seen))
            seen.add(value)
        ids = (self.ids.get(token.word, unknown) for token in tokens)
        return (self.ids[START], *ids, self.ids[END]), (PLAIN, *flags, PLAIN)


class Scores(NamedTuple):
    classes: list[float]
    """The probability of each pair of what was due and what was meant."""
    arguments: list[float]
    cuts: list[float]
    """For each token, the chance that another move starts with it."""


class Classifier:
    """Several networks, trained apart and run as one batch. Their mean is better calibrated."""

    def __init__(self, folder: Path, game: str) -> None:
        self.words = _words()
        with np.load(folder / f"{game}.npz") as saved:
            self.classes = [tuple(name.split()) for name in saved["classes"].tolist()]
            self.priors = dict(zip(saved["steps"].tolist(), saved["priors"].tolist(), strict=True))
            halves = [name for name in saved.files if saved[name].dtype == np.float16]
            self._weights = {name: saved[name].astype(np.float32) for name in halves}
        intents = [intent for _, intent in self.classes]
        self._intent_of = np.unique(intents, return_inverse=True)[1]
        self._topics = [place for place, intent in enumerate(intents) if intent.startswith(RULE)]
        # An engine's texts often differ only in words that are masked.
        self._scores = lru_cache(maxsize=4096)(self._run)

    def score(self, tokens: Sequence[Token]) -> Scores:
        return self._scores(*self.words.encode(tokens))

    def _run(self, ids: tuple[int, ...], flags: tuple[int, ...]) -> Scores:
        learned, words = self._weights["learned"], np.array(ids)
        known = np.where(words < learned.shape[1], words, 0)
        hidden = self._linear("project", self.words.vectors[words]) + learned[:, known]
        hidden += self._weights["flags"][:, list(flags)]
        for layer, dilation in enumerate(DILATIONS):
            padded = np.zeros((len(hidden), len(ids) + 2 * dilation, hidden.shape[2]), np.float32)
            padded[:, dilation:-dilation] = _normalised(hidden)
            window = [padded[:, step * dilation :][:, : len(ids)] for step in range(3)]
            hidden += np.maximum(self._linear(f"layer{layer}", np.concatenate(window, axis=2)), 0)
        hidden = _normalised(hidden)
        pooled = np.concatenate([hidden.max(axis=1), hidden.mean(axis=1)], axis=1)[:, None]
        line = np.maximum(self._linear("line", pooled), 0)
        votes = self._weights["votes"][:, known].sum(axis=1)[:, self._intent_of]
        classes = _softmax(self._linear("classify", line)[:, 0] + votes).mean(axis=0)
        if self._topics:
            places, values = topic_features(ids, self.words.vectors)
            topics = values @ self._weights["topics.weight"][places] + self._weights["topics.bias"]
            classes[self._topics] = classes[self._topics].sum() * _softmax(topics)
        tagged = np.maximum(self._linear("token", hidden) + self._linear("context", line), 0)
        tags = np.exp(-np.logaddexp(0, -self._linear("tag", tagged))).mean(axis=0)[1:-1]
        return Scores(classes.tolist(), tags[:, 0].tolist(), tags[:, 1].tolist())

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return outputs


def _softmax(logits: Floats) -> Floats:
    shares: Floats = np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))
    return shares


def _normalised(hidden: Floats) -> Floats:
    scaled: Floats = hidden / np.sqrt(np.square(hidden).mean(axis=2, keepdims=True) + 1e-5)
    return scaled


@cache
def _words() -> Words:
    return Words(FOLDER)


@cache
def classifier(game: str, folder: Path = FOLDER) -> Classifier:
    return Classifier(folder, game)
