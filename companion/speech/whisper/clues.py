"""Describing each text that the search found by a few numbers, for weighing.py."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from companion.speech.whisper.drafts import Draft, Piece, Source, Step
from companion.speech.whisper.expectation import Expectation
from companion.speech.whisper.lexicon import ANY_RHYME, RHYMES
from companion.speech.whisper.search import Search, is_due
from companion.vocabulary import Vocabulary

_MOST_RHYME_CHOICES = 25
_RHYME_CLUES = ("which rhyme", "which rhyme heard", "which rhyme expected", "rhyme repeated")

Clues = dict[str, float]


@dataclass(frozen=True)
class Candidate:
    text: str
    is_move: bool
    clues: Clues


def candidates(
    drafts: Sequence[Draft], search: Search, expectation: Expectation, vocabulary: Vocabulary
) -> list[Candidate]:
    pieces = [piece for draft in drafts for piece in draft.pieces]
    steps = [step for piece in pieces for step in (*piece.steps, *_each_rhyme(piece, search))]
    expected = expectation.of_steps(steps)
    found = []
    for draft in drafts:
        clues = _clues(draft, search, expected)
        for text, rhyme_clues in _with_rhymes(draft, search, expected):
            found.append(Candidate(text, bool(vocabulary.meaning(text)), clues | rhyme_clues))
    return found


def _clues(draft: Draft, search: Search, expected: dict[Step, float]) -> Clues:
    clues: Clues = defaultdict(float)
    clues["fits a template"] = draft.branch is not None
    clues["is due"] = is_due(draft)
    for piece in draft.pieces:
        source, score = piece.source.value, piece.score(search.known)
        clues["heard"] += score
        clues[f"{source} count"] += 1
        clues[f"{source} heard"] += score
        clues[f"{source} expected"] += sum(expected[step] for step in piece.steps)
        if piece.source is Source.SLOT:
            clues["slot onset heard"] += piece.steps[0].score(search.known)
        if piece.source is Source.RHYME:
            clues["rhyme present"] += search.rhyme_after(piece.steps[0].before).present
    return dict(clues)


def _each_rhyme(piece: Piece, search: Search) -> list[Step]:
    """The step that the piece would have been for each of the five, if it is a rhyme."""
    if piece.source is not Source.RHYME:
        return []
    (step,) = piece.steps
    return [Step(step.before, step.after, sum(forms, ())) for forms in search.lexicon.rhymes]


def _with_rhymes(
    draft: Draft, search: Search, expected: dict[Step, float]
) -> Iterator[tuple[str, Clues]]:
    """The draft's text with the likelier choices of rhymes, and the clues to each choice."""
    choices = [(draft.text, "", np.zeros(len(_RHYME_CLUES)))]
    for piece in draft.pieces:
        steps = _each_rhyme(piece, search)
        if not steps:
            continue
        opinions = np.array(
            [
                search.rhyme_after(steps[0].before).which,
                [step.score(search.known) for step in steps],
                [expected[step] for step in steps],
            ]
        ).T
        opinions -= np.logaddexp.reduce(opinions)
        longer = [
            (text.replace(ANY_RHYME, rhyme, 1), rhyme, sums + np.append(own, rhyme == previous))
            for text, previous, sums in choices
            for rhyme, own in zip(RHYMES, opinions, strict=True)
        ]
        choices = sorted(longer, key=lambda choice: -choice[2][0])[:_MOST_RHYME_CHOICES]
    for text, _, sums in choices:
        yield text, dict(zip(_RHYME_CLUES, sums.tolist(), strict=True))
