"""From an engine's scored texts to the probability of each meaning."""

from collections import defaultdict
from collections.abc import Sequence

from companion.language.grammar import MOVE_FIT, Grammar
from companion.language.meanings import Meaning
from companion.vocabulary import ScoredText

Readings = dict[tuple[Meaning, ...], float]

MOST_READINGS = 30
FAINTEST = 1e-4
"""Readings this much less likely than the best are dropped."""
FLOOR = 0.01


def weigh(texts: Sequence[ScoredText], grammar: Grammar) -> tuple[Readings, float]:
    """The readings, likeliest first, and the chance of table talk.

    Ways to split one text are rivals that only the game can choose between. Each keeps its own
    fit, so the readings can add up to more than the texts did.
    """
    readings: Readings = defaultdict(float)
    is_move = 0.0
    for scored in texts:
        parsed = grammar.readings(scored.text)
        for reading in parsed:
            readings[reading.meanings] += scored.probability * reading.fit
        if parsed:
            is_move += scored.probability * (1.0 if parsed[0].fit >= MOVE_FIT else parsed[0].fit)
    ranked = sorted(readings.items(), key=lambda item: -item[1])[:MOST_READINGS]
    kept = {meanings: chance for meanings, chance in ranked if chance > FAINTEST * ranked[0][1]}
    return kept, max(0.0, 1 - is_move)


def with_floor(readings: Readings) -> Readings:
    """Noise can make a move sound just like talk. A small chance lets later play rescue it."""
    total = sum(readings.values())
    raised = max(total, min(FLOOR, total**0.5))
    return {meanings: chance * raised / total for meanings, chance in readings.items()}
