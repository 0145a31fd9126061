"""From an engine's scored texts, or a typed line, to the readings of an utterance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.language.intents import Intent
from companion.language.reading import ANY_TIME, Reader, Reading, Segment
from companion.vocabulary import ScoredText

MOST_READINGS = 30
MOVE_WHEN_DUE = 3.0
"""An engine knows nothing of the game, so a text that is the move due is this much likelier."""
OUT_OF_PLACE = 0.2
"""A text that suits this step less than this, even as talk, is held against its engine."""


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


def read(texts: Sequence[ScoredText], reader: Reader, due: str) -> Readings:
    chances: dict[tuple[Segment, ...], float] = defaultdict(float)
    emphasis: dict[tuple[Segment, ...], float] = {}
    for scored in texts:
        readings = reader.readings(scored.text)
        for segments, probability in readings:
            chances[segments] += scored.probability * probability
            emphasis.setdefault(segments, _emphasis(readings[0].segments[0], due))
    ranked = sorted(chances.items(), key=lambda item: -item[1])[:MOST_READINGS]
    unread = max(0.0, 1 - sum(text.probability for text in texts if reader.readings(text.text)))
    return Readings(tuple(Reading(*item) for item in ranked), unread, emphasis)


def certain(segment: Segment, probability: float = 1.0) -> Readings:
    return Readings((Reading((segment,), probability),), 1 - probability)


def _emphasis(said: Segment, due: str) -> float:
    """The reader compares one text's uses. Between texts the engine decides, and what is due."""
    total = sum(said.at(due).values()) + sum(said.at(ANY_TIME).values())
    moves = total - said.at(due).get(Intent.TALK, 0.0)
    scale = max(total, OUT_OF_PLACE)
    return (1 + (MOVE_WHEN_DUE - 1) * moves / scale) / scale
