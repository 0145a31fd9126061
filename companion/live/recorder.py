"""Keeps the room's sound beside the saved game, when the players ask for it."""

import threading
import wave
from collections.abc import Callable
from contextlib import ExitStack, suppress

from companion.speech.engine import Audio
from companion.storage.recordings import RecordingStore


class Recorder:
    def __init__(self, recordings: RecordingStore, on_problem: Callable[[str], None]) -> None:
        self._recordings = recordings
        self._on_problem = on_problem
        self._game: int | None = None
        self._events = 0
        self._part: wave.Wave_write | None = None
        self._closing = ExitStack()
        self._lock = threading.Lock()

    def follow(self, game: int | None, events: int = 0) -> None:
        """From now on sound belongs to this game, which has this many events, or is dropped."""
        with self._lock:
            if game != self._game:
                self._close()
            self._game, self._events = game, events

    def write(self, frame: Audio) -> None:
        try:
            with self._lock:
                if self._game is not None:
                    self._append(self._game, frame)
        except OSError as error:
            self.follow(None)
            self._on_problem(f"The recording has stopped ({error.strerror}). The game goes on.")

    def _append(self, game: int, frame: Audio) -> None:
        if self._part is None:
            self._part = self._recordings.new_part(game, self._events, self._closing)
        self._part.writeframes((frame * 32768).clip(-32768, 32767).astype("int16").tobytes())

    def _close(self) -> None:
        self._part = None
        with suppress(OSError):  # Every frame was written as it came.
            self._closing.close()
