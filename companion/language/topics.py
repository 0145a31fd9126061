"""Which rule a question is about: a linear model of its words and pairs of words.

The networks tell well that a line asks about the rules, but have too few lines of each topic.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

BUCKETS = 1 << 14
_SPREAD = 7919
"""A prime, so that pairs of words seldom share a bucket."""
_VECTOR_SCALE = 0.06


def topic_features(ids: Sequence[int], vectors: Floats) -> tuple[list[int], Floats]:
    """The places and values of those that are not 0.

    They are the words and pairs that occur, then the words' vectors, for words that were unseen.
    """
    pairs = (first * _SPREAD + second for first, second in pairwise(ids))
    present = sorted({each % BUCKETS for each in (*ids, *pairs)})
    meaning = vectors[list(ids)].sum(axis=0) * _VECTOR_SCALE
    values = np.concatenate([np.ones(len(present), np.float32), meaning])
    places = [*present, *range(BUCKETS, BUCKETS + len(meaning))]
    return places, values / np.float32(np.sqrt(len(ids)))
