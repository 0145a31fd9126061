"""The weights under which the referee's posterior gives the truth the most.

The referee plays each episode. After every utterance its hypotheses are kept, each with the sum of
the features along it. Reweighing those lists is then a log-linear model, which SciPy fits.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize

from companion.games.catalogue import GAMES
from companion.games.features import Feature
from companion.games.interface import Interpreter
from companion.games.position import Moves, Source
from companion.language.intents import ANSWERS
from companion.referee.inference import scorer
from companion.referee.inference.beam import Hypothesis
from companion.referee.record.log import Edit, Entry, Log
from companion.referee.referee import Referee
from training.scorer.episodes import Episode, Maker, Truth

_KEPT = 40
_MOVES_COMPARED = 4
_HOPELESS = 0.01
"""Some labels are wrong, and some moves are in no text. They must not decide the fit."""
HELD = ("log text", "suits the step")
"""They take the engine at its word about which text was said. Fitted, they follow fewer turns."""
HUMAN_REPEATS = 4
"""Real people are few in the data, and matter most."""
_PULL = 8.0
"""Towards the prior. It amounts to a standard deviation of 0.25."""


class Sample(NamedTuple):
    """The hypotheses after one utterance."""

    kind: str
    features: np.ndarray
    scores: np.ndarray
    right: np.ndarray


def feature_names() -> list[str]:
    """The common ones, and those of each game's interpreter."""
    own = [game.interpreter.own_features for game in GAMES.values()]
    return [str(name) for names in (Feature, *own) for name in names]


def prior() -> dict[str, float]:
    groups = tomllib.loads((Path(__file__).parent / "prior.toml").read_text(encoding="utf-8"))
    listed = {name: group["weight"] for group in groups.values() for name in group["features"]}
    return dict.fromkeys(feature_names(), 0.0) | listed


def played(weights: dict[str, float], make: Maker) -> list[Sample]:
    """The samples of some episodes, under these weights."""
    scorer.weights().update(weights)
    found = []
    for episode in make():
        repeats = HUMAN_REPEATS if episode.kind.startswith("human") else 1
        found += list(samples(episode, list(weights))) * repeats
    return found


def samples(episode: Episode, names: Sequence[str]) -> Iterator[Sample]:
    referee, sums = _referee_after(episode, episode.opening), _Sums(names)
    for utterance, truth, is_aside in episode.steps:
        hypotheses = referee.weigh(utterance, episode.source) if truth else []
        judge = _Judge(truth, episode.source, referee.interpreter) if truth else None
        right = [each for each in hypotheses if judge and judge.is_right(each)][:_KEPT]
        wrong = [each for each in hypotheses if judge and not judge.is_right(each)][:_KEPT]
        if right and wrong:
            kept = right + wrong
            features = np.array([sums.along(each.trail) for each in kept])
            scores = np.log([each.weight * each.secret for each in kept])
            yield Sample(
                episode.kind, features - features[0], scores, np.arange(len(kept)) < len(right)
            )
        if is_aside:
            continue
        if episode.source is Source.SPOKEN:
            referee.hear(utterance)
        else:
            referee.type(utterance.texts[0].text)
        # Once the truth is lost the table would mend the board.
        if truth and (sum(each.weight for each in right) < _HOPELESS**2 or referee.paused):
            referee = _referee_after(episode, truth.moves)


def _referee_after(episode: Episode, moves: Moves) -> Referee:
    entries = tuple(Entry(played.move, Source.CLICKED, place) for place, played in enumerate(moves))
    return Referee(Log(episode.setup, (Edit(0, entries),)))


class _Judge(NamedTuple):
    truth: Truth
    source: Source
    interpreter: Interpreter[Any]

    def is_right(self, hypothesis: Hypothesis) -> bool:
        asked = [each.intent for each in hypothesis.requests if each.intent not in ANSWERS]
        if asked != [self.truth.request] * bool(self.truth.request) or hypothesis.refused:
            return False
        moves, true = hypothesis.moves, self.truth.moves
        if hypothesis.only_begun and moves and moves[-1].source is Source.INFERRED:
            moves = moves[:-1]
        if not (moves and true):
            return not (moves or true)
        for back in range(1, min(len(moves), len(true), _MOVES_COMPARED) + 1):
            ours, theirs = moves[-back], true[-back]
            if ours.moment[1:] != theirs.moment[1:]:
                return False
            stands_in = ours.source in (Source.GAP, Source.INFERRED)
            may_be_missed = len(true) - back in self.truth.unsaid or self.source is Source.SPOKEN
            fair = (theirs.move.public(), not stands_in and self.interpreter.without_card(theirs))
            if not ((stands_in and may_be_missed) or ours.move.public() in fair):
                return False
        return True


class _Sums:
    def __init__(self, names: Sequence[str]) -> None:
        self._places = {name: place for place, name in enumerate(names)}
        self._known: dict[int, tuple[Any, np.ndarray]] = {}

    def along(self, trail: Any) -> np.ndarray:
        new = []
        while trail and id(trail) not in self._known:
            new.append(trail)
            trail = trail[1]
        total = self._known[id(trail)][1] if trail else np.zeros(len(self._places))
        for link in reversed(new):
            total = total.copy()
            for name, value in link[0].items():
                total[self._places[name]] += value
            self._known[id(link)] = (link, total)
        return total


class Model:
    """The samples, which were drawn under the weights `drawn`, as they would be under others."""

    def __init__(self, found: Sequence[Sample], drawn: Mapping[str, float]) -> None:
        self._names, self._drawn = list(drawn), np.array(list(drawn.values()))
        self._features = np.concatenate([each.features for each in found])
        self._scores = np.concatenate([each.scores for each in found])
        self._right = np.concatenate([each.right for each in found])
        self._sizes = [len(each.scores) for each in found]
        self._firsts = np.cumsum([0, *self._sizes[:-1]])

    def losses(self, weights: Mapping[str, float]) -> np.ndarray:
        """For each sample, in nats."""
        return self._losses(np.array([weights[name] for name in self._names]))[0]

    def fit(self, start: Mapping[str, float]) -> dict[str, float]:
        centre = np.array([start[name] for name in self._names])

        def cost(vector: np.ndarray) -> tuple[float, np.ndarray]:
            losses, gradient = self._losses(vector)
            away = vector - centre
            return losses.sum() + _PULL * away @ away, gradient + 2 * _PULL * away

        bounds = [(start[name] if name in HELD else None,) * 2 for name in self._names]
        best = optimize.minimize(cost, self._drawn, jac=True, method="L-BFGS-B", bounds=bounds).x
        return dict(zip(self._names, best.round(2).tolist(), strict=True))

    def _losses(self, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scores = self._scores + self._features @ (vector - self._drawn)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self._firsts), self._sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, self._firsts), self._sizes)
        right = np.add.reduceat(chances * self._right, self._firsts)
        each = np.repeat(right, self._sizes)
        gradient = -(chances * (self._right - each) / (_HOPELESS + each)) @ self._features
        return -np.log((_HOPELESS + right) / (1 + _HOPELESS)), gradient
