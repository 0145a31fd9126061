"""Batches of lessons, each heard clean and at a party."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from benchmarks.voices import say
from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.whisper.lexicon import Speller
from companion.speech.whisper.spectrogram import HOP, spectrogram
from training.hearing.focus.lessons import lessons
from training.hearing.focus.scenes import Party, repitched

TAKES = 2
"""Rooms for each clip of a batch, which share the cost of hearing it clean."""

_BATCH = 6
_LONGEST = 3 * SAMPLE_RATE  # Now and then Piper babbles on after a short text.
_PAIRS = 700
_KOKORO_REPEATS = 3  # It is the most like a person.
_WORDLESS = 400  # Of each kind.
_CARD_LESSONS_KEPT = 0.3
_HEARD_CLEAN = 0.08


@dataclass(frozen=True)
class Batch:
    clean: Tensor
    noisy: Tensor
    tokens: Tensor
    wanted: Tensor
    """The tokens whose successor counts: all but the padding and most of the prompt."""

    truths: Tensor
    """For each of those, two tokens that would be right, or -1 where no word follows."""


class Course:
    def __init__(self, speller: Speller, seed: int, broad: bool) -> None:
        """A broad course has few of the game's words, and sounds that are no word at all."""
        self._speller, self._rng = speller, np.random.default_rng([seed, broad])
        self._heard_clean, spoken = _HEARD_CLEAN * broad, []
        for lesson in lessons():
            if broad and lesson.has_game_word and self._rng.random() > _CARD_LESSONS_KEPT:
                continue
            repeats = _KOKORO_REPEATS if lesson.voice.maker == "kokoro" else 1
            spoken += [(lesson.text, say(lesson.text, lesson.voice))] * repeats
        spoken = [pair for pair in spoken if len(pair[1]) < _LONGEST]
        spoken += self._pairs([pair for pair in spoken if " " not in pair[0]])
        clips = [clip for _, clip in spoken]
        self._party = Party(clips, self._rng)
        if broad:
            spoken += [("", sound) for sound in self._wordless(clips)]
        self._spoken = sorted(spoken, key=lambda pair: len(pair[1]))

    def batch(self) -> Batch:
        """Clips of about one length, so that none needs a mask. Short ones teach most cheaply."""
        rng, count = self._rng, len(self._spoken)
        near = int(count * rng.random() ** 1.6) + rng.integers(-count // 30, count // 30, _BATCH)
        texts, clips = zip(*(self._spoken[at] for at in abs(near).clip(max=count - 1)), strict=True)
        clips = [repitched(clip, rng.uniform(0.86, 1.2)) for clip in clips]
        length = max(map(len, clips)) + int(rng.uniform(0.12, 0.5) * SAMPLE_RATE)
        hop = int(HOP * rng.uniform(0.78, 1.1))
        clean = [self._placed(clip, length) for clip in clips]
        noisy = [
            clip if rng.random() < self._heard_clean else self._party.heard(clip)
            for clip in clean * TAKES
        ]
        tokens, truths = zip(*map(self._spelt, texts), strict=True)
        tokens = pad_sequence(list(tokens), batch_first=True, padding_value=-1)
        wanted = tokens >= 0
        wanted[:, : len(self._speller.prompt) - 1] = False
        return Batch(
            _spectrograms(clean, hop),
            _spectrograms(noisy, hop),
            tokens.clamp(min=0),
            wanted,
            torch.cat(truths),
        )

    def _pairs(self, words: list[tuple[str, Audio]]) -> Iterator[tuple[str, Audio]]:
        """Two words with a longer pause than a synthetic voice would leave, and uneven stress."""
        rng = self._rng
        for _ in range(_PAIRS):
            (one, first), (two, second) = (words[at] for at in rng.integers(len(words), size=2))
            first = np.pad(first, (0, int(rng.uniform(0.05, 0.5) * SAMPLE_RATE)))
            yield f"{one[:-1]}, {two}", np.concatenate([first, second * rng.uniform(0.6, 1.6)])

    def _wordless(self, clips: list[Audio]) -> Iterator[Audio]:
        """Speech played backwards, scraps of running talk, and a crowd with nobody in front."""
        rng = self._rng
        for _ in range(_WORDLESS):
            some = [clips[at] for at in rng.integers(len(clips), size=4)]
            length = int(rng.uniform(0.3, 1.4) * SAMPLE_RATE)
            yield some[0][::-1]
            yield np.concatenate(some)[len(some[0]) // 2 :][:length]
            yield self._party.crowd(length)

    def _placed(self, clip: Audio, length: int) -> Audio:
        spare = length - len(clip)
        before = int(spare * self._rng.uniform(0.2, 0.8))
        return np.pad(clip, (before, spare - before))

    def _spelt(self, text: str) -> tuple[Tensor, Tensor]:
        tokens, truths = list(self._speller.prompt), []
        for word, mark in re.findall(r"([\w']+)([,.?!]?)", text):
            forms = self._speller.forms(word)
            form = forms[self._rng.integers(len(forms))] if not truths else forms[0]
            truths += [(forms[0][0], forms[-1][0]), *((token, token) for token in form[1:])]
            tokens += form
            if mark and self._rng.random() < 0.6:
                tokens += self._speller.tokens(mark)
                truths.append((-1, -1))
        return torch.tensor(tokens), torch.tensor([*truths, (-1, -1)])


def _spectrograms(clips: list[Audio], hop: int) -> Tensor:
    return torch.tensor(np.array([spectrogram(clip, hop) for clip in clips]))
