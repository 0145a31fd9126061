"""The sound of recent utterances, for replay. It stays in memory."""

from typing import TYPE_CHECKING

from companion.referee.record.log import Log
from companion.referee.record.view import view
from companion.referee.ruling import Ruling

if TYPE_CHECKING:
    from speech_recognition import AudioData

CLIPS_KEPT = 200
"""A few games' worth, and some 15 MB."""


class Clips:
    def __init__(self) -> None:
        self._clips: dict[int, tuple[AudioData, bool]] = {}
        """Each utterance's sound, and whether its words were quoted."""

    def add(self, sound: "AudioData", ruling: Ruling, log: Log) -> None:
        self._clips[ruling.utterance] = (sound, bool(ruling.heard))
        if len(self._clips) > CLIPS_KEPT:
            moves = {entry.utterance for entry in log.entries}
            oldest_talk = min(self._clips, key=lambda number: (number in moves, number))
            del self._clips[oldest_talk]

    def replayable(self, log: Log) -> dict[int, "AudioData"]:
        """The clips that give no secret away, by the number of their utterance."""
        seen, clips = view(log), self._clips.items()
        return {at: sound for at, (sound, quoted) in clips if quoted or seen.may_replay(at)}
