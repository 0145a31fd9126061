"""Fitting the linear model that tells which rule a question is about."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from companion.language.classifier import Words
from companion.language.intents import RULE
from companion.language.topics import BUCKETS, topic_features
from training.reader.examples import Example

_FREEDOM = 20
"""The inverse of the pull of the weights towards 0."""


def fit_topics(words: Words, examples: Sequence[Example]) -> dict[str, np.ndarray]:
    """Its columns are the topics in the order of their names, as among the networks' classes."""
    questions = [each for each in examples if each.kind and each.kind[1].startswith(RULE)]
    if not questions:
        return {}
    features = sparse.lil_array((len(questions), BUCKETS + words.vectors.shape[1]), dtype="f4")
    for row, question in enumerate(questions):
        places, values = topic_features(words.encode(question.tokens)[0], words.vectors)
        features[row, places] = values
    topics = [each.kind[1] for each in questions]
    model = LogisticRegression(C=_FREEDOM, max_iter=500).fit(features, topics)
    weights, bias = model.coef_.T, model.intercept_
    if len(model.classes_) == 2:  # scikit-learn then scores only the second against the first.
        weights, bias = np.pad(weights, ((0, 0), (1, 0))), np.pad(bias, (1, 0))
    return {"topics.weight": weights.astype(np.float16), "topics.bias": bias.astype(np.float16)}
