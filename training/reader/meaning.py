"""What the reader makes of a text, for tests and benchmarks that judge what an engine heard."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.games.interface import Interpreter
from companion.language.gazetteer import NUMBER, ORDINAL, REFEREE
from companion.language.intents import Intent
from companion.language.parse import ANY_TIME, Clause, Reader
from companion.referee.inference.scorer import alternatives, odds
from companion.vocabulary import ScoredText, Vocabulary


class Meaning(NamedTuple):
    intent: str
    arguments: tuple[Hashable, ...] = ()


@dataclass(frozen=True)
class ReadVocabulary(Vocabulary):
    """The vocabulary of one step, with the reader beside it."""

    reader: Reader
    step: str

    def meaning(self, text: str) -> tuple[Meaning, ...]:
        """One item for each move in the text. Table talk has none."""
        clauses = [each for parse in self.reader.parses(text)[:1] for each in parse.clauses]
        return tuple(filter(None, (_meaning(clause, self.step) for clause in clauses)))

    def chances(self, texts: Sequence[ScoredText]) -> Counter[tuple[Meaning, ...]]:
        """Of each meaning, once the scorer has calibrated the engine's probabilities."""
        read = [(self.reader.parses(each.text), each.probability) for each in texts]
        nbest = alternatives(read, self.step)
        total, found = sum(odds(each.features) for each in nbest), Counter()
        text_of = {
            parse.clauses: each.text for each in texts for parse in self.reader.parses(each.text)
        }
        for clauses, features in nbest:
            if clauses and (meaning := self.meaning(text_of[clauses])):
                found[meaning] += odds(features) / total
        return found


def read_vocabulary(interpreter: Interpreter[Any], step: str) -> ReadVocabulary:
    return ReadVocabulary(
        **vars(interpreter.vocabulary(step)), reader=interpreter.reader, step=step
    )


def _meaning(said: Clause, due: str) -> Meaning | None:
    """The likeliest intent, if it is more than talk now or at the step that it suits best."""
    steps = [step for step in said.likelihoods if step != ANY_TIME]
    suited = max(steps, key=lambda step: sum(said.at(step).values()), default=due)
    for step in (due, suited):
        intents = {**said.at(ANY_TIME), **said.at(step)}
        talk = intents.pop(Intent.TALK, 0.0)
        if sum(intents.values()) > max(talk, 0.1):
            things = [each for each in said.mentions if each.kind not in (NUMBER, ORDINAL, REFEREE)]
            meant = {each.value: None for each in things if each.chance > 0.5}
            return Meaning(max(intents, key=intents.__getitem__), tuple(sorted(meant, key=str)))
    return None
