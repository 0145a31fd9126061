"""One stream's way from frames to utterances: the referee's voice comes out, then it is cut."""

from collections import deque
from dataclasses import dataclass

from companion.speech.echo import EchoCanceller
from companion.speech.engine import Audio
from companion.speech.loudness import SILENCE_DB
from companion.speech.segmenter import Segmenter, Utterance

_DEAF = float("inf")


@dataclass(frozen=True)
class Cut:
    utterance: Utterance
    own_words: str
    """What the referee said meanwhile, if some of its voice may be left in the sound."""


class Cutter:
    def __init__(self) -> None:
        self.echo = EchoCanceller()
        self.segmenter = Segmenter()
        # The canceller delays frames, so each one's hold waits here for it.
        self._holds: deque[float] = deque()

    def feed(self, frame: Audio, held: bool = False) -> list[Cut]:
        self._holds.append(_DEAF if held else SILENCE_DB)
        return self._label(self._segment(self.echo.feed(frame)))

    def finish(self) -> list[Cut]:
        return self._label(self._segment(self.echo.finish()) + self.segmenter.finish())

    def _segment(self, cleaned: list[tuple[Audio, float]]) -> list[Utterance]:
        utterances = []
        for frame, voice_level in cleaned:
            utterances += self.segmenter.feed(frame, max(voice_level, self._holds.popleft()))
        return utterances

    def _label(self, utterances: list[Utterance]) -> list[Cut]:
        return [Cut(each, self.echo.maybe_audible(each.start, each.end)) for each in utterances]
