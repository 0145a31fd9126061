"""Reading any text as moves, commands or table talk. The games supply words and shapes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, product
from typing import Any

from companion.language.common_words import COMMAND, ITS, MEAN, NAME, NO, YES
from companion.language.lexicon import OFF_TOPIC, PADDING, SMALL, UNKNOWN, Lexicon, Term, Token
from companion.language.meanings import Answer, Command, Meaning, Name, Order, Reading

# A strange word beside a game word ("nice headphones") says more than one set off by a comma.
STRANGE_NEARBY = 3
STRANGE_ELSEWHERE = 1
STRANGE_OFF_TOPIC = 8
FIT_WITH_STRANGE_WORDS = 0.85
# Too strange to count now, but not dropped: later play may show that it was a move after all.
FIT_WHEN_TOO_STRANGE = 0.25
FIT_FOR_EACH_FURTHER_POINT = 0.6

# One utterance is usually one move, so a split has to earn its place by fitting the game better.
FIT_OF_SPLIT = 0.25
FIT_OF_SPLIT_AT_FULL_STOP = 0.6
FIT_OF_RUN_ON = 0.3
FIT_OF_IGNORED_SLIP = 0.2

LEAST_FIT = 0.02
MOVE_FIT = 0.5
MOST_READINGS = 12
LONGEST_MOVE = 10
"""In terms, which leaves out the padding."""
MOST_TOKENS = 40
MOST_CHARACTERS = 500

_FILLER = (PADDING, SMALL, UNKNOWN, OFF_TOPIC)


@dataclass(frozen=True, slots=True)
class Span:
    """The terms of what may be one move, without the padding."""

    terms: tuple[Term, ...]
    unbroken: bool = False
    """Whether it was said without a pause."""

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


@dataclass(frozen=True, slots=True)
class _Split:
    meanings: tuple[Meaning, ...] = ()
    slack: int = 0
    fit: float = 1.0
    cuts: float = 1.0
    """How natural the places are where one move ends and the next begins."""

    def followed_by(self, shape: Shape, cut: float) -> "_Split":
        meanings, slack = (*self.meanings, shape.meaning), max(self.slack, shape.slack)
        return _Split(meanings, slack, self.fit * shape.fit, self.cuts * cut)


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
        # An engine's texts differ in a word or two, so most of their spans have been met before.
        self._shape_of = lru_cache(maxsize=8192)(lambda span: common_shape(span) or shape_of(span))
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
            for split in self._splits(sequence):
                setting = _fit_among_strange_words(strangeness, split.slack)
                total = fit * split.fit * split.cuts * setting
                best[split.meanings] = max(total, best.get(split.meanings, 0.0))
        ranked = sorted(best.items(), key=lambda item: -item[1])[:MOST_READINGS]
        return tuple(Reading(meanings, fit) for meanings, fit in ranked if fit >= LEAST_FIT)

    def _strangeness(self, tokens: Sequence[Token]) -> int:
        busy = {token.clause for token in tokens if token.kind not in _FILLER}
        with_slot = {token.clause for token in tokens if token.kind in self._slots}
        points = 0
        for token in tokens:
            if token.kind == OFF_TOPIC:
                points += STRANGE_OFF_TOPIC
            elif token.kind in (SMALL, UNKNOWN):
                nearby = token.kind == UNKNOWN and token.clause in (with_slot or busy)
                points += STRANGE_NEARBY if nearby else STRANGE_ELSEWHERE
        return points

    def _sequences(self, tokens: Sequence[Token]) -> Iterator[tuple[list[Token], float]]:
        """The meaningful tokens with one term each, with and without the speaker's slips."""
        kept = [each for each in tokens if each.kind not in _FILLER]
        # Before a move, "I don't know" is only a hesitation.
        kept = [each for each in kept if each.terms[0].value is not Order.DONT_KNOW] or kept
        for choice in islice(product(*(token.terms for token in kept)), 8):
            pairs = zip(choice, kept, strict=True)
            sequence = [Token((term,), token.clause, token.sentence) for term, token in pairs]
            mended = self._without_slips(sequence)
            yield mended, 1.0
            if len(mended) < len(sequence):
                yield sequence, FIT_OF_IGNORED_SLIP

    def _without_slips(self, sequence: list[Token]) -> list[Token]:
        """Shorten "lager, no, grizzly" to "grizzly", and the same for a pair said over."""
        mended: list[Token] = []
        for index, token in enumerate(sequence):
            slots = [at for at, each in enumerate(mended) if each.kind in self._slots]
            if slots and mended[slots[-1]].kind == token.kind and _takes_back(mended[slots[-1] :]):
                clause = [each for each in sequence[index:] if each.clause == token.clause]
                said_over = sum(each.kind == token.kind for each in clause)
                same_kind = [at for at in slots if mended[at].kind == token.kind]
                del mended[same_kind[-said_over:][0] :]
            mended.append(token)
        return mended

    def _splits(self, sequence: list[Token]) -> list[_Split]:
        """The best ways to cut a sequence into moves."""
        ending_at = [[_Split()]]
        for end in range(1, len(sequence) + 1):
            found = []
            for start in range(max(0, end - LONGEST_MOVE), end):
                shape = self._shape_between(sequence, start, end) if ending_at[start] else None
                if shape:
                    cut = _fit_of_cut(sequence, start)
                    found += [split.followed_by(shape, cut) for split in ending_at[start]]
            found.sort(key=lambda split: -split.fit * split.cuts)
            ending_at.append(found[:MOST_READINGS])
        splits = ending_at[-1] if sequence else []
        # Words that can only be several moves are no less likely to be moves for that.
        fewest_cuts = max((split.cuts for split in splits if split.fit >= MOVE_FIT), default=1.0)
        return [replace(split, cuts=min(1.0, split.cuts / fewest_cuts)) for split in splits]

    def _shape_between(self, sequence: list[Token], start: int, end: int) -> Shape | None:
        tokens = sequence[start:end]
        span = Span(tuple(each.terms[0] for each in tokens), tokens[0].clause == tokens[-1].clause)
        shape = self._shape_of(span)
        if shape is None or end == len(sequence):
            return shape
        if isinstance(shape.meaning, Name):
            return None  # A name belongs to the move that follows it.
        last, following = tokens[-1], sequence[end]
        runs_on = last.clause == following.clause and {last.kind, following.kind} <= self._slots
        return replace(shape, fit=shape.fit * FIT_OF_RUN_ON) if runs_on else shape


def _takes_back(tokens: Sequence[Token]) -> bool:
    return any(token.kind in (NO, MEAN) for token in tokens)


def _fit_of_cut(sequence: Sequence[Token], start: int) -> float:
    if start == 0:
        return 1.0
    before, first = sequence[start - 1], sequence[start]
    if before.sentence != first.sentence:
        return FIT_OF_SPLIT_AT_FULL_STOP
    return FIT_OF_SPLIT if before.clause != first.clause else FIT_OF_SPLIT / 2


def _fit_among_strange_words(points: int, slack: int) -> float:
    if points <= slack:
        return FIT_WITH_STRANGE_WORDS if points else 1.0
    return FIT_WHEN_TOO_STRANGE * FIT_FOR_EACH_FURTHER_POINT ** (points - slack - 1)
