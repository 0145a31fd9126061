"""Lets the dealer and the bots take their time, as people would."""

import threading
from collections.abc import Callable
from typing import NamedTuple

TICK = 0.1
LONGEST_COURTESY = 3.0
"""Seconds that a move waits for somebody to finish speaking. A loud table never does."""


class Wait(NamedTuple):
    seconds: float
    version: int
    """Of the game. The wait starts again whenever this changes."""


class Pacer:
    def __init__(self, wait: Callable[[], Wait | None], move: Callable[[int], None]) -> None:
        self.held = self.someone_speaks = False
        self._wait = wait
        self._move = move
        self._waiting_for: Wait | None = None
        self._waited = 0.0
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self._thread is not None

    def start(self) -> None:
        if self._thread is None:
            self._stopped.clear()
            self._thread = threading.Thread(target=self._run, name="pacer", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()
        self._thread = None

    def tick(self, seconds: float) -> None:
        """Let this much time pass."""
        wait = None if self.held else self._wait()
        self._waited = self._waited + seconds if wait == self._waiting_for else 0.0
        self._waiting_for = wait
        if wait and self._waited >= wait.seconds + LONGEST_COURTESY * self.someone_speaks:
            self._move(wait.version)

    def _run(self) -> None:
        while not self._stopped.wait(TICK):
            self.tick(TICK)
