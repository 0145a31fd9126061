"""The `vosk` engine: Kaldi, held to a grammar of what can be meant at this step."""

import contextlib
import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from companion.speech.engine import SAMPLE_RATE, Audio, TranscribedLine
from companion.speech.vosk_grammar import DECOYS, build_grammar, model_words
from companion.speech.vosk_readings import scored_texts
from companion.vocabulary import ScoredText, Vocabulary

MODEL_FILES = ("am/final.mdl", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
"""The large vosk models lack the last two, and would ignore a grammar without saying so."""

ALTERNATIVES = 10

_SILENT_LOG = -3
_PADDING = np.zeros(SAMPLE_RATE // 5, np.float32)


class VoskEngine:
    def __init__(self, folder: Path, decoys: Iterable[str] = DECOYS) -> None:
        # Imported late, because listing or unpacking the model does not need the library.
        import vosk

        vosk.SetLogLevel(_SILENT_LOG)
        self._model = _load(vosk.Model, folder)
        self._new_recogniser = vosk.KaldiRecognizer
        self._decoys = tuple(decoys)

    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        grammar = build_grammar(vocabulary, self._knows, self._decoys)
        if not grammar.sentences:  # An empty grammar crashes the process.
            return []
        # Vosk's JSON reader does not decode escapes, and `SetGrammar` is unreliable.
        sentences = json.dumps(grammar.sentences, ensure_ascii=False)
        recogniser = self._new_recogniser(self._model, SAMPLE_RATE, sentences)
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        recogniser.SetWords(True)
        samples = np.concatenate([_PADDING, np.clip(audio, -1, 1), _PADDING])
        # Asking for no result at a pause keeps a claim with a gap in it in one piece.
        recogniser.AcceptWaveform((samples * np.iinfo(np.int16).max).astype(np.int16).tobytes())
        result = json.loads(recogniser.FinalResult()) or {}
        if not result.get("alternatives"):
            return []
        return scored_texts(result["alternatives"], grammar, vocabulary)

    def transcribe(
        self, audio: Audio, vocabulary: Vocabulary, expected: str = ""
    ) -> list[TranscribedLine]:
        """Vosk cannot tell speakers apart, nor a line that breaks off, so a window is one line."""
        heard = self.hear(audio, vocabulary)
        texts = [ScoredText(f"{each.text}.", each.probability) for each in heard]
        return [TranscribedLine(0.0, texts)] if texts else []

    def can_hear(self, phrase: str) -> bool:
        return bool(model_words(phrase, self._knows))

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)


def _load(model_class: Any, folder: Path) -> Any:
    """Always by path: with a language or a name, vosk would go to the network."""
    path = str(folder.absolute())
    if path.isascii():
        return model_class(path)
    # On Windows vosk cannot open a path with an accent, such as one in José's home folder.
    with contextlib.chdir(path):
        return model_class(".")


def unpack(source: Path, target: Path) -> None:
    """Unpack the model's archive, without the one folder that holds everything in it."""
    with zipfile.ZipFile(next(source.glob("vosk-model*.zip"))) as archive:
        for member in archive.infolist():
            member.filename = member.filename.partition("/")[2]
            if member.filename:
                archive.extract(member, target)
