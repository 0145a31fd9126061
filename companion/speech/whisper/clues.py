"""Describing each text that the search found by a few numbers, for weighing.py."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from companion.speech.whisper.drafts import Draft, Piece, Source, Step
from companion.speech.whisper.expectation import Expectation
from companion.speech.whisper.impression import Impression
from companion.speech.whisper.lexicon import ANY_RHYME, RHYMES, Lexicon
from companion.speech.whisper.rhymes import RhymeOpinion
from companion.speech.whisper.search import is_due
from companion.vocabulary import Vocabulary

_MOST_RHYME_CHOICES = 25
_RHYME_CLUES = ("which rhyme", "which rhyme heard", "which rhyme expected", "rhyme repeated")

Clues = dict[str, float]


@dataclass(frozen=True)
class Candidate:
    text: str
    is_move: bool
    clues: Clues


class Describer:
    """Describes drafts by the mean of one or more impressions of the same utterance."""

    def __init__(self, drafts: Sequence[Draft], lexicon: Lexicon, expectation: Expectation) -> None:
        self._drafts = drafts
        self._lexicon = lexicon
        pieces = [piece for draft in drafts for piece in draft.pieces]
        self._steps = [step for piece in pieces for step in (*piece.steps, *self._rhymes(piece))]
        self._expected = expectation.of_steps(self._steps)
        self._impressions: list[Impression] = []

    def add(self, impression: Impression) -> None:
        impression.follow(step.before for step in self._steps)
        self._impressions.append(impression)

    def candidates(self, vocabulary: Vocabulary) -> list[Candidate]:
        found = []
        for draft in self._drafts:
            clues = self._clues(draft)
            for text, rhyme_clues in self._with_rhymes(draft):
                found.append(Candidate(text, bool(vocabulary.meaning(text)), clues | rhyme_clues))
        return found

    def _heard(self, step: Step) -> float:
        return fmean(step.score(impression.known) for impression in self._impressions)

    def _opinions(self, step: Step) -> list[RhymeOpinion]:
        return [impression.rhyme_after(step.before) for impression in self._impressions]

    def _clues(self, draft: Draft) -> Clues:
        clues: Clues = defaultdict(float)
        clues["fits a template"] = draft.branch is not None
        slots = [piece.slot for piece in draft.pieces if piece.slot]
        clues["is due"] = self._lexicon.slots_are_due(slots) if slots else is_due(draft)
        filled = [piece.text for piece in draft.pieces if piece.source is Source.SLOT]
        clues["slot repeated"] = len(filled) - len(set(filled))
        for piece in draft.pieces:
            source, score = piece.source.value, sum(map(self._heard, piece.steps))
            clues["heard"] += score
            clues[f"{source} count"] += 1
            clues[f"{source} heard"] += score
            clues[f"{source} expected"] += sum(self._expected[step] for step in piece.steps)
            if piece.source is Source.SLOT:
                clues["slot onset heard"] += self._heard(piece.steps[0])
            if piece.source is Source.RHYME:
                opinions = self._opinions(piece.steps[0])
                clues["rhyme present"] += fmean(opinion.present for opinion in opinions)
        return dict(clues)

    def _rhymes(self, piece: Piece) -> list[Step]:
        """The step that the piece would have been for each of the five, if it is a rhyme."""
        if piece.source is not Source.RHYME:
            return []
        (step,) = piece.steps
        return [Step(step.before, step.after, sum(forms, ())) for forms in self._lexicon.rhymes]

    def _with_rhymes(self, draft: Draft) -> Iterator[tuple[str, Clues]]:
        """The draft's text with the likelier choices of rhymes, and the clues to each choice."""
        choices = [(draft.text, "", np.zeros(len(_RHYME_CLUES)))]
        for steps in filter(None, map(self._rhymes, draft.pieces)):
            scores = np.column_stack(
                [
                    np.mean([opinion.which for opinion in self._opinions(steps[0])], axis=0),
                    [self._heard(step) for step in steps],
                    [self._expected[step] for step in steps],
                ]
            )
            scores -= np.logaddexp.reduce(scores)
            longer = [
                (text.replace(ANY_RHYME, rhyme, 1), rhyme, sums + np.append(own, rhyme == last))
                for text, last, sums in choices
                for rhyme, own in zip(RHYMES, scores, strict=True)
            ]
            choices = sorted(longer, key=lambda choice: -choice[2][0])[:_MOST_RHYME_CHOICES]
        for text, _, sums in choices:
            yield text, dict(zip(_RHYME_CLUES, sums.tolist(), strict=True))
