"""Rules on each utterance at once, and revises that when speech goes on after a short pause."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import product

from companion.language.words import words
from companion.live.hearing_events import Heard
from companion.speech.engine import Engine
from companion.speech.segmenter import LONGEST, Utterance
from companion.speech.sources import to_clip
from companion.vocabulary import ScoredText, Vocabulary

# Speech continues an utterance after a pause of up to 0.7 s. Noise hides the soft ends of words,
# which makes a pause look this long.
_PAUSE = 0.8
# After a pause this short, words that make no move together are one sentence of table talk.
# Longer refuses more talk that holds a game word, and loses more moves that talk treads on.
_SENTENCE_PAUSE = 0.35
# Parts that differ by this many dB come from different people, unless both are moves.
_OTHER_SPEAKER_DB = 10.0
_LIKELY = 0.5
# A move this sure stands, whatever talk follows it.
_SURE = 0.9
# How far the hearing of a whole move is trusted over that of its halves.
_WHOLE_SHARE = 0.8
_MOST_TEXTS = 24


@dataclass(frozen=True)
class _Scored:
    utterance: Utterance
    vocabulary: Vocabulary
    texts: list[ScoredText]

    @property
    def moves(self) -> list[ScoredText]:
        return [text for text in self.texts if self.vocabulary.meaning(text.text)]

    @property
    def chance_of_move(self) -> float:
        return sum(text.probability for text in self.moves)

    @property
    def is_move(self) -> bool:
        return self.chance_of_move > _LIKELY

    @property
    def meaning(self) -> tuple[Hashable, ...]:
        return self.vocabulary.meaning(self.moves[0].text) if self.is_move else ()


class Continuations:
    """Takes the utterances of one stream in order."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._last: _Scored | None = None
        self._prepared: _Scored | None = None

    def prepare(self, draft: Utterance, vocabulary: Vocabulary) -> None:
        """Get a head start on an utterance that seems to have ended."""
        self._prepared = self._score(draft, vocabulary, own_words="")

    def hear(self, utterance: Utterance, vocabulary: Vocabulary, own_words: str) -> Heard | None:
        """`own_words` are those of the referee's voice that may be in the sound."""
        alone = self._score(utterance, vocabulary, own_words)
        last, together = self._last, None
        if last and _continues(last.utterance, utterance):
            louder = utterance.peak - last.utterance.peak
            if last.is_move and alone.is_move:
                together = self._two_moves(last, alone, own_words)
            elif abs(louder) < _OTHER_SPEAKER_DB:
                together = self._heard_again(last, alone, own_words)
            elif louder < 0 and not alone.is_move:
                # Noise in a pause must not come between the two halves of a claim.
                return None
        self._last = together or alone
        return Heard(self._last.texts, bool(together), to_clip(self._last.utterance.audio))

    def _two_moves(self, first: _Scored, second: _Scored, own_words: str) -> _Scored | None:
        """Both parts as one, if they mean something new together: "lager, no, grizzly"."""
        texts = [
            ScoredText(f"{one.text.rstrip('.?!,')}, {two.text}", one.probability * two.probability)
            for one, two in product(first.moves, second.moves)
        ]
        utterance = second.utterance.joined_to(first.utterance)
        sure = texts[0].probability > _SURE
        apart = first.meaning + second.meaning
        if first.meaning == second.meaning:
            # A guess and its reveal can be the same word, but so can two misheard rhymes.
            whole = None if sure else self._score(utterance, first.vocabulary, own_words)
            return whole if whole and whole.meaning not in ((), first.meaning, apart) else None
        if first.vocabulary.meaning(texts[0].text) in ((), apart):
            return None
        if not sure:
            # Halves of a move are easy to mishear, so the whole gets a hearing too.
            whole = self._score(utterance, first.vocabulary, own_words)
            stopped_at_the_pause = whole.meaning == first.meaning
            if not stopped_at_the_pause:
                weight = 1 - _WHOLE_SHARE * whole.chance_of_move
                texts = _scaled(texts, weight) + _scaled(whole.moves, _WHOLE_SHARE)
        texts.sort(key=lambda text: -text.probability)
        return _Scored(utterance, first.vocabulary, texts[:_MOST_TEXTS])

    def _heard_again(self, first: _Scored, second: _Scored, own_words: str) -> _Scored | None:
        """Both parts as one sound, unless they make more sense apart."""
        utterance = second.utterance.joined_to(first.utterance)
        together = self._score(utterance, first.vocabulary, own_words)
        if together.is_move:
            # Talk beside a move adds nothing to it, and would only make it less sure.
            return None if together.meaning in (first.meaning, second.meaning) else together
        one_sentence = second.utterance.start - first.utterance.end < _SENTENCE_PAUSE
        sure = max(first.chance_of_move, second.chance_of_move) > _SURE
        return together if one_sentence and not sure else None

    def _score(self, utterance: Utterance, vocabulary: Vocabulary, own_words: str) -> _Scored:
        ready = self._prepared
        if ready and ready.utterance is utterance and ready.vocabulary == vocabulary:
            texts = ready.texts
        else:
            texts = self._engine.hear(utterance.audio, vocabulary)
        if own_words:
            texts = [text for text in texts if not _repeats(text.text, own_words, vocabulary)]
        return _Scored(utterance, vocabulary, texts)


def _continues(first: Utterance, second: Utterance) -> bool:
    return second.start - first.end <= _PAUSE and second.end - first.start <= LONGEST


def _scaled(texts: list[ScoredText], weight: float) -> list[ScoredText]:
    return [ScoredText(text.text, text.probability * weight) for text in texts]


def _repeats(text: str, own_words: str, vocabulary: Vocabulary) -> bool:
    """Whether a text could be the referee's own voice.

    It could not if it has a slot's word that the referee did not say, or no word in common.
    """
    said = {word.removesuffix("s") for word in words(own_words)}
    heard = {word.removesuffix("s") for word in words(text)}
    slot_words = {
        word.removesuffix("s")
        for phrases in vocabulary.slots.values()
        for phrase in phrases
        for word in words(phrase)
    }
    return bool(heard & said) and not (heard & slot_words) - said
