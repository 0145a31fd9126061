"""The one judgement: a candidate's score is its features times a vector of fitted weights."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import exp, log
from typing import NamedTuple

from companion import folders
from companion.games.features import Feature, Features
from companion.language.gazetteer import NAME
from companion.language.intents import Intent
from companion.language.parse import ANY_TIME, Clause, Parse

WEIGHTS_FILE = folders.shipped("models") / "scorer" / "weights.json"
OUT_OF_PLACE = 0.2
"""The least that words are taken to suit a step. Lower finds more garbled moves, and false ones."""


class Alternative(NamedTuple):
    """One way to take an utterance. With no clauses, it was words that the engine did not offer."""

    clauses: tuple[Clause, ...]
    features: Features


@cache
def weights() -> dict[str, float]:
    fitted: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return fitted


def odds(features: Features) -> float:
    """A feature that was never fitted, such as a new game's, counts for nothing."""
    vector, score = weights(), 0.0
    for name, value in features.items():
        score += vector.get(name, 0.0) * value
    return exp(score)


def log_of(chance: float) -> float:
    """As a feature, which must be finite."""
    return log(max(chance, 1e-9))


def alternatives(texts: Iterable[tuple[tuple[Parse, ...], float]], due: str) -> list[Alternative]:
    """The n-best list, from each text's parses and probability."""
    # Texts that differ only in spelling or punctuation have the same parses.
    chances: dict[tuple[Parse, ...], float] = defaultdict(float)
    for parses, probability in texts:
        chances[parses] += probability
    chances.pop((), None)
    leftover = 1 - sum(chances.values())
    found = [Alternative((), {Feature.LOG_TEXT: log_of(leftover)})] if leftover > 0 else []
    for parses, chance in chances.items():
        features = _fit(parses[0].clauses[0], due) | {Feature.LOG_TEXT: log_of(chance)}
        for clauses, probability in parses:
            found.append(Alternative(clauses, features | {Feature.LOG_PARSE: log_of(probability)}))
    return found


def _fit(said: Clause, due: str) -> dict[str, float]:
    """What an engine cannot know: how well the words suit the table and the step."""
    total = sum(said.at(due).values()) + sum(said.at(ANY_TIME).values())
    meant = total - said.at(due).get(Intent.TALK, 0.0)
    total = max(OUT_OF_PLACE, total)
    return {
        Feature.SUITS_THE_STEP: log(total),
        Feature.IS_A_MOVE: meant / total,
        Feature.NAMES_A_PLAYER: bool(said.values(NAME)),
    }
