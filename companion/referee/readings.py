"""From an utterance's texts to its readings."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.calibration import Cues, odds
from companion.language.reading import ANY_TIME, Reader, Reading, Segment
from companion.referee.evidence import delivery_cues, reading_cues, suitability
from companion.utterance import Utterance

MOST_READINGS = 30


class Request(NamedTuple):
    intent: str
    said: Segment
    chance: float


@dataclass(frozen=True)
class Readings:
    ranked: tuple[Reading, ...]
    unread: float = 0.0
    """The chance that the words were none of these, and so no move."""
    emphasis: Mapping[tuple[Segment, ...], float] = field(default_factory=dict)
    """For each reading, what puts its likelihoods on the scale of its engine's probability."""
    delivery: Cues = field(default_factory=dict)

    def request(self, due: str) -> Request | None:
        """The likeliest intent that is open at any time."""
        chances: dict[str, float] = defaultdict(float)
        words: dict[str, Segment] = {}
        for (segment, *others), probability in self.ranked:
            for intent in segment.at(ANY_TIME) if set(others) <= {segment} else ():
                chances[intent] += probability * segment.chance(intent, due)
                words.setdefault(intent, segment)
        best = max(chances, key=chances.__getitem__, default=None)
        return None if best is None else Request(best, words[best], chances[best])


def read(utterance: Utterance, reader: Reader, due: str) -> Readings:
    texts = utterance.texts
    chances: dict[tuple[Segment, ...], float] = defaultdict(float)
    emphasis: dict[tuple[Segment, ...], float] = {}
    for scored in texts:
        readings = reader.readings(scored.text)
        for segments, probability in readings:
            chances[segments] += scored.probability * probability
            emphasis.setdefault(segments, _emphasis(readings[0].segments[0], due))
    ranked = sorted(chances.items(), key=lambda item: -item[1])[:MOST_READINGS]
    unread = max(0.0, 1 - sum(text.probability for text in texts if reader.readings(text.text)))
    return Readings(
        tuple(Reading(*item) for item in ranked), unread, emphasis, delivery_cues(utterance)
    )


def certain(segment: Segment, probability: float = 1.0) -> Readings:
    return Readings((Reading((segment,), probability),), 1 - probability)


def _emphasis(said: Segment, due: str) -> float:
    """The reader compares one text's uses. Between texts the engine decides, and what is due."""
    return odds(reading_cues(said, due)) / suitability(said, due)
