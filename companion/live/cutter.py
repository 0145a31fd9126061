"""One stream's way from frames to segments: the referee's voice comes out, then it is cut."""

import math
from collections import deque
from dataclasses import dataclass, replace

from companion.live.transcriber import LONGEST_PAUSE
from companion.speech.echo import EchoCanceller
from companion.speech.engine import Audio
from companion.speech.loudness import SILENCE_DB
from companion.speech.segmenter import Segmenter, SpeechSegment

_DEAF = float("inf")
# While speech goes on, an idle engine hears it this often, in seconds. Less rules sooner on a
# move that talk follows, and keeps the processor busier.
_LOOK_EVERY = 0.3


@dataclass(frozen=True)
class Cut:
    segment: SpeechSegment
    own_words: str = ""
    """What the referee said meanwhile, if some of its voice may be left in the sound."""
    voice_since: float = math.inf
    """When the referee began what it is still saying."""
    is_lull: bool = False
    """Whether the table has fallen silent for too long for a line to go on."""


class Cutter:
    def __init__(self) -> None:
        self.echo = EchoCanceller()
        self.segmenter = Segmenter()
        # The canceller delays frames, so each one's hold waits here for it.
        self._holds: deque[float] = deque()
        self._last_end: float | None = None
        self._last_look = 0.0

    def feed(self, frame: Audio, held: bool = False) -> list[Cut]:
        self._holds.append(_DEAF if held else SILENCE_DB)
        cuts = self._label(self._segment(self.echo.feed(frame)))
        silent = self._last_end is not None and self.segmenter.now > self._last_end + LONGEST_PAUSE
        return cuts + self._lull() if silent and not self.segmenter.hearing else cuts

    def finish(self) -> list[Cut]:
        cuts = self._label(self._segment(self.echo.finish()) + self.segmenter.finish())
        return cuts + self._lull() if self._last_end is not None else cuts

    def so_far(self) -> list[Cut]:
        """The speech that is under way, if there is enough of it that is new."""
        new = min(self.segmenter.speaking_for, self.segmenter.now - self._last_look)
        if new < _LOOK_EVERY:
            return []
        self._last_look = self.segmenter.now
        return self._label([segment] if (segment := self.segmenter.so_far()) else [])

    def _lull(self) -> list[Cut]:
        (cut,) = self._label([self.segmenter.lull()])
        self._last_end = None
        return [replace(cut, is_lull=True)]

    def _segment(self, cleaned: list[tuple[Audio, float]]) -> list[SpeechSegment]:
        segments = []
        for frame, voice_level in cleaned:
            segments += self.segmenter.feed(frame, max(voice_level, self._holds.popleft()))
        return segments

    def _label(self, segments: list[SpeechSegment]) -> list[Cut]:
        if segments:
            self._last_end = segments[-1].end
        own_words, since = self.echo.maybe_audible, self.echo.playing_since
        return [Cut(each, own_words(each.start, each.end), since) for each in segments]
