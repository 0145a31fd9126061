"""What a reader makes of a text: segments of one intent each, with their likely arguments."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from math import prod
from typing import Any, NamedTuple, Protocol

from companion.language.intents import Intent

ANY_TIME = "any"
"""In place of what is due, for the intents that do not depend on it."""

_FAINTEST_ARGUMENT = 0.002


class Mention(NamedTuple):
    kind: str
    value: Hashable
    chance: float = 1.0
    """That the line's move is about this, and does not only mention it."""
    denied: bool = False
    """Whether a "not" is about it."""


class Meaning(NamedTuple):
    intent: str
    arguments: tuple[Hashable, ...] = ()


@dataclass(frozen=True, eq=False)
class Segment:
    """Some words that hold one move at most."""

    likelihoods: Mapping[str, Mapping[str, float]]
    """For each thing that can be due, and ANY_TIME, how likely the words are with each intent.

    They compare across steps too, so words that suit the next step are evidence of a missed move.
    """
    mentions: tuple[Mention, ...] = ()
    words: tuple[str, ...] = ()
    """As the network sees them, with masks and pauses."""
    _choices: dict[tuple[str, ...], dict[Any, float]] = field(default_factory=dict, repr=False)

    @property
    def addressed(self) -> bool:
        return self.has("referee", "ref")

    @property
    def denies(self) -> bool:
        """Whether the words say what is not so, and not what is."""
        meant = min(0.5, max((each.chance for each in self.mentions), default=0.0))
        return any(each.denied and each.chance >= meant for each in self.mentions)

    @property
    def says_none(self) -> bool:
        return self.has("nothing", "none", "empty", "anything", "any", "no cards", "no beets")

    def has(self, *wordings: str) -> bool:
        text = f" {' '.join(self.words)} "
        return any(f" {wording} " in text for wording in wordings)

    def at(self, due: str) -> Mapping[str, float]:
        return self.likelihoods.get(due, {})

    def chance(self, intent: str, due: str) -> float:
        """Of an intent that is open at any time, against all else that the words could do now."""
        total = sum(self.at(due).values()) + sum(self.at(ANY_TIME).values())
        return self.at(ANY_TIME).get(intent, 0.0) / max(1.0, total)

    def values(self, *kinds: str) -> dict[Any, float]:
        """The chance of each mentioned value by itself, in the order of mention."""
        chances: dict[Any, float] = {}
        for kind, value, chance, _ in self.mentions:
            if kind in kinds:
                chances[value] = max(chance, chances.get(value, 0.0))
        return chances

    def choices(self, *kinds: str) -> dict[Any, float]:
        """The chance that each value, or None, is the one argument. The likeliest comes first."""
        if kinds not in self._choices:
            values = self.values(*kinds)
            weights = {
                chosen: prod(p if value == chosen else 1 - p for value, p in values.items())
                for chosen in (*values, None)
            }
            self._choices[kinds] = _shares(weights)
        return self._choices[kinds]

    def named(self, *kinds: str) -> dict[Any, float]:
        """The choices, for a move that must have an argument."""
        values = self.values(*kinds)
        return _shares({value: chance / (1.001 - chance) for value, chance in values.items()})

    def best(self, *kinds: str) -> Any:
        return next(iter(self.named(*kinds)), None)

    def meaning(self, due: str) -> Meaning | None:
        """The likeliest intent, if it is more than talk now or at the step that it suits best."""
        any_time = self.at(ANY_TIME)
        steps = [step for step in self.likelihoods if step != ANY_TIME]
        suited = max(steps, key=lambda step: sum(self.at(step).values()), default=due)
        for step in (due, suited):
            intents = {**any_time, **self.at(step)}
            talk = intents.pop(Intent.TALK, 0.0)
            if sum(intents.values()) > max(talk, 0.1):
                meant = {each.value: None for each in self.mentions if each.chance > 0.5}
                return Meaning(max(intents, key=intents.__getitem__), tuple(sorted(meant, key=str)))
        return None


class Reading(NamedTuple):
    """One way to cut a text into segments."""

    segments: tuple[Segment, ...]
    probability: float = 1.0


class Reader(Protocol):
    def readings(self, text: str) -> tuple[Reading, ...]:
        """The likeliest first. A text with no words has none."""


def _shares(weights: dict[Any, float]) -> dict[Any, float]:
    total = sum(weights.values()) or 1.0
    ranked = sorted(weights.items(), key=lambda item: -item[1])
    return {key: weight / total for key, weight in ranked if weight / total > _FAINTEST_ARGUMENT}
