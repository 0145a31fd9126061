"""From segments of sound to utterances, which are cut where the engine hears a new line begin.

The last line of a window stays open. It is reported at once, and if speech goes on it is heard
again with what follows, which either continues it or starts the next.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.language.words import words
from companion.speech.engine import Audio, Engine, TranscribedLine, as_one
from companion.speech.loudness import frame_levels
from companion.speech.segmenter import CLEAR_DB, LEAD_IN, SpeechSegment
from companion.speech.sources import to_clip
from companion.speech.voice_print import voice_print
from companion.speech.whisper.prompt import LONGEST_WINDOW
from companion.utterance import Delivery, Utterance
from companion.vocabulary import ScoredText, Vocabulary

LONGEST_PAUSE = 0.8
"""Speech may continue a line after this many seconds. Noise makes a pause of 0.7 look so long."""

# A line is reported again only if its best text, or that text's probability by this much, changed.
_NOTABLE = 0.1
# Below this probability of its best text, a line is heard once more with the quiet after it.
_SURE = 0.8
# A line with at least this share of its words among the referee's is the referee's own voice.
_ECHOED = 0.6


@dataclass(frozen=True)
class _OpenLine:
    texts: list[ScoredText]
    audio: Audio
    delivery: Delivery
    reported: ScoredText | None
    """Its best text when the referee was last told of it."""

    @property
    def since(self) -> float:
        """When its window begins."""
        return self.delivery.start - LEAD_IN


class Transcriber:
    """Takes the segments of one stream in order."""

    def __init__(self, engine: Engine, on_utterance: Callable[[Utterance], None]) -> None:
        self._engine = engine
        self._on_utterance = on_utterance
        self._open: _OpenLine | None = None

    def hear(self, segment: SpeechSegment, vocabulary: Vocabulary, own_words: str = "") -> None:
        """`own_words` are those of the referee's voice that may be in the sound."""
        since = segment.start - LEAD_IN
        if line := self._open:
            paused = segment.start - line.delivery.end > LONGEST_PAUSE
            if paused or segment.cut - line.since > LONGEST_WINDOW:
                self._close()
            since = line.since if self._open else max(since, line.delivery.end - LEAD_IN)
        expected = self._open.texts[0].text if self._open else ""
        heard = _rejoined(self._engine.transcribe(segment.audio(since), vocabulary, expected))
        if self._open and _is_said_twice(self._open, segment, heard):
            self._close()
            self.hear(segment, vocabulary, own_words)
            self._close()
            return
        bounds = pairwise([*(since + each.start for each in heard), segment.cut])
        for each, (start, end) in zip(heard, bounds, strict=True):
            if _is_echo(each.texts[0], own_words, vocabulary):
                continue
            if each is not heard[0]:
                self._close()
            texts = [text for text in each.texts if not _is_echo(text, own_words, vocabulary)]
            self._open = self._line(texts, segment, max(since + LEAD_IN, start), end)
        if self._open and _is_ripe(self._open.texts[0].text, segment, vocabulary):
            self._report(self._open)

    def finish(self, lull: SpeechSegment, vocabulary: Vocabulary, own_words: str = "") -> None:
        """Nothing continues the open line. But noise may have hidden its last, softest words."""
        line = self._open
        if line and lull.start - line.delivery.end < LONGEST_PAUSE:
            best = line.texts[0]
            is_whole = best.text[-1] in ".?" and best.probability > _SURE
            if not is_whole and lull.cut - line.since <= LONGEST_WINDOW:
                self.hear(lull, vocabulary, own_words)
        self._close()

    def _line(
        self, texts: list[ScoredText], segment: SpeechSegment, start: float, end: float
    ) -> _OpenLine:
        """A new hearing of the open line, or else the first of the next."""
        speech = segment.audio(start, end)
        prominence = float(frame_levels(speech).max(initial=segment.floor)) - segment.floor
        faintness = max(0.0, 1 - prominence / CLEAR_DB)
        delivery = Delivery(start, min(end, segment.end), faintness, voice_print(speech))
        audio = segment.audio(start - LEAD_IN, max(start, end + LEAD_IN))
        return _OpenLine(texts, audio, delivery, self._open.reported if self._open else None)

    def _close(self) -> None:
        if line := self._open:
            self._report(line)
            self._open = None

    def _report(self, line: _OpenLine) -> None:
        before, now = line.reported, line.texts[0]
        is_same = before and before.text == now.text
        if before and is_same and abs(before.probability - now.probability) < _NOTABLE:
            return
        self._open = replace(line, reported=now)
        clip = to_clip(line.audio)
        self._on_utterance(Utterance(line.texts, before is not None, clip, line.delivery))


def _has_slot_word(text: str, vocabulary: Vocabulary) -> bool:
    """Whether it names a card or a player, as most moves do."""
    said = f" {' '.join(words(text))} "
    fillers = (each for slot in vocabulary.slots.values() for each in slot)
    return any(f" {' '.join(words(each))} " in said for each in fillers)


def _rejoined(lines: list[TranscribedLine]) -> list[TranscribedLine]:
    """A claim with a pause in it can sound like two lines, of which the second opens with "or"."""
    joined = lines[:1]
    for line in lines[1:]:
        said = words(line.texts[0].text)
        if said[:1] == ("or",) and len(said) <= len(("or", "a", "deer")):
            joined[-1] = TranscribedLine(joined[-1].start, as_one([joined[-1], line]))
        else:
            joined.append(line)
    return joined


def _is_said_twice(line: _OpenLine, segment: SpeechSegment, heard: list[TranscribedLine]) -> bool:
    """A right guess and its reveal are often one word, which the engine then runs together."""
    if len(heard) != 1 or not segment.paused or segment.start <= line.delivery.end:
        return False
    return words(heard[0].texts[0].text) == words(line.texts[0].text) * 2


def _is_ripe(text: str, segment: SpeechSegment, vocabulary: Vocabulary) -> bool:
    """Whether to rule on a line that may yet go on. One that breaks off has no full stop."""
    if segment.paused:
        return text[-1] in ".?"
    finished = text[: max(map(text.rfind, ".,?")) + 1]
    return _has_slot_word(finished, vocabulary)


def _is_echo(text: ScoredText, own_words: str, vocabulary: Vocabulary) -> bool:
    """It is not if it has one of the table's words that the referee did not say."""
    if not own_words:
        return False
    heard, said = _stems(text.text), _stems(own_words)
    slots = _stems(" ".join(" ".join(phrases) for phrases in vocabulary.slots.values()))
    return len(heard & said) >= _ECHOED * len(heard) and not (heard & slots) - said


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text)}
