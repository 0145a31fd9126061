"""From Whisper's own probabilities to calibrated ones.

Whisper knows nothing of how often a card table says its own words, and is too sure of itself
with voices unlike those that its adapters met.
"""

import re
from collections.abc import Mapping, Sequence
from math import log

from companion.calibration import Cues, odds
from companion.vocabulary import ScoredText

Slots = Mapping[str, Sequence[str]]

_FAINTEST = 1e-9


def rescored(texts: Sequence[ScoredText], slots: Slots) -> list[ScoredText]:
    """The same texts, likeliest first."""
    scores = [odds(text_cues(text, slots)) for text in texts]
    total = sum(scores) + odds(leftover_cues(texts))
    calibrated = [
        ScoredText(each.text, score / total) for each, score in zip(texts, scores, strict=True)
    ]
    return sorted(calibrated, key=lambda each: -each.probability)


def text_cues(scored: ScoredText, slots: Slots) -> Cues:
    said = _plain(scored.text)
    return {
        **_chance_cues(scored.probability),
        "names a player": any(_plain(name) in said for name in slots.get("name", ())),
        "lone phrase": any(said == _plain(phrase) for phrase in slots.get("phrase", ())),
    }


def leftover_cues(texts: Sequence[ScoredText]) -> Cues:
    """For the chance that it was other words, or nobody at this table."""
    leftover = 1 - sum(each.probability for each in texts)
    return {**_chance_cues(leftover), "other words": 1}


def _chance_cues(probability: float) -> Cues:
    """Whisper's long shots are right more often than it thinks, so the scale may bend."""
    return {"log chance": log(max(probability, _FAINTEST)), "chance": probability}


def _plain(text: str) -> str:
    """Its words in lower case, each between spaces."""
    return re.sub(r"\W+", " ", f" {text.casefold()} ")
