"""A peer: PocketSphinx, held to a grammar of the templates that are due."""

import re

from pocketsphinx import Decoder

from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.sources import to_pcm
from companion.vocabulary import ScoredText, Vocabulary


class Sphinx:
    def __init__(self) -> None:
        self._decoder = Decoder(samprate=SAMPLE_RATE, lm=None, loglevel="FATAL")
        self._searches: dict[str, str] = {}

    def hear(self, audio: Audio, vocabulary: Vocabulary) -> list[ScoredText]:
        grammar = self._grammar(vocabulary)
        if grammar not in self._searches:
            self._searches[grammar] = f"search{len(self._searches)}"
            self._decoder.add_jsgf_string(self._searches[grammar], grammar)
        self._decoder.activate_search(self._searches[grammar])
        self._decoder.start_utt()
        self._decoder.process_raw(to_pcm(audio), full_utt=True)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        return [ScoredText(best.hypstr)] if best else []

    def _grammar(self, vocabulary: Vocabulary) -> str:
        rules = [
            f"<{slot}> = {self._choice(fillers)};" for slot, fillers in vocabulary.slots.items()
        ]
        templates = [re.sub(r"\{(\w+)\}", r"<\1>", each) for each in vocabulary.due]
        moves = f"public <move> = {self._choice(templates)};"
        return "\n".join(["#JSGF V1.0;", "grammar moves;", moves, *rules])

    def _choice(self, wordings) -> str:
        """The wordings that its dictionary can pronounce, as alternatives."""
        plain = [wording.lower().replace(",", "") for wording in wordings]
        known = [
            wording
            for wording in plain
            if all(word[0] == "<" or self._decoder.lookup_word(word) for word in wording.split())
        ]
        return " | ".join(known) or "<VOID>"
