"""How one utterance extends the beam: by each move or request that it could be, or as talk."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from operator import attrgetter, itemgetter
from typing import Any

from companion.games.features import Feature, Features
from companion.games.interface import Interpreter
from companion.games.position import Candidate, Moves, Played, Position, Source, play_next, replayed
from companion.games.rules import General, IllegalMoveError, Move, State
from companion.language.intents import ANSWERS, Intent
from companion.language.parse import ANY_TIME, Clause
from companion.referee.inference.beam import (
    FAINTEST,
    LONG_LULL,
    WIDTH,
    Beam,
    Hypothesis,
    Request,
    normalised,
    shares,
)
from companion.referee.inference.scorer import Alternative, log_of, odds

LULL_CURVE = 1.5
"""Higher lets a few lines of talk pass between moves for free, and notices a conversation later."""


@dataclass(frozen=True)
class Extension:
    """One utterance's circumstances."""

    beam: Beam
    interpreter: Interpreter[Any]
    number: int
    source: Source
    faintness: float
    expected: frozenset[str]
    """The intents that would answer the open question."""
    asked: Played[Any] | None
    """The move that it is about."""
    speaker: int | None
    _tried: dict[tuple[int, Move, Source], Moves] = field(default_factory=dict)

    def hypotheses(self, nbest: Sequence[Alternative]) -> list[Hypothesis]:
        """Every one that the utterance can lead to."""
        parents = [each.carried_on() for each in self.beam.hypotheses]
        scores = [odds(each.features) for each in nbest]
        total = sum(scores)
        tries = [
            (parent.weight * score, parent, alternative)
            for parent in parents
            for alternative, score in zip(nbest, scores, strict=True)
        ]
        offspring: dict[Hashable, list[Hypothesis]] = defaultdict(list)
        for _, parent, (clauses, features) in nlargest(WIDTH, tries, key=itemgetter(0)):
            branch = [parent.weighed(features, weight=parent.weight / total, clauses=clauses)]
            for clause in clauses:
                branch = [child for each in _best(branch) for child in self._children(each, clause)]
            if len(clauses) == 1 and self.asked:
                branch += self._confirming(parent, parents, Alternative(clauses, features), total)
            for child in branch:
                finished = child.weighed(self._utterance_features(parent, child))
                offspring[id(parent), _shape(child, parent)].append(finished)
        children = [child for rivals in offspring.values() for child in _by_the_claim(rivals)]
        return normalised([child for child in children if child.weight] or parents)

    def _utterance_features(self, parent: Hypothesis, child: Hypothesis) -> Features:
        quiet = self.number - max(parent.last_move, parent.hinted_at, self.beam.since) - 1
        lull = (min(max(0, quiet), LONG_LULL) / LONG_LULL) ** LULL_CURVE
        spoken = self.source is Source.SPOKEN
        if child.understood:
            return {Feature.END_OF_LULL: lull, Feature.END_OF_SPOKEN_LULL: lull * spoken}
        features: Features = {Feature.LULL: lull, Feature.SPOKEN_LULL: lull * spoken}
        if child.requests:
            # One "Referee" serves all the requests of its line.
            addressed = any(clause.addressed for clause in child.clauses) * len(child.requests)
            return {**features, Feature.REQUEST: 1, Feature.ADDRESSED: addressed}
        return {**features, Feature.SPOKEN_TALK: spoken, Feature.FAINT: self.faintness}

    def _confirming(
        self, parent: Hypothesis, parents: Sequence[Hypothesis], said: Alternative, total: float
    ) -> Iterator[Hypothesis]:
        """The words as a yes or a no to "Was that ...?". They settle it, whatever the odds were."""
        agrees, any_time = self._agrees(parent), said.clauses[0].at(ANY_TIME)
        intents = (Intent.YES,) if agrees else (Intent.NO, Intent.OBJECT)
        if likelihood := sum(any_time.get(intent, 0.0) for intent in intents):
            weight = parent.weight / total / shares(parents, self._agrees)[agrees]
            features = {**said.features, Feature.ANSWER: 1, Feature.LOG_INTENT: log_of(likelihood)}
            yield parent.weighed(features, weight=weight, confirmed=agrees, understood=True)

    def _agrees(self, hypothesis: Hypothesis) -> bool:
        assert self.asked
        rival = hypothesis.rival_of(self.asked)
        moves = (rival.move.public(), self.interpreter.without_card(rival)) if rival else ()
        return self.asked.move.public() in moves

    def _children(self, parent: Hypothesis, said: Clause) -> list[Hypothesis]:
        position = self._position(parent)
        talk = _as_talk(said, next(iter(self.interpreter.due(position))))
        children = list(self._filling(parent, position, said))
        for due, intent, features in self._intents(parent, position, said):
            candidates = list(self.interpreter.candidates(position, intent, said))
            children += self._taking_each(parent, candidates, features)
            is_idle = intent in ANSWERS and not said.addressed
            if intent in self.expected or (due == ANY_TIME and not (candidates or is_idle)):
                features[Feature.ANSWER] = intent in self.expected
                requests = (*parent.requests, Request(intent, said))
                children.append(parent.weighed(features, requests=requests))
            elif not candidates and not set(features) - {Feature.LOG_INTENT}:
                talk += said.at(due)[intent]
        ways: list[Features] = [{Feature.LOG_INTENT: log_of(talk)}, {Feature.STRAY: 1}]
        children.append(parent.weighed(max(ways, key=odds)))
        return [*children, *self._after_unheard_moves(parent, said)]

    def _after_unheard_moves(self, parent: Hypothesis, said: Clause) -> Iterator[Hypothesis]:
        """Each costs weight, which is what ends a run of them."""
        skipped, least = [parent], FAINTEST * WIDTH
        lines_since_a_move = self.number - parent.last_move - 1
        while hopeful := [each for each in skipped if each.weight * said.likeliest_move > least]:
            is_garbled, lines_since_a_move = lines_since_a_move > 0, lines_since_a_move - 1
            skipped = _best(later for each in hopeful for later in self._skipping(each, is_garbled))
            for each in skipped:
                yield from self._playing_on(each, said)

    def _intents(
        self, parent: Hypothesis, position: Position[Any], said: Clause
    ) -> Iterator[tuple[str, str, dict[str, float]]]:
        for due, names in (*self.interpreter.due(position).items(), (ANY_TIME, ())):
            for intent, likelihood in said.at(due).items():
                if intent != Intent.TALK and parent.weight * likelihood > FAINTEST:
                    features = dict.fromkeys(names, 1.0) | {Feature.LOG_INTENT: log_of(likelihood)}
                    yield due, intent, features

    def _playing_on(self, parent: Hypothesis, said: Clause) -> Iterator[Hypothesis]:
        """After a move that went unheard. A gap needs a whole further move to show for it."""
        position, is_gap = self._position(parent), parent.moves[-1].source is Source.GAP
        for _, intent, features in self._intents(parent, position, said):
            candidates = self.interpreter.candidates(position, intent, said)
            for child in self._taking_each(parent, candidates, features):
                if len(child.moves) > len(parent.moves) or (child.only_begun and not is_gap):
                    yield child

    def _filling(
        self, parent: Hypothesis, position: Position[Any], said: Clause
    ) -> Iterator[Hypothesis]:
        """The words as the answer to the question about the first open gap."""
        if (gap := position.gap(Move)) is None:
            return
        answers = self.interpreter.answers(position, gap, said)
        yield from self._taking_each(parent, answers, {Feature.ANSWER: 1})
        missed, later = parent.moves[gap], len(parent.moves) - gap - 1
        # Words that are a whole new move, such as a call, are no answer to "Who called?".
        if not later or self.interpreter.with_player(missed.move, 0):
            return
        then = Position(missed.before, parent.moves[:gap], spoken=position.spoken)
        was_just_asked = later == 1 and self.beam.log.gap is not None
        when = Feature.GAP_FILLED_AT_ONCE if was_just_asked else Feature.GAP_FILLED_LATE
        for intent, likelihood in said.at(next(iter(self.interpreter.due(then)))).items():
            fillings = [
                each._replace(replaces=gap, hint=None)
                for each in self.interpreter.candidates(then, intent, said)
                if type(each.move) is type(missed.move)
                and not (each.only_begun or each.leaves_gap or each.replaces is not None)
            ]
            features: Features = {when: 1, Feature.LOG_INTENT: log_of(likelihood)}
            yield from self._taking_each(parent, fillings, features)

    def _skipping(self, parent: Hypothesis, is_garbled: bool) -> Iterator[Hypothesis]:
        """With one move in it that the referee did not hear."""
        for candidate in self.interpreter.unheard(self._position(parent)):
            assert candidate.move is not None
            features = _features_of(candidate)
            if Feature.MISSED in features:
                features[Feature.MISSED_TYPED] = self.source is not Source.SPOKEN
                features[Feature.MISSED_AS_TALK] = is_garbled
            source = Source.GAP if candidate.leaves_gap else Source.INFERRED
            if parent.weight * odds(features) < FAINTEST:
                continue
            made = self._play(parent.state, candidate.move, source)
            yield self._moved(parent, features, made[-1], (*parent.moves, *made), hint=None)

    def _position(self, hypothesis: Hypothesis) -> Position[Any]:
        hint = hypothesis.hint if self.number - hypothesis.hinted_at < LONG_LULL else None
        asked = self.asked.move if self.asked else None
        return Position(
            hypothesis.state,
            hypothesis.moves,
            hint,
            asked,
            self.source is Source.SPOKEN,
            self.speaker,
        )

    def _taking_each(
        self, parent: Hypothesis, candidates: Iterable[Candidate], features: Features
    ) -> Iterator[Hypothesis]:
        weight = parent.weight * odds(features)
        for candidate in candidates:
            if weight * candidate.chance < FAINTEST:
                continue
            child = parent.weighed(
                {**features, **_features_of(candidate)},
                hint=candidate.hint,
                hinted_at=self.number if candidate.hint else 0,
                only_begun=candidate.only_begun,
                understood=True,
            )
            if child.weight > FAINTEST:
                try:
                    yield from self._taking(child, candidate)
                except IllegalMoveError as error:
                    if not isinstance(error.rule, General):
                        is_spoken = self.source is Source.SPOKEN
                        rarity = Feature.FORBIDDEN_SPOKEN if is_spoken else Feature.FORBIDDEN
                        yield child.weighed({rarity: 1}, hint=None, only_begun=False, refused=error)

    def _taking(self, parent: Hypothesis, candidate: Candidate) -> Iterator[Hypothesis]:
        if candidate.move is None:
            yield parent._replace(refused=candidate.breaks and IllegalMoveError(candidate.breaks))
            return
        place = len(parent.moves) if candidate.replaces is None else candidate.replaces
        old, *later = parent.moves[place:] or (None,)
        source = Source.GAP if candidate.leaves_gap else self.source
        made = self._play(old.before if old else parent.state, candidate.move, source)
        if candidate.only_begun and made[-1].after.turn is not None:
            yield parent
        elif old is None:
            moves, deeds = (*parent.moves, *made), (*parent.made, made[-1].move)
            child = self._moved(parent, {}, made[-1], moves, made=deeds, only_begun=False)
            yield from (
                self._taking(child, Candidate(1, candidate.then)) if candidate.then else [child]
            )
        else:
            fills, new = old.source is Source.GAP, made[-1]
            number = old.utterance if fills or later else self.number
            new = Played(new.before, new.move, new.after, source, number)
            moves = replayed((*parent.moves[:place], *made[:-1], new), parent.moves[place + 1 :])
            if len(moves) >= len(parent.moves):
                yield parent._replace(
                    state=moves[-1].after,
                    moves=moves,
                    made=(*parent.made, new.move),
                    corrected=True,
                    filled=place if fills else parent.filled,
                )

    def _moved(
        self, parent: Hypothesis, features: Features, new: Played[Any], moves: Moves, **changes: Any
    ) -> Hypothesis:
        hidden = self.interpreter.secret_features(new.before, new.move)
        child = parent._replace(secret=parent.secret * odds(hidden), trail=(hidden, parent.trail))
        known = {**features, **self.interpreter.features(new.before, new.move)}
        return child.weighed(known, state=new.after, moves=moves, **changes)

    def _play(self, before: State, move: Move, source: Source) -> Moves:
        """Many parses try the same move. The result holds `before`, so its id stays its own."""
        key = (id(before), move, source)
        if key not in self._tried:
            self._tried[key] = play_next(before, move, source, self.number)
        return self._tried[key]


def _best(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    alive = [each for each in hypotheses if each.weight > FAINTEST]
    return nlargest(WIDTH, alive, key=attrgetter("weight"))


def _features_of(candidate: Candidate) -> dict[str, float]:
    return dict.fromkeys(candidate.features, 1.0) | {
        Feature.LOG_ARGUMENTS: log_of(candidate.chance)
    }


def _as_talk(said: Clause, due: str) -> float:
    """Players chat most between turns. But a long conversation is no sign that a turn ended."""
    steps = [intents for step, intents in said.likelihoods.items() if step != ANY_TIME]
    talk = [intents.get(Intent.TALK, 0.0) for intents in steps]
    if all(own > sum(intents.values()) / 2 for own, intents in zip(talk, steps, strict=True)):
        return max(talk, default=0.0)
    return said.at(due).get(Intent.TALK, 0.0)


def _shape(child: Hypothesis, parent: Hypothesis) -> Hashable:
    """The same for those that differ only in which cards were heard, and missed nothing anew."""
    new = child.moves[len(parent.moves) :]
    missed = tuple(played.move for played in new if played.source is Source.GAP)
    return tuple(map(type, child.made)), missed, child.corrected


def _by_the_claim(rivals: list[Hypothesis]) -> list[Hypothesis]:
    """A sealed claim may tell which rhyme was said. Whether any was said, it must not sway."""
    mean = sum(each.weight * each.secret for each in rivals)
    if not mean or all(each.secret == rivals[0].secret for each in rivals):
        return rivals
    mean /= sum(each.weight for each in rivals)
    return [each._replace(weight=each.weight * each.secret / mean, secret=mean) for each in rivals]
