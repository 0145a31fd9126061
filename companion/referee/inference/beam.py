"""Every hypothesis about the last few turns that is still worth keeping.

Weights multiply along a hypothesis, so a reveal reweighs its claim, and later play an unsure move.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from companion.games.features import Features
from companion.games.position import Moves, Played, play, replayed
from companion.games.rules import IllegalMoveError, Move, State
from companion.language.parse import Clause
from companion.referee.inference.scorer import odds
from companion.referee.record.log import RECENT, Log

Key = TypeVar("Key", bound=Hashable)

WIDTH = 100
"""More hypotheses recover from longer runs of mishearing, and take longer to extend."""
FAINTEST = 1e-5
"""A hypothesis this much weaker than the best is dropped, which saves time in the same way."""
LONG_LULL = 7
"""Utterances without a move. A longer memory tells chat from play better, but fills the beam."""


class Request(NamedTuple):
    """A command, an answer, a repair or a question."""

    intent: str
    said: Clause


class Hypothesis(NamedTuple):
    """A tuple and no dataclass, because an utterance copies thousands of them."""

    weight: float
    state: State
    moves: Moves
    hint: Hashable = None
    hinted_at: int = 0
    secret: float = 1.0
    """What a sealed claim says of it. That joins the weight once the card is turned up."""
    trail: tuple[Features, Any] | None = None
    """The features that it was last weighed by, and the trail before. Fitting follows it back."""
    # The rest is about the latest utterance alone.
    clauses: tuple[Clause, ...] = ()
    made: tuple[Move, ...] = ()
    requests: tuple[Request, ...] = ()
    understood: bool = False
    """Whether the words were part of play, even if they made no move."""
    corrected: bool = False
    filled: int | None = None
    """The place of a gap that it filled."""
    confirmed: bool | None = None
    """Its answer to "Was that ...?", if it was one."""
    only_begun: bool = False
    refused: IllegalMoveError | None = None

    @property
    def last_move(self) -> int:
        """The number of the utterance that made the last move."""
        return self.moves[-1].utterance if self.moves else 0

    @property
    def deed(self) -> tuple[Hashable, ...]:
        """What the latest utterance did."""
        return (*(move.public() for move in self.made), *(each.intent for each in self.requests))

    def weighed(self, features: Features, **changes: Any) -> "Hypothesis":
        weight = changes.pop("weight", self.weight) * odds(features)
        return self._replace(weight=weight, trail=(features, self.trail), **changes)

    def carried_on(self) -> "Hypothesis":
        """Without what is about the latest utterance."""
        return Hypothesis(
            self.weight, self.state, self.moves, self.hint, self.hinted_at, self.secret, self.trail
        )

    def rival_of(self, played: Played[Any]) -> Played[Any] | None:
        """What it has in place of a move, if that utterance made one at that point."""
        for other in reversed(self.moves):
            if other.utterance < played.utterance:
                break
            if other.moment == played.moment:
                return other
        return None


class Beam(NamedTuple):
    hypotheses: Sequence[Hypothesis]
    start: int
    """The place in the log at which their moves begin. What came before is settled."""
    log: Log
    events: int
    since: int
    """The number of the latest undo, click or other change by hand."""

    @classmethod
    def of(cls, log: Log, since: int) -> "Beam":
        """The logged game, and the hypotheses that its latest other readings give."""
        hypotheses = [Hypothesis(1.0, log.state_at(log.recent), ())]
        for entry in log.entries[log.recent :]:
            # What is logged was preferred on later evidence too, so nothing else may outweigh it.
            others = [(move, min(1, chance / entry.confidence)) for move, chance in entry.others]
            children = []
            for parent in hypotheses:
                for move, weight in [(entry.move, 1 + FAINTEST), *others]:
                    with suppress(IllegalMoveError):
                        played = play(parent.state, move, entry.source, entry.utterance)
                        moves = (*parent.moves, played)
                        children.append(Hypothesis(parent.weight * weight, played.after, moves))
            hypotheses = narrowed(children)
        return cls(hypotheses, log.recent, log, len(log.events), since)

    def follows(self, log: Log) -> bool:
        """It does not once the log has been changed by hand."""
        return log is self.log and len(log.events) == self.events

    def going_on_with(self, hypotheses: Sequence[Hypothesis]) -> "Beam":
        """For the log as it now stands. Old moves are let go, so a late move costs no more."""
        log, start = self.log, self.start
        if log.recent - start > RECENT:
            cut, start = log.recent - start, log.recent
            rebased = (_after(log.line[start - 1], each, cut) for each in narrowed(hypotheses))
            hypotheses = list(filter(None, rebased)) or Beam.of(log, self.since).hypotheses
        return Beam(narrowed(hypotheses), start, log, len(log.events), self.since)


def _after(settled: Played[Any], hypothesis: Hypothesis, cut: int) -> Hypothesis | None:
    """The moves after its first few, if they can follow the logged move that ends those."""
    if len(hypothesis.moves) <= cut or hypothesis.moves[cut - 1].moment != settled.moment:
        return None
    if hypothesis.moves[cut].before == settled.after:
        return hypothesis._replace(moves=hypothesis.moves[cut:])
    moves = replayed((settled,), hypothesis.moves[cut:])[1:]
    fits = len(moves) == len(hypothesis.moves) - cut
    return hypothesis._replace(state=moves[-1].after, moves=moves) if fits else None


def normalised(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Strongest first, with weights that add up to 1."""
    ranked = sorted(hypotheses, key=attrgetter("weight"), reverse=True)
    total = sum(each.weight for each in ranked)
    kept = [each for each in ranked if each.weight > FAINTEST * ranked[0].weight / WIDTH]
    return [each._replace(weight=each.weight / total) for each in kept]


def shares(hypotheses: Iterable[Hypothesis], key: Callable[[Hypothesis], Key]) -> dict[Key, float]:
    """The share of the weight for each value of the key, largest first."""
    totals: dict[Key, float] = defaultdict(float)
    for hypothesis in hypotheses:
        totals[key(hypothesis)] += hypothesis.weight
    total = sum(totals.values())
    return {key: part / total for key, part in sorted(totals.items(), key=lambda item: -item[1])}


def rivals(hypotheses: Iterable[Hypothesis], played: Played[Any]) -> dict[Move, float]:
    """Each move that may have been made in place of this one, with its chance, likeliest first."""
    chances: dict[Move, float] = defaultdict(float)
    for hypothesis in hypotheses:
        if rival := hypothesis.rival_of(played):
            chances[rival.move] += hypothesis.weight
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def narrowed(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Those that reached one position at one time become one, told by the first of them."""
    merged: dict[tuple[State, Hashable, int, int], Hypothesis] = {}
    long_ago = max(each.last_move for each in hypotheses) - LONG_LULL
    for each in hypotheses:
        key = (each.state, each.hint, each.hinted_at, max(each.last_move, long_ago))
        if first := merged.get(key):
            weight = first.weight + each.weight
            secret = (first.weight * first.secret + each.weight * each.secret) / weight
            merged[key] = first._replace(weight=weight, secret=secret)
        else:
            merged[key] = each
    kept = normalised(merged.values())[:WIDTH]
    return [each for each in kept if each.weight > FAINTEST * kept[0].weight]
