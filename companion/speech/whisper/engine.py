"""The engine: encode an utterance, search for its texts, and weigh them."""

import threading
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.whisper.clues import Candidate, Describer
from companion.speech.whisper.drafts import Draft
from companion.speech.whisper.expectation import Expectation
from companion.speech.whisper.impression import Impression
from companion.speech.whisper.lexicon import Lexicon, Speller
from companion.speech.whisper.network import Network
from companion.speech.whisper.rhymes import RhymeEar
from companion.speech.whisper.search import Search, is_due, rank
from companion.speech.whisper.weighing import Scales
from companion.vocabulary import ScoredText, Vocabulary

_LONGEST_SECONDS = 8
_FINALISTS = 10

# When the best move's chance lies between these, the utterance is heard again, a fifth slower.
# The two hearings err differently, so their mean beats either, for half as much time again.
_UNSURE = (0.1, 0.8)
_SLOW_HOP = 133


class WhisperEngine:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._speller = Speller(folder / "tokenizer.json")
        self._expectation = Expectation(self._network, self._speller)
        self.ear = RhymeEar()
        self._scales = Scales.shipped()
        self._busy = threading.Lock()

    def can_hear(self, phrase: str) -> bool:
        return self._speller.can_spell(phrase)

    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        if len(audio) > _LONGEST_SECONDS * SAMPLE_RATE or not audio.any():
            return []
        with self._busy:
            return self._scales.weigh(self.candidates(audio, vocabulary))

    def candidates(self, audio: Audio, vocabulary: Vocabulary) -> list[Candidate]:
        """The texts with their clues, before they are weighed."""
        lexicon = Lexicon(vocabulary, self._speller)
        rarities = self._expectation.of_words(lexicon.every_word())
        first = Impression(self._network, self._network.encode(audio), self.ear)
        drafts = _finalists(Search(first, lexicon, rarities).run())
        describer = Describer(drafts, lexicon, self._expectation)
        describer.add(first)
        found = describer.candidates(vocabulary)
        if _UNSURE[0] < _best_chance(self._scales.weigh(found), vocabulary) < _UNSURE[1]:
            slowed = self._network.encode(audio, _SLOW_HOP)
            describer.add(Impression(self._network, slowed, self.ear))
            found = describer.candidates(vocabulary)
        return found


def _best_chance(texts: list[ScoredText], vocabulary: Vocabulary) -> float:
    chances: dict[Hashable, float] = defaultdict(float)
    for scored in texts:
        if meaning := vocabulary.meaning(scored.text):
            chances[meaning] += scored.probability
    return max(chances.values(), default=0.0)


def _finalists(drafts: list[Draft]) -> list[Draft]:
    """The best draft of each of the best texts, with Whisper's own and the best that are due."""
    best: dict[str, Draft] = {}
    for draft in sorted(drafts, key=rank, reverse=True):
        best.setdefault(draft.text.lower(), draft)
    ranked = list(best.values())
    own = [best[draft.text.lower()] for draft in drafts if draft.greedy]
    due = list(filter(is_due, ranked))[:_FINALISTS]
    return list(dict.fromkeys([*ranked[:_FINALISTS], *own, *due]))
