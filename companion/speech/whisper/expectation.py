"""What Whisper expects to write before it has heard anything.

It would rather write "here" than "ear", and "longer" than "lager". Scoring the same tokens on
sound that holds no speech measures that bias, so that it can be taken off again.
"""

from collections.abc import Iterable

import numpy as np

from companion.speech.engine import SAMPLE_RATE
from companion.speech.whisper.drafts import Step, prompt_node, steps_for
from companion.speech.whisper.lexicon import Speller, Word
from companion.speech.whisper.network import Decoded, Network, Node


class Expectation:
    def __init__(self, network: Network, speller: Speller) -> None:
        self._network = network
        self._speller = speller
        hiss = np.random.default_rng(0).standard_normal(SAMPLE_RATE).astype(np.float32)
        self._hiss = network.encode(hiss)
        self._words: dict[Word, float] = {}

    def after(self, steps: Iterable[Step]) -> dict[Node, Decoded]:
        """What is expected at the point where each step was taken."""
        expected: dict[Node, Decoded] = {}
        self._network.decode(self._hiss, [step.before for step in steps], expected)
        return expected

    def of_words(self, words: Iterable[Word]) -> dict[Word, float]:
        """The log-probability of each word at the start of an utterance."""
        start = prompt_node(self._speller.prompt)
        new = {
            word: steps_for(start, word.forms[-1], word.openers)
            for word in words
            if word not in self._words
        }
        expected = self.after(step for steps in new.values() for step in steps)
        for word, steps in new.items():
            self._words[word] = sum(step.score(expected) for step in steps)
        return self._words
