"""Ruling on one utterance by itself, at a step of a game in which any card is possible."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.games.bear.cards import Card
from companion.games.bear.interpreter import BearInterpreter
from companion.games.bear.state import Step
from companion.games.bear.terms import CARD
from companion.language.lexicon import PHRASE
from companion.language.phrase_table import PhraseTable
from companion.language.reading import Segment
from companion.language.roster import Roster
from companion.referee.thresholds import Verdict, verdict_for, when_due
from companion.vocabulary import ScoredText


class JudgedStep(StrEnum):
    CLAIM = "claim"
    GUESS = "guess"
    REVEAL = "reveal"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    ranked: list[tuple[tuple[Card, ...], float]]
    """Each reading's cards and probability, likeliest first."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.ranked[0][0] if self.ranked else ()

    @property
    def confidence(self) -> float:
        return self.ranked[0][1] if self.ranked else 0.0


class Judge:
    def __init__(self, step: JudgedStep, table: PhraseTable, names: Sequence[str] = ()) -> None:
        self._step = step
        interpreter = BearInterpreter(Roster(tuple(names), tuple(names), table))
        self._reader = interpreter.reader
        game_step = Step.ATTACK if step is JudgedStep.CLAIM else Step(step)
        self.vocabulary = interpreter.vocabulary(game_step)

    def rule(self, texts: Sequence[ScoredText]) -> Judgement:
        chances: dict[tuple[Card, ...], float] = defaultdict(float)
        for scored in texts:
            if len(self.vocabulary.meaning(scored.text)) != 1:
                continue
            if cards := self._cards(self._reader.readings(scored.text)[0].segments[0]):
                chances[cards] += scored.probability
        chances = when_due(chances)
        ranked = sorted(chances.items(), key=lambda item: -item[1])
        best = max(chances.values(), default=0.0)
        return Judgement(verdict_for(best, sum(chances.values())), ranked)

    def _cards(self, said: Segment) -> tuple[Card, ...]:
        kinds = (PHRASE,) if self._step is JudgedStep.GUESS else (CARD, PHRASE)
        cards = sorted(card for card, chance in said.values(*kinds).items() if chance > 0.5)
        return tuple(cards) if len(cards) == (2 if self._step is JudgedStep.CLAIM else 1) else ()
