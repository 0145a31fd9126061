"""From what the search found to calibrated probabilities.

Each text is described by a few clues, such as Whisper's score for it and its score on hiss. A
weighted sum of them is the text's log-odds against its rivals, among which is "something else".
`python -m benchmarks.hearing.calibrate` fits the weights to synthetic voices in noise.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.speech.whisper.drafts import Draft, Source, chance
from companion.speech.whisper.lexicon import ANY_RHYME, RHYMES, Lexicon
from companion.speech.whisper.network import Decoded, Floats, Node
from companion.speech.whisper.search import Search, is_due
from companion.vocabulary import ScoredText, Vocabulary

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_MOST_RHYME_CHOICES = 25
_RHYME_CLUES = ("which rhyme", "which rhyme heard", "which rhyme expected", "rhyme repeated")


@dataclass(frozen=True)
class Candidate:
    text: str
    """Empty for "something else"."""

    clues: Mapping[str, float]


def candidates(
    drafts: Sequence[Draft], search: Search, expected: dict[Node, Decoded], vocabulary: Vocabulary
) -> list[Candidate]:
    found = []
    for draft in drafts:
        clues = _clues(draft, search, expected)
        for text, rhyme_clues in _with_rhymes(draft, search, expected):
            kind = "move" if vocabulary.meaning(text) else "talk"
            named = {f"{kind}: {name}": value for name, value in (clues | rhyme_clues).items()}
            found.append(Candidate(text, named))
    return [*found, Candidate("", {"else": 1.0})]


def _clues(draft: Draft, search: Search, expected: dict[Node, Decoded]) -> dict[str, float]:
    clues: dict[str, float] = defaultdict(float)
    clues["any"] = 1
    clues["fits a template"] = draft.branch is not None
    clues["is due"] = is_due(draft)
    for piece in draft.pieces:
        source = piece.source.value
        clues[f"{source} count"] += 1
        clues[f"{source} heard"] += piece.score(search.known)
        clues[f"{source} expected"] += piece.score(expected)
        if piece.source is Source.RHYME:
            clues["rhyme present"] += search.rhyme_after(piece.steps[0].before).present
    return clues


def _with_rhymes(
    draft: Draft, search: Search, expected: dict[Node, Decoded]
) -> Iterator[tuple[str, dict[str, float]]]:
    """The draft's text with the likelier choices of rhymes, and the clues to each choice."""
    choices = [(draft.text, "", np.zeros(len(_RHYME_CLUES)))]
    for piece in draft.pieces:
        if piece.source is not Source.RHYME:
            continue
        node = piece.steps[0].before
        opinions = [
            search.rhyme_after(node).which,
            _among_rhymes(search.known[node], search.lexicon),
            _among_rhymes(expected[node], search.lexicon),
        ]
        longer = [
            (text.replace(ANY_RHYME, rhyme, 1), rhyme, sums + np.append(own, rhyme == previous))
            for text, previous, sums in choices
            for rhyme, own in zip(RHYMES, np.transpose(opinions), strict=True)
        ]
        choices = sorted(longer, key=lambda choice: -choice[2][0])[:_MOST_RHYME_CHOICES]
    for text, _, sums in choices:
        yield text, dict(zip(_RHYME_CLUES, sums.tolist(), strict=True))


def _among_rhymes(decoded: Decoded, lexicon: Lexicon) -> Floats:
    scores = np.array([chance(decoded, sum(forms, ())) for forms in lexicon.rhymes], np.float32)
    shares: Floats = scores - np.logaddexp.reduce(scores)
    return shares


class Scales:
    def __init__(self) -> None:
        self._weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))

    def weigh(self, rivals: Sequence[Candidate]) -> list[ScoredText]:
        scores = np.array([self._score(rival) for rival in rivals])
        chances: dict[str, float] = defaultdict(float)
        for rival, share in zip(rivals, np.exp(scores - np.logaddexp.reduce(scores)), strict=True):
            chances[rival.text] += float(share)
        texts = [ScoredText(text, share) for text, share in chances.items() if text]
        return sorted(texts, key=lambda text: -text.probability)

    def _score(self, candidate: Candidate) -> float:
        return sum(self._weights.get(name, 0) * value for name, value in candidate.clues.items())
