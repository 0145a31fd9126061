"""The engine: encode, search, and weigh what was found against what Whisper expects anyway."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.whisper.lexicon import ANY_RHYME, RHYMES, Lexicon, Speller, Word
from companion.speech.whisper.network import Decoded, Network, Node
from companion.speech.whisper.search import Draft, Search, chance, prompt_node, score_of
from companion.vocabulary import ScoredText, Vocabulary

_LONGEST_SECONDS = 8
_FINALISTS = 8


class WhisperEngine:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._speller = Speller(folder / "tokenizer.json")
        noise = np.random.default_rng(0).standard_normal(SAMPLE_RATE).astype(np.float32)
        self._unrelated = self._network.encode(noise)
        self._rarity = cache(self._measure_rarity)

    def can_hear(self, phrase: str) -> bool:
        return any(letter.isalnum() for letter in phrase)

    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        if len(audio) > _LONGEST_SECONDS * SAMPLE_RATE or not audio.any():
            return []
        lexicon = Lexicon(vocabulary, self._speller)
        search = Search(self._network, self._network.encode(audio), lexicon, self._rarity)
        drafts = sorted(search.run(), key=lambda draft: -draft.rank)
        due = [draft for draft in drafts if draft.branch and draft.branch.completes_due]
        greedy = [draft for draft in drafts if draft.greedy]
        finalists = {d.node: d for d in [*greedy, *drafts[:_FINALISTS], *due[:1]]}.values()
        expected: dict[Node, Decoded] = {}
        parents = [draft.node.parent for draft in finalists if draft.node.parent]
        self._network.decode(self._unrelated, parents, expected)
        weights: dict[str, float] = defaultdict(float)
        for draft in finalists:
            bias = score_of(draft.steps, expected)
            for text, share in _spelt_out(draft, lexicon, search.known, expected):
                prior = 0.0
                if vocabulary.meaning(text):
                    prior = 2.0 if draft in due else 0.0
                    prior -= 0.5 * bias + 3
                else:
                    prior -= 0.2 * bias
                weights[text] += share * np.exp(draft.score + prior)
        total = sum(weights.values())
        texts = [ScoredText(text, float(weight / total)) for text, weight in weights.items()]
        return sorted(texts, key=lambda text: -text.probability)

    def _measure_rarity(self, word: Word) -> float:
        """How much less Whisper expects this word than a common one, in nats."""
        start = prompt_node(self._speller.prompt)
        first = start.child(word.forms[-1][0])
        known: dict[Node, Decoded] = {}
        last = first
        for token in word.forms[-1][1:]:
            last = last.child(token)
        self._network.decode(self._unrelated, [last], known)
        score = chance(known[start], tuple({tokens[0] for tokens in word.forms}))
        for parent, node in itertools.pairwise(last.path()[len(self._speller.prompt) :]):
            score += chance(known[parent], (node.token,))
        return -0.4 * score


def _spelt_out(
    draft: Draft, lexicon: Lexicon, heard: dict[Node, Decoded], expected: dict[Node, Decoded]
) -> Iterator[tuple[str, float]]:
    """The draft's text with each choice of rhymes, and that choice's share."""
    tokens = {token for tokens in lexicon.rhymes.values() for token in tokens}
    choices = []
    for step in draft.steps:
        if set(step.alike) == tokens and step.node.parent:
            scores = [
                chance(heard[step.node.parent], tokens)
                - 0.7 * chance(expected[step.node.parent], tokens)
                for tokens in lexicon.rhymes.values()
            ]
            shares = np.exp(scores - np.logaddexp.reduce(scores))
            choices.append([pair for pair in zip(RHYMES, shares, strict=True) if pair[1] > 0.003])
    for choice in itertools.product(*choices):
        text = draft.text
        for rhyme, _ in choice:
            text = text.replace(ANY_RHYME, rhyme, 1)
        yield text, float(np.prod([share for _, share in choice]))
