"""A small trained ear for the five card words, which Whisper itself mixes up in noise.

It is one linear layer. `python -m training.hearing.train_rhymes` fits it to synthetic voices.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion import folders
from companion.speech.whisper.network import Decoded, Floats, Sound

WEIGHTS_FILE = folders.shipped("models") / "whisper" / "rhymes.npy"

# The layers and heads of Whisper base's decoder whose attention follows the word being written.
_ALIGNED_LAYERS = (3, 4, 4, 4, 5, 5, 5, 5)
_ALIGNED_HEADS = (1, 2, 3, 7, 1, 2, 4, 6)
_ENCODER_LAYERS = slice(1, 5)


@dataclass(frozen=True)
class RhymeOpinion:
    present: float
    """The log-probability that the next word is one of the five."""

    which: Floats
    """The log-probability of each, if it is."""


def next_word_features(sound: Sound, decoded: Decoded) -> Floats:
    """The decoder's state before a word, and the encoder's features where it is looking."""
    attention = decoded.attention[_ALIGNED_LAYERS, _ALIGNED_HEADS].sum(axis=0)
    attention /= attention.sum() + 1e-9
    pooled = np.einsum("t,ltw->lw", attention, sound.features[_ENCODER_LAYERS])
    return np.concatenate([decoded.state, pooled.ravel()])


class RhymeEar:
    def __init__(self, weights_file: Path = WEIGHTS_FILE) -> None:
        # A row for presence, then one for each rhyme. The last column is the bias.
        self._weights = np.load(weights_file)

    def listen(self, sound: Sound, decoded: Decoded) -> RhymeOpinion:
        features = np.append(next_word_features(sound, decoded), 1)
        scores = np.einsum("rf,f->r", self._weights, features)
        which = scores[1:] - np.logaddexp.reduce(scores[1:])
        return RhymeOpinion(float(-np.logaddexp(0, -scores[0])), which)
