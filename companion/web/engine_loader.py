"""An engine that loads in the background, so that the game can start by clicks meanwhile."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.games.rules import Json
from companion.speech.engine import Audio, Engine, TranscribedLine
from companion.speech.engines import load_engine
from companion.speech.models.progress import Progress
from companion.vocabulary import Vocabulary

_LONGEST_WAIT = 20.0
"""Seconds. Loading a model ends well within this, and a stalled download is not waited for."""


class _ReplacedError(Exception):
    """Another engine was chosen while this one was loading."""


class EngineLoader(Engine):
    """Any thread may use it. Until it is ready, it takes everything for talk."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._engine: Engine | None = None
        self._progress: Progress | None = None
        self._problem: str | None = None
        self._attempt = 0
        self._threads: list[threading.Thread] = []
        self._hearing = threading.Lock()

    @property
    def ready(self) -> bool:
        return self._engine is not None

    def load(self, name: str, model: Path | None) -> None:
        self._attempt += 1
        self._set()
        arguments = (self._attempt, name, model)
        thread = threading.Thread(target=self._load, args=arguments, name="engine", daemon=True)
        thread.start()
        self._threads.append(thread)

    def use(self, engine: Engine) -> None:
        self._set(engine=engine)

    def close(self) -> None:
        """ONNX Runtime aborts the program if Python ends while it is loading a model."""
        self._attempt += 1
        for thread in self._threads:
            thread.join(_LONGEST_WAIT)

    def report(self) -> Json:
        progress = self._progress
        return {
            "ready": self.ready,
            "progress": progress and asdict(progress),
            "problem": self._problem,
        }

    def transcribe(
        self, audio: Audio, vocabulary: Vocabulary, expected: str = ""
    ) -> list[TranscribedLine]:
        engine = self._engine
        # Between games there are no words to listen for, and no need to warm the laptop.
        if engine is None or not vocabulary.slots:
            return []
        with self._hearing:
            return engine.transcribe(audio, vocabulary, expected)

    def can_hear(self, phrase: str) -> bool:
        engine = self._engine
        return engine is None or engine.can_hear(phrase)

    def _load(self, attempt: int, name: str, model: Path | None) -> None:
        def show(**state: Any) -> None:
            if attempt != self._attempt:
                raise _ReplacedError
            self._set(**state)

        with suppress(_ReplacedError):
            try:
                show(engine=load_engine(name, model, lambda progress: show(progress=progress)))
            except CompanionError as error:
                show(problem=str(error))

    def _set(
        self,
        engine: Engine | None = None,
        progress: Progress | None = None,
        problem: str | None = None,
    ) -> None:
        self._engine, self._progress, self._problem = engine, progress, problem
        self._on_change()
