"""The engine: Whisper with adapters, prompted with the table's own words."""

import threading
from functools import lru_cache
from pathlib import Path

from companion.speech.engine import SAMPLE_RATE, Audio, Engine, TranscribedLine
from companion.speech.whisper.lexicon import Lexicon, Speller
from companion.speech.whisper.network import Network, Tree
from companion.speech.whisper.prompt import LONGEST_WINDOW
from companion.speech.whisper.search import Search
from companion.vocabulary import Vocabulary

# A game, and a sound check or a trial in the editor beside it.
_LEXICONS_KEPT = 3


class WhisperEngine(Engine):
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._speller = Speller(folder / "tokenizer.json")
        self._lexicon = lru_cache(_LEXICONS_KEPT)(self._new_lexicon)
        self._busy = threading.Lock()

    def can_hear(self, phrase: str) -> bool:
        return self._speller.can_spell(phrase)

    def transcribe(
        self, audio: Audio, vocabulary: Vocabulary, expected: str = ""
    ) -> list[TranscribedLine]:
        seconds = len(audio) / SAMPLE_RATE
        if seconds > LONGEST_WINDOW + 1 or not audio.any():
            return []
        with self._busy:
            lexicon = self._lexicon(tuple(vocabulary.slots.items()))
            tree = Tree(self._network, lexicon.prompt, audio)
            return list(Search(tree, lexicon, self._speller, seconds).transcripts(expected))

    def _new_lexicon(self, slots: tuple[tuple[str, tuple[str, ...]], ...]) -> Lexicon:
        return Lexicon(dict(slots), self._speller, self._network)
