"""From segments of sound to utterances, which are cut where the engine hears a new line begin.

The last line of a window stays open. It is reported at once, and if speech goes on it is heard
again with what follows, which either continues it or starts the next.
"""

from dataclasses import dataclass, replace

from companion.language.words import words
from companion.live.hearing_events import Utterance
from companion.speech.engine import Engine, TranscribedLine, as_one
from companion.speech.segmenter import LEAD_IN, SpeechSegment
from companion.speech.sources import to_clip
from companion.speech.whisper.prompt import LONGEST_WINDOW
from companion.vocabulary import ScoredText, Vocabulary

LONGEST_PAUSE = 0.8
"""Speech may continue a line after this many seconds. Noise makes a pause of 0.7 look so long."""

# A line is reported again only if its best text, or that text's probability by this much, changed.
_NOTABLE = 0.1
# Below this probability of its best text, a line is heard once more with the quiet after it.
_SURE = 0.8
# Hardly anyone says a lone word faster than this, and below it the word's probability falls as
# this power. Stricter refuses more babble, and more words whose soft end was drowned.
_SECONDS_A_LETTER = 0.04
_PACE_POWER = 4
# A line with at least this share of its words among the referee's is the referee's own voice.
_ECHOED = 0.6


@dataclass(frozen=True)
class _OpenLine:
    since: float
    """When its window begins."""
    utterance: Utterance
    reported: Utterance | None


class Transcriber:
    """Takes the segments of one stream in order."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._open: _OpenLine | None = None

    @property
    def under_way(self) -> Utterance | None:
        """The open line, even if it is too soon to report it."""
        return self._open.utterance if self._open else None

    def hear(
        self, segment: SpeechSegment, vocabulary: Vocabulary, own_words: str = ""
    ) -> list[Utterance]:
        """`own_words` are those of the referee's voice that may be in the sound."""
        found, since = [], segment.start - LEAD_IN
        if line := self._open:
            paused = segment.start - line.utterance.end > LONGEST_PAUSE
            if paused or segment.cut - line.since > LONGEST_WINDOW:
                found, since = self._close(), max(since, line.utterance.end - LEAD_IN)
            else:
                since = line.since
        expected = self._open.utterance.texts[0].text if self._open else ""
        heard = _rejoined(self._engine.transcribe(segment.audio(since), vocabulary, expected))
        starts = [since + each.start for each in heard]
        continues = self._open is not None
        for each, start, end in zip(heard, starts, [*starts[1:], segment.cut], strict=False):
            begins = max(since, start - LEAD_IN)
            texts = [text for text in each.texts if not _is_echo(text, own_words, vocabulary)]
            if not texts:
                continue
            if not continues:
                found += self._close()
            reported, continues = self._open.reported if self._open else None, False
            clip = to_clip(segment.audio(begins, max(begins, end) + LEAD_IN))
            times = begins + LEAD_IN, min(end, segment.end)
            if len(heard) == 1:
                texts = _fitting(texts, times[1] - times[0])
            utterance = Utterance(texts, False, clip, *times)
            self._open = _OpenLine(begins, utterance, reported)
        if self._open and _is_ripe(self._open.utterance.texts[0].text, segment, vocabulary):
            found += self._report(self._open)
        return found

    def finish(
        self, lull: SpeechSegment, vocabulary: Vocabulary, own_words: str = ""
    ) -> list[Utterance]:
        """Nothing continues the open line. But noise may have hidden its last, softest words."""
        line, found = self._open, []
        if line and lull.start - line.utterance.end < LONGEST_PAUSE:
            best = line.utterance.texts[0]
            is_whole = best.text[-1] in ".?" and best.probability > _SURE
            if not is_whole and lull.cut - line.since <= LONGEST_WINDOW:
                found = self.hear(lull, vocabulary, own_words)
        return found + self._close()

    def _close(self) -> list[Utterance]:
        found = self._report(self._open) if self._open else []
        self._open = None
        return found

    def _report(self, line: _OpenLine) -> list[Utterance]:
        if line.reported:
            before, now = line.reported.texts[0], line.utterance.texts[0]
            if before.text == now.text and abs(before.probability - now.probability) < _NOTABLE:
                return []
        self._open = replace(line, reported=line.utterance)
        return [replace(line.utterance, revises=line.reported is not None)]


def names_a_move(text: str, vocabulary: Vocabulary) -> bool:
    """Half a line often reads as some move or other, so it must name a card or a player."""
    return any(getattr(each, "arguments", True) for each in vocabulary.meaning(text))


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


def _fitting(texts: list[ScoredText], seconds: float) -> list[ScoredText]:
    """With less belief in a lone word that is too long for the sound, as scraps of babble give."""

    def fit(text: str) -> float:
        said = words(text)
        if len(said) != 1:
            return 1.0
        return min(1.0, max(seconds, 0.05) / (_SECONDS_A_LETTER * len(said[0]))) ** _PACE_POWER

    fitted = [ScoredText(each.text, each.probability * fit(each.text)) for each in texts]
    return sorted(fitted, key=lambda each: -each.probability)


def _is_ripe(text: str, segment: SpeechSegment, vocabulary: Vocabulary) -> bool:
    """Whether to rule on a line that may yet go on. One that breaks off has no full stop."""
    if segment.paused:
        return text[-1] in ".?"
    finished = text[: max(map(text.rfind, ".,?")) + 1]
    return names_a_move(finished, vocabulary)


def _is_echo(text: ScoredText, own_words: str, vocabulary: Vocabulary) -> bool:
    """It is not if it has one of the table's words that the referee did not say."""
    heard, said = _stems(text.text), _stems(own_words)
    slots = _stems(" ".join(" ".join(phrases) for phrases in vocabulary.slots.values()))
    return bool(said) and len(heard & said) >= _ECHOED * len(heard) and not (heard & slots) - said


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text)}
