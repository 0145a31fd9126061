"""Rules on each utterance at once, and revises that when speech goes on after a short pause."""

from dataclasses import replace
from itertools import product

from companion.live.hearing_events import Heard
from companion.live.scored import Scored
from companion.speech.engine import Engine
from companion.speech.segmenter import LONGEST, Utterance
from companion.speech.sources import to_clip
from companion.vocabulary import ScoredText, Vocabulary

# Speech continues an utterance after a pause of up to 0.7 s. Noise hides the soft ends of words,
# which makes a pause look this long.
_PAUSE = 0.8
# Words that follow talk within a pause are usually more of it, above all after a breath as short
# as this. These multiply their odds of being a move. Lower refuses more talk that holds a game
# word, and loses more moves that talk treads on.
_BREATH = 0.45
_ODDS_AFTER_BREATH = 0.03
_ODDS_AFTER_PAUSE = 0.15
# Talk follows real moves all the time, so it casts less doubt backwards.
_ODDS_BEFORE_TALK = 0.2
# For a move whose words vanish when it is heard together with the talk beside it.
_ODDS_CONTRADICTED = 0.1
# For a move that shows only when two parts that seemed to be talk are heard together.
_ODDS_FROM_TWO_SCRAPS = 0.25
# Talk that is this many seconds long is not half of a move, and is not worth hearing again.
_SENTENCE = 1.5
# Parts that differ by this many dB come from different people.
_OTHER_SPEAKER_DB = 12.0
_SURE = 0.9
# A move heard this clearly by itself is kept, even if the hearing of the whole leaves it out.
_CLEAR = 0.75
# How far the hearing of a whole move is trusted over that of its halves.
_WHOLE_SHARE = 0.8
_MOST_TEXTS = 40


class Continuations:
    """Takes the utterances of one stream in order."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._own_words = ""
        self._last: Scored | None = None
        self._prepared: Scored | None = None

    def prepare(self, draft: Utterance, vocabulary: Vocabulary) -> None:
        """Get a head start on an utterance that seems to have ended."""
        self._prepared = Scored(draft, vocabulary, self._engine.hear(draft.audio, vocabulary))

    def hear(self, utterance: Utterance, vocabulary: Vocabulary, own_words: str) -> Heard | None:
        """`own_words` are those of the referee's voice that may be in the sound."""
        self._own_words = own_words
        last, scored, revises = self._last, self._score(utterance, vocabulary), False
        if last and utterance.start - last.utterance.end <= _PAUSE:
            louder = utterance.peak - last.utterance.peak
            if abs(louder) > _OTHER_SPEAKER_DB:
                if louder < 0 and not scored.is_move:
                    # Noise in a pause must not come between the two halves of a claim.
                    return None
            elif last.is_move and scored.is_move:
                together = self._two_moves(last, scored)
                scored, revises = together or scored, together is not None
            else:
                scored, revises = self._beside_talk(last, scored)
        self._last = scored
        return Heard(scored.texts, revises, to_clip(scored.utterance.audio))

    def _two_moves(self, first: Scored, second: Scored) -> Scored | None:
        """Both parts as one, if they mean something new together: "lager, no, grizzly"."""
        utterance = second.utterance.joined_to(first.utterance)
        if utterance.end - utterance.start > LONGEST:
            return None
        texts = _in_a_row(first, second)
        apart = first.meaning + second.meaning
        # A guess, its reveal and the bonus can be the same word three times.
        repeats = first.meaning == second.meaning
        if repeats or first.vocabulary.meaning(texts[0].text) in ((), apart):
            return self._one_misheard_move(first, second, utterance)
        if first.confidence * second.confidence < _SURE:
            # Halves of a move are easy to mishear, so the whole gets a hearing too.
            whole = self._score(utterance, first.vocabulary)
            stopped_at_the_pause = whole.meaning == first.meaning
            if not stopped_at_the_pause:
                weight = 1 - _WHOLE_SHARE * whole.chance_of_move
                texts = _scaled(texts, weight) + _scaled(whole.moves, _WHOLE_SHARE)
        texts.sort(key=lambda text: -text.probability)
        return Scored(utterance, first.vocabulary, texts[:_MOST_TEXTS])

    def _one_misheard_move(self, first: Scored, second: Scored, both: Utterance) -> Scored | None:
        """The whole, if two doubtful moves make one better move together."""
        if max(first.confidence, second.confidence) > _SURE:
            return None
        whole = self._score(both, first.vocabulary)
        is_new = len(whole.meaning) == 1 and whole.meaning not in (first.meaning, second.meaning)
        is_better = whole.confidence > first.confidence * second.confidence
        return whole if is_new and is_better else None

    def _beside_talk(self, first: Scored, second: Scored) -> tuple[Scored, bool]:
        """What stands when a part is no move by itself, and whether that replaces the first."""
        undoubted = second
        if not first.is_move:
            breath = second.utterance.start - first.utterance.end < _BREATH
            second = second.doubted(_ODDS_AFTER_BREATH if breath else _ODDS_AFTER_PAUSE)
        utterance = second.utterance.joined_to(first.utterance)
        is_sentence = not first.is_move and first.utterance.spoken > _SENTENCE
        if is_sentence or utterance.end - utterance.start > LONGEST:
            return second, False
        whole = self._score(utterance, first.vocabulary)
        if not (first.is_move or second.is_move):
            whole = whole.doubted(_ODDS_FROM_TWO_SCRAPS)
        if whole.is_move and whole.meaning != first.meaning:
            if undoubted.confidence > _CLEAR and not whole.mentions(undoubted):
                # The engine made out the first part this time, and stopped at the pause.
                whole = replace(whole, texts=_in_a_row(whole, undoubted))
            return whole, True
        if whole.contradicts(second, first):
            second = second.doubted(_ODDS_CONTRADICTED)
        elif whole.contradicts(first, second):
            first = first.doubted(_ODDS_CONTRADICTED)
        if second.is_move or whole.is_move or first.doubted(_ODDS_BEFORE_TALK).is_move:
            return second, False
        return whole, True

    def _score(self, utterance: Utterance, vocabulary: Vocabulary) -> Scored:
        scored = self._prepared
        if not (scored and scored.utterance is utterance and scored.vocabulary == vocabulary):
            scored = Scored(utterance, vocabulary, self._engine.hear(utterance.audio, vocabulary))
        return scored.in_proportion().without_echo(self._own_words)


def _in_a_row(first: Scored, second: Scored) -> list[ScoredText]:
    texts = [
        ScoredText(f"{one.text.rstrip('.?!,')}, {two.text}", one.probability * two.probability)
        for one, two in product(first.moves, second.moves)
    ]
    return sorted(texts, key=lambda text: -text.probability)[:_MOST_TEXTS]


def _scaled(texts: list[ScoredText], weight: float) -> list[ScoredText]:
    return [ScoredText(text.text, text.probability * weight) for text in texts]
