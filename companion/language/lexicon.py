"""Turning text into the terms that a grammar reads."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from companion.language.words import squashed, words

PADDING = "padding"
SMALL = "small"
"""A word such as "you", which is as much at home in a move as in table talk."""
UNKNOWN = "unknown"
OFF_TOPIC = "off-topic"

_PUNCTUATION = re.compile(r"([.!?…]+|[,;:—–]|\s-\s)")
_SENTENCE_END = ".!?…"
_HESITATION = re.compile(r"u+[mh]+|e+r+m*|e+h+|a+h+|o+h*|h*m+|hm+h*|(ha)+h?|\w{4,}ly")


@dataclass(frozen=True, slots=True)
class Term:
    kind: str
    value: Hashable = None


@dataclass(frozen=True, slots=True)
class Token:
    """A word or phrase of an utterance, with every term that it could be."""

    terms: tuple[Term, ...]
    clause: int
    sentence: int

    @property
    def kind(self) -> str:
        return self.terms[0].kind


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    clause: int
    sentence: int


def terms(kind: str, listed: str, value: Hashable = None) -> list[tuple[str, Term]]:
    """The entries for a comma-separated list of ways to say one thing."""
    return [(wording, Term(kind, value)) for wording in listed.split(",")]


def singular_and_plural(phrase: str) -> list[str]:
    if phrase.endswith("s"):
        return [phrase[:-1]] if len(phrase) > 5 else []
    return [phrase + "s", re.sub("y$", "ies", phrase)]


class Lexicon:
    """The table's own words (phrases, names) are found first, and ordinary wording around them."""

    def __init__(
        self, own: Iterable[tuple[str, Term]], ordinary: Iterable[tuple[str, Term]]
    ) -> None:
        self._own: dict[str, tuple[Term, ...]] = {}
        for wording, term in own:
            known = self._own.get(squashed(wording), ())
            if term.kind not in {earlier.kind for earlier in known}:
                self._own[squashed(wording)] = (*known, term)
        self._ordinary = {squashed(wording): (term,) for wording, term in ordinary}
        self._longest = max(map(len, [*self._own, *self._ordinary]))

    def tokens(self, text: str) -> list[Token]:
        rest = _split(text)
        found: list[Token] = []
        while rest:
            length, own = self._match(rest, self._own)
            if not own:
                length, own = self._match_ordinary(rest)
            found.append(Token(own, rest[0].clause, rest[0].sentence))
            rest = rest[length:]
        return found

    def _match_ordinary(self, rest: Sequence[_Word]) -> tuple[int, tuple[Term, ...]]:
        # An idiom such as "oh dear" may swallow one of the table's words. Nothing else may.
        length, found = self._match(rest, self._ordinary)
        if found and found[0].kind == UNKNOWN:
            return length, found
        starts = (index for index in range(1, length) if self._match(rest[index:], self._own)[1])
        clause = [word for word in rest[: next(starts, length)] if word.clause == rest[0].clause]
        length, found = self._match(clause, self._ordinary)
        if found:
            return length, found
        return 1, (Term(PADDING if _HESITATION.fullmatch(rest[0].text) else UNKNOWN),)

    def _match(
        self, rest: Sequence[_Word], entries: Mapping[str, tuple[Term, ...]]
    ) -> tuple[int, tuple[Term, ...]]:
        """The longest entry that these words start with, however it is spaced."""
        best: tuple[int, tuple[Term, ...]] = (0, ())
        joined = ""
        for length, word in enumerate(rest, start=1):
            joined += word.text
            # "B, ear" must not become "bear", but "cry, baby" is nothing else.
            if len(joined) > self._longest or (best[0] and word.clause != rest[0].clause):
                break
            if joined in entries:
                best = (length, entries[joined])
        return best


def _split(text: str) -> list[_Word]:
    found = []
    sentence = 0
    for clause, piece in enumerate(_PUNCTUATION.split(text)):
        found += [_Word(word, clause, sentence) for word in words(piece)]
        sentence += bool(piece) and piece[0] in _SENTENCE_END
    return found
