"""The engine: encode an utterance, search for its texts, and weigh them."""

from pathlib import Path

from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.whisper.clues import Candidate, candidates
from companion.speech.whisper.drafts import Draft
from companion.speech.whisper.expectation import Expectation
from companion.speech.whisper.lexicon import Lexicon, Speller
from companion.speech.whisper.network import Network
from companion.speech.whisper.rhymes import RhymeEar
from companion.speech.whisper.search import Search, is_due, rank
from companion.speech.whisper.weighing import Scales
from companion.vocabulary import ScoredText, Vocabulary

_LONGEST_SECONDS = 8
_FINALISTS = 10


class WhisperEngine:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._speller = Speller(folder / "tokenizer.json")
        self._expectation = Expectation(self._network, self._speller)
        self.ear = RhymeEar()
        self._scales = Scales.shipped()

    def can_hear(self, phrase: str) -> bool:
        return any(letter.isalnum() for letter in phrase)

    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        if len(audio) > _LONGEST_SECONDS * SAMPLE_RATE or not audio.any():
            return []
        return self._scales.weigh(self.candidates(audio, vocabulary))

    def candidates(self, audio: Audio, vocabulary: Vocabulary) -> list[Candidate]:
        """The texts with their clues, before they are weighed."""
        lexicon = Lexicon(vocabulary, self._speller)
        rarities = self._expectation.of_words(lexicon.fillers)
        search = Search(self._network, self._network.encode(audio), lexicon, rarities, self.ear)
        return candidates(_finalists(search.run()), search, self._expectation, vocabulary)


def _finalists(drafts: list[Draft]) -> list[Draft]:
    """The best draft of each of the best texts, with Whisper's own and the best that are due."""
    best: dict[str, Draft] = {}
    for draft in sorted(drafts, key=rank, reverse=True):
        best.setdefault(draft.text.lower(), draft)
    ranked = list(best.values())
    own = [best[draft.text.lower()] for draft in drafts if draft.greedy]
    due = list(filter(is_due, ranked))[:_FINALISTS]
    return list(dict.fromkeys([*ranked[:_FINALISTS], *own, *due]))
