"""Reading any text as moves, commands or table talk. The games supply words and shapes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from math import prod
from typing import Any

from companion.language.common_words import COMMAND, ITS, MEAN, NAME, NO, YES
from companion.language.lexicon import OFF_TOPIC, PADDING, UNKNOWN, Lexicon, Term, Token
from companion.language.meanings import Answer, Command, Meaning, Name, Reading

# A strange word beside a game word ("nice headphones") says more than one set off by a comma.
STRANGE_NEARBY = 3
STRANGE_ELSEWHERE = 1
STRANGE_OFF_TOPIC = 5
FIT_WITH_STRANGE_WORDS = 0.85
FIT_FOR_EACH_POINT_TOO_STRANGE = 0.2

# One utterance is usually one move, so a split has to earn its place by fitting the game better.
FIT_OF_SPLIT = 0.25
FIT_OF_SPLIT_AT_FULL_STOP = 0.6
FIT_OF_IGNORED_SLIP = 0.1

LEAST_FIT = 0.02
MOVE_FIT = 0.2
MOST_READINGS = 12
MOST_TOKENS = 40
MOST_CHARACTERS = 500


@dataclass(frozen=True, slots=True)
class Span:
    """The terms of what may be one move, without the padding."""

    terms: tuple[Term, ...]

    def has(self, *kinds: str) -> bool:
        return any(term.kind in kinds for term in self.terms)

    def only(self, *kinds: str) -> bool:
        return all(term.kind in kinds for term in self.terms)

    def values(self, *kinds: str) -> list[Any]:
        return [term.value for term in self.terms if term.kind in kinds]


@dataclass(frozen=True, slots=True)
class Shape:
    """A span's meaning. The more it stands out from ordinary talk, the more slack it has."""

    meaning: Meaning
    slack: int = 0
    """How many points of strange words may surround it."""
    fit: float = 1.0


def common_shape(span: Span) -> Shape | None:
    """Commands, answers and bare names."""
    commands, names = span.values(COMMAND), span.values(NAME)
    if len(commands) == 1 and span.only(COMMAND, YES, NO, MEAN, ITS):
        return Shape(Command(commands[0]), slack=1)
    if len(set(names)) == 1 and span.only(NAME, YES, NO, MEAN, ITS):
        return Shape(Name(names[0], corrects=span.has(NO, MEAN)))
    if span.has(YES) != span.has(NO) and span.only(YES, NO, ITS):
        return Shape(Answer(span.has(YES)))
    return None


class Grammar:
    def __init__(
        self, lexicon: Lexicon, shape_of: Callable[[Span], Shape | None], slots: set[str]
    ) -> None:
        """`slots` are the kinds of term that a speaker can take back: "lager, no, grizzly"."""
        self._lexicon = lexicon
        self._shape_of = shape_of
        self._slots = slots
        self.readings = lru_cache(maxsize=8192)(self._readings)

    def meaning(self, text: str) -> tuple[Meaning, ...]:
        """The likeliest meanings of a text. Table talk has none."""
        readings = self.readings(text)
        return readings[0].meanings if readings and readings[0].fit >= MOVE_FIT else ()

    def _readings(self, text: str) -> tuple[Reading, ...]:
        """Every way to take a text, best fit first."""
        if len(text) > MOST_CHARACTERS:
            return ()
        tokens = self._lexicon.tokens(text)
        if len(tokens) > MOST_TOKENS:
            return ()
        strangeness = self._strangeness(tokens)
        best: dict[tuple[Meaning, ...], float] = {}
        for sequence, fit in self._sequences(tokens):
            for shapes, split_fit in self._splits(sequence):
                meanings = tuple(shape.meaning for shape in shapes)
                slack = max(shape.slack for shape in shapes)
                total = fit * split_fit * _fit_among_strange_words(strangeness, slack)
                best[meanings] = max(total, best.get(meanings, 0.0))
        ranked = sorted(best.items(), key=lambda item: -item[1])[:MOST_READINGS]
        return tuple(Reading(meanings, fit) for meanings, fit in ranked if fit >= LEAST_FIT)

    def _strangeness(self, tokens: Sequence[Token]) -> int:
        filler = (PADDING, UNKNOWN, OFF_TOPIC)
        busy = {token.clause for token in tokens if token.terms[0].kind not in filler}
        with_slot = {token.clause for token in tokens if token.terms[0].kind in self._slots}
        points = 0
        for token in tokens:
            if token.terms[0].kind == OFF_TOPIC:
                points += STRANGE_OFF_TOPIC
            elif token.terms[0].kind == UNKNOWN:
                nearby = token.clause in (with_slot or busy)
                points += STRANGE_NEARBY if nearby else STRANGE_ELSEWHERE
        return points

    def _sequences(self, tokens: Sequence[Token]) -> Iterator[tuple[list[Token], float]]:
        """The meaningful tokens with one term each, with and without the speaker's slips."""
        kept = [each for each in tokens if each.terms[0].kind not in (PADDING, UNKNOWN, OFF_TOPIC)]
        for choice in islice(product(*(token.terms for token in kept)), 8):
            pairs = zip(choice, kept, strict=True)
            sequence = [Token((term,), token.clause, token.sentence) for term, token in pairs]
            mended = self._without_slips(sequence)
            yield mended, 1.0
            if len(mended) < len(sequence):
                yield sequence, FIT_OF_IGNORED_SLIP

    def _without_slips(self, sequence: list[Token]) -> list[Token]:
        """Shorten "lager, no, grizzly" to "grizzly"."""
        mended: list[Token] = []
        for token in sequence:
            kind = token.terms[0].kind
            start = len(mended)
            while start and mended[start - 1].terms[0].kind in (NO, MEAN):
                start -= 1
            takes_back = 0 < start < len(mended) and mended[start - 1].terms[0].kind == kind
            if kind in self._slots and takes_back:
                del mended[start - 1 :]
            mended.append(token)
        return mended

    def _splits(self, sequence: list[Token]) -> list[tuple[tuple[Shape, ...], float]]:
        """The best ways to cut a sequence into moves."""
        ending_at: list[list[tuple[tuple[Shape, ...], float]]] = [[((), 1.0)]]
        for end in range(1, len(sequence) + 1):
            found = []
            for start in range(end):
                span = Span(tuple(token.terms[0] for token in sequence[start:end]))
                shape = ending_at[start] and (common_shape(span) or self._shape_of(span))
                if shape:
                    fit = shape.fit * _fit_of_cut(sequence, start)
                    found += [((*shapes, shape), fit * rest) for shapes, rest in ending_at[start]]
            ending_at.append(sorted(found, key=lambda item: -item[1])[:MOST_READINGS])
        if not sequence or not ending_at[-1]:
            return []
        # Words that can only be several moves are no less likely to be moves for that.
        best = max(fit / prod(each.fit for each in shapes) for shapes, fit in ending_at[-1])
        return [(shapes, fit / best) for shapes, fit in ending_at[-1]]


def _fit_of_cut(sequence: Sequence[Token], start: int) -> float:
    if start == 0:
        return 1.0
    before, first = sequence[start - 1], sequence[start]
    if before.sentence != first.sentence:
        return FIT_OF_SPLIT_AT_FULL_STOP
    return FIT_OF_SPLIT if before.clause != first.clause else FIT_OF_SPLIT / 2


def _fit_among_strange_words(points: int, slack: int) -> float:
    if not points:
        return 1.0
    return FIT_WITH_STRANGE_WORDS * FIT_FOR_EACH_POINT_TOO_STRANGE ** max(0, points - slack)
