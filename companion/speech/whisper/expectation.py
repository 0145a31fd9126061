"""What Whisper expects to write, whatever was said.

It would rather write "here" than "ear", and "longer" than "lager". Scoring the same tokens on a
murmur that says no word measures that bias, so that it can be taken off again.
"""

from collections.abc import Iterable

import numpy as np
import soundfile

from companion import folders
from companion.speech.whisper.drafts import Step, prompt_node, steps_for
from companion.speech.whisper.lexicon import Speller, Tokens, Word
from companion.speech.whisper.network import Decoded, Network, Node, Sound

MURMUR_FILE = folders.shipped("models") / "whisper" / "murmur.flac"
"""Synthetic words played backwards in babble, from `python -m training.hearing.make_murmur`."""

MURMUR_SAMPLES = 16_000

_MOST_REMEMBERED = 20_000


class Expectation:
    def __init__(self, network: Network, speller: Speller) -> None:
        self._network = network
        self._speller = speller
        murmurs = soundfile.read(MURMUR_FILE, dtype="float32")[0].reshape(-1, MURMUR_SAMPLES)
        sounds = [network.encode(murmur) for murmur in murmurs]
        # Attending to several murmurs at once evens out what each happens to sound like.
        memory = {
            name: np.concatenate(
                [sound.memory[name] for sound in sounds], 2 if "bias" in name else 1
            )
            for name in sounds[0].memory
        }
        self._murmur = Sound(memory, sounds[0].features)
        self._remembered: dict[tuple[Tokens, Tokens], float] = {}

    def of_steps(self, steps: Iterable[Step]) -> dict[Step, float]:
        """The log-probability of each step. Players repeat themselves, so most are remembered."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        keys = {step: (step.before.tokens, step.alike) for step in steps}
        new = [step for step, key in keys.items() if key not in self._remembered]
        known: dict[Node, Decoded] = {}
        self._network.decode(self._murmur, [step.before for step in new], known)
        self._remembered.update((keys[step], step.score(known)) for step in new)
        return {step: self._remembered[key] for step, key in keys.items()}

    def of_words(self, words: Iterable[Word]) -> dict[Word, float]:
        """The log-probability of each word at the start of an utterance."""
        start = prompt_node(self._speller.prompt)
        spelt = {word: steps_for(start, word.forms[-1], word.openers) for word in words}
        scores = self.of_steps(step for steps in spelt.values() for step in steps)
        return {word: sum(scores[step] for step in steps) for word, steps in spelt.items()}
