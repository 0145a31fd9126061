"""Fit the rhyme ear of companion/speech/whisper/rhymes.py to the tuning voices."""

import re
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.hearing.corpus import Case, cases
from benchmarks.hearing.trials import seeded
from benchmarks.parallel import in_parallel
from benchmarks.rooms import at_the_table
from benchmarks.voices import CACHE, KOKORO_VOICES, say
from companion.speech.engines import recipe_for
from companion.speech.models import store
from companion.speech.whisper.drafts import prompt_node
from companion.speech.whisper.lexicon import RHYMES, Speller
from companion.speech.whisper.network import Network, Node
from companion.speech.whisper.rhymes import WEIGHTS_FILE, next_word_features
from training.hearing.focus.scenes import coloured, repitched

# How many rooms each clip is heard in.
_TAKES = {"claims": 4, "cards": 6, "table talk": 2}
_FOLDS = 3

NO_RHYME = len(RHYMES)
_TOKENS = ("bear", "beer", "deer", "ear", "tear"), ("bare", "Beer", "Dear", "Ear", "tier")
_FALSE_STARTS = ("It's", "it's a", "Bear or", "deer,", "ear or", "Bonus", "Ben,", "No,", "beer")
_MISHEARD_SHARE = 0.2


def labelled_points(
    case: Case, speller: Speller, rng: np.random.Generator
) -> list[tuple[Node, int]]:
    """Beginnings of the text as the search might write them, and the rhyme that follows each."""
    start = node = prompt_node(speller.prompt)

    def extended(node: Node, text: str) -> Node:
        for token in speller.tokens(text):
            node = node.child(token)
        return node

    points = []
    for word, comma in re.findall(r"([\w']+)(,?)", case.text.replace("dear", "deer")):
        is_rhyme = word.lower() in RHYMES
        label = RHYMES.index(word.lower()) if is_rhyme else NO_RHYME
        points.append((node, label))
        if is_rhyme:
            misheard = rng.random() < _MISHEARD_SHARE
            word = _TOKENS[rng.random() < 0.3][rng.integers(5) if misheard else label]
        node = extended(node, f" {word}{comma if rng.random() < 0.7 else ''}")
    points.append((node, NO_RHYME))
    # The search also asks where no rhyme is, or the ear would learn that one always follows "or".
    points.append((extended(node, str(rng.choice((" or", ",", " or a")))), NO_RHYME))
    if all(label == NO_RHYME for _, label in points):
        for false_start in rng.choice(_FALSE_STARTS, 3, replace=False):
            points.append((extended(start, f" {false_start}"), NO_RHYME))
    return points


@cache
def _model() -> tuple[Network, Speller]:
    folder = store.obtain(recipe_for("whisper"), None, None)
    return Network(folder), Speller(folder / "tokenizer.json")


def examples(case: Case) -> np.ndarray:
    """A row for each point of each take: its label, then its features."""
    (network, speller), rows = _model(), []
    for take in range(_TAKES.get(case.kind, 1)):
        rng = seeded(case, ("rhymes", take))
        clip = coloured(repitched(say(case.script, case.voice), rng.uniform(0.88, 1.1)), rng)
        sound = network.encode(at_the_table(clip, "tune", rng.uniform(4, 24), rng))
        points, known = labelled_points(case, speller, rng), {}
        network.decode(sound, [node for node, _ in points], known)
        rows += [[label, *next_word_features(sound, known[node])] for node, label in points]
    return np.array(rows, np.float16)


def fitted(features: np.ndarray, labels: np.ndarray, freedom: float) -> np.ndarray:
    """Logistic regression, as weights for the raw features with the bias in the last column."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    # The encoder's features outnumber the decoder's, and would otherwise drown them.
    spread[512:] *= 2
    model = LogisticRegression(C=freedom, max_iter=300, tol=1e-3)
    model.fit((features - mean) / spread, labels)
    weights = model.coef_ / spread
    return np.column_stack([weights, model.intercept_ - weights @ mean])


def train(rows: np.ndarray) -> np.ndarray:
    labels, features = rows[:, 0].astype(int), rows[:, 1:].astype(np.float32)
    is_rhyme = labels != NO_RHYME
    present = fitted(features, is_rhyme, 0.003)
    which = fitted(features[is_rhyme], labels[is_rhyme], 0.002)
    return np.vstack([present, which]).astype(np.float32)


def fold_of(case: Case) -> int:
    """A group of voices. A blend goes with its main voice, and other makers' by maker."""
    if case.voice.maker == "kokoro":
        return KOKORO_VOICES["tune"].index(case.voice.name.partition(":")[0]) % _FOLDS
    return ("espeak", "piper", "flite").index(case.voice.maker)


def held_out_file(fold: int) -> Path:
    """An ear that has never met the voices of that fold, for calibration."""
    return CACHE / f"rhymes-without-{fold}.npy"


def main() -> None:
    corpus, folds = list(cases("tune")), [[] for _ in range(_FOLDS)]
    for case, rows in zip(corpus, in_parallel(examples, corpus, "Listening"), strict=True):
        folds[fold_of(case)].append(rows)
    np.save(WEIGHTS_FILE, train(np.concatenate([rows for fold in folds for rows in fold])))
    for number, held_out in enumerate(folds):
        others = [rows for fold in folds if fold is not held_out for rows in fold]
        np.save(held_out_file(number), train(np.concatenate(others)))


if __name__ == "__main__":
    main()
