"""Taking turns with the table: what is said aloud, when, and what makes the voice stop."""

import math
import threading
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Protocol

from companion.games.dealing import BotLine
from companion.language.english import sentences
from companion.live.hearing_events import LEVEL_SECONDS, Level
from companion.referee.dialogue.costs import Verdict
from companion.referee.ruling import Question, Ruling


class Speaker(Protocol):
    @property
    def busy(self) -> bool: ...

    @property
    def can_mumble(self) -> bool: ...

    def say(self, text: str, voice: int = 0, slur: float = 0.0) -> None: ...

    def chime(self) -> None: ...

    def hush(self) -> None: ...


class _Kind(Enum):
    NEWS = auto()
    """What the table must hear: a winner, why a player is out, a correction, or a bot."""
    ANSWER = auto()
    QUESTION = auto()
    ASIDE = auto()
    """A read-back or a prompt, which the table can do without."""


# Seconds of quiet that each waits for. The rest of a player's line may yet answer a question.
_PAUSES = {_Kind.NEWS: 0.5, _Kind.ANSWER: 0.5, _Kind.QUESTION: 0.9}
# After this long it is said over the talk, since a table may never pause. An aside is dropped.
_PATIENCE = {_Kind.NEWS: 2.5, _Kind.ANSWER: 2.0, _Kind.QUESTION: 4.0, _Kind.ASIDE: 12.0}
# The pause for an aside grows by a step each time that one is cut short, and then shrinks again.
_REAL_PAUSES = (1.6, 2.4, 3.2, 4.0)
# After this many seconds of an answer, a move shows that the table has heard enough.
_ENOUGH = 5.0
# A browser takes a moment to report that it speaks.
_STARTING = 0.5


@dataclass(frozen=True)
class _Cue:
    kind: _Kind
    text: str
    since: float
    """When it began to wait, or to be said."""
    utterance: int = 0
    yields: bool = False
    """Whether a player's first sound stops it."""


class Speaking:
    """Its clock is the microphone's levels. With no microphone, everything is said at once."""

    def __init__(self) -> None:
        self.speaker: Speaker | None = None
        self.brief = False
        """Asides are never said."""
        self._waiting: list[_Cue] = []
        self._said: _Cue | None = None
        self._now = 0.0
        self._quiet = math.inf
        self._haste = 0
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        """Whether the voice is speaking, or has something that it must say."""
        must_speak = any(each.kind is not _Kind.ASIDE for each in self._waiting)
        return self.speaker is not None and (self.speaker.busy or must_speak)

    @property
    def can_mumble(self) -> bool:
        return self.speaker is not None and self.speaker.can_mumble

    def announce(
        self,
        ruling: Ruling,
        line: BotLine | None = None,
        question: Question | None = None,
        has_floor: bool = False,
    ) -> None:
        """`question` is the one that is open now. The dealer and the bots have the floor."""
        if (speaker := self.speaker) is None:
            return
        with self._lock:
            is_stale = partial(self._is_stale, ruling, question is not None)
            self._waiting = [each for each in self._waiting if not is_stale(each)]
            said = self._said if speaker.busy else None
            if ruling.took_back or (said and is_stale(said)):
                speaker.hush()
                self._said = said = None
            if line:
                self._said = _Cue(_Kind.NEWS, line.text, self._now)
                speaker.say(*line)
                return
            cues = self._cues(ruling)
            self._waiting += cues
            if cues and (has_floor or self._quiet == math.inf):
                self._say(speaker, self._waiting)
            elif ruling.verdict is Verdict.ACCEPT and not said:
                speaker.chime()

    def on_level(self, level: Level) -> None:
        with self._lock:
            self._now, self._quiet = self._now + LEVEL_SECONDS, level.quiet
            if (speaker := self.speaker) is None:
                return
            if level.interrupts and self._said and self._said.yields and speaker.busy:
                self._give_way(speaker, self._said)
            is_starting = self._said and self._now - self._said.since < _STARTING
            if not (speaker.busy or is_starting) or level.quiet == math.inf:
                self._take_turn(speaker)

    def _cues(self, ruling: Ruling) -> list[_Cue]:
        told = _Kind.ASIDE if ruling.routine else _Kind.NEWS if ruling.changed else _Kind.ANSWER
        asked = _Kind.QUESTION if ruling.verdict is Verdict.ASK else _Kind.ASIDE
        return [
            _Cue(kind, text, self._now, ruling.utterance, kind in (_Kind.ASIDE, _Kind.QUESTION))
            for kind, text in ((told, ruling.statement), (asked, ruling.question or ruling.nudge))
            if text and not (self.brief and kind is _Kind.ASIDE)
        ]

    def _is_stale(self, ruling: Ruling, is_asking: bool, cue: _Cue) -> bool:
        if ruling.took_back:
            return True
        match cue.kind:
            case _Kind.ASIDE:
                return ruling.changed or bool(ruling.say)
            case _Kind.QUESTION:
                return not is_asking or ruling.verdict is Verdict.ASK
            case _Kind.ANSWER if cue is self._said:
                return ruling.changed and self._now - cue.since > _ENOUGH
            case _Kind.ANSWER:
                return bool(ruling.say) and ruling.utterance == cue.utterance
        return False

    def _give_way(self, speaker: Speaker, said: _Cue) -> None:
        speaker.hush()
        self._said = None
        if said.kind is _Kind.QUESTION:
            # Unless that sound answers it, it is asked once more, and then to its end.
            self._waiting.append(replace(said, since=self._now, yields=False))
        else:
            self._haste = min(self._haste + 1, len(_REAL_PAUSES) - 1)

    def _take_turn(self, speaker: Speaker) -> None:
        if self._said and self._said.kind is _Kind.ASIDE:
            self._haste = max(self._haste - 1, 0)
        self._said, due = None, []
        for cue in list(self._waiting):
            is_overdue = self._now - cue.since > _PATIENCE[cue.kind]
            if cue.kind is _Kind.ASIDE and is_overdue:
                self._waiting.remove(cue)
            elif is_overdue or self._quiet >= _PAUSES.get(cue.kind, _REAL_PAUSES[self._haste]):
                due.append(cue)
        if due:
            self._say(speaker, due)

    def _say(self, speaker: Speaker, cues: list[_Cue]) -> None:
        """They become one line, which counts as the weightiest of them."""
        text = sentences(*(each.text for each in cues))
        first = min(cues, key=lambda each: each.kind.value)
        is_overdue = self._now - first.since > _PATIENCE[first.kind]
        self._said = replace(
            first, text=text, since=self._now, yields=first.yields and not is_overdue
        )
        self._waiting = [each for each in self._waiting if each not in cues]
        speaker.say(text)
