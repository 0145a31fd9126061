"""The referee's voice."""

import threading
from collections.abc import Callable

import numpy as np
import soxr

from companion.errors import CompanionError
from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.portaudio import portaudio
from companion.speech.sounds import Line, chime
from companion.speech.synthesis import Synthesiser

# Seconds of sound that wait in the speaker's buffer. Less starts sooner, but a busy laptop then
# stutters, and a line that stutters cannot be subtracted from what the microphone hears.
_BUFFER = 0.2
_BLOCK = 0.05
_LONGEST_FAREWELL = 15.0
_CHIME = ""
_NO_SPEAKER = "No speaker works, so nothing is said aloud. Check the system's sound output."


class Voice:
    """Says the newest line, on a thread of its own. It plays the sound itself, so that
    `on_line` can tell the listener exactly what to subtract from the microphone."""

    def __init__(
        self,
        on_line: Callable[[Line], None],
        on_problem: Callable[[str], None],
        on_speaking: Callable[[bool], None] = lambda _: None,
    ) -> None:
        self.muted = False
        self.speaking = False
        self.works = True
        self._on_line = on_line
        self._on_problem = on_problem
        self._on_speaking = on_speaking
        self._warned = False
        self._closed = False
        self._waiting: str | None = None
        self._changed = threading.Condition()
        self._hushed = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="voice", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        """Speak after the current line, unless something newer comes first."""
        if text.strip():
            self._request(text)

    def chime(self) -> None:
        self._request(_CHIME)

    def hush(self) -> None:
        """Cut the current line short, and drop the one that waits."""
        with self._changed:
            self._waiting = None
            self._hushed.set()

    def close(self, finish: bool = False) -> None:
        if not finish:
            self.hush()
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(_LONGEST_FAREWELL)

    def _request(self, text: str) -> None:
        with self._changed:
            self._waiting = None if self.muted else text
            self._changed.notify()

    def _next_request(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting is not None or self._closed)
            text, self._waiting = self._waiting, None
            self._hushed.clear()
        return text

    def _serve(self) -> None:
        synthesiser = Synthesiser()
        try:
            while (text := self._next_request()) is not None:
                try:
                    self._perform(text, synthesiser)
                except CompanionError as error:
                    self._warn(str(error))
        finally:
            synthesiser.close()

    def _perform(self, text: str, synthesiser: Synthesiser) -> None:
        if text == _CHIME:
            self._play(chime(), on_start=lambda: None)
            return
        audio = synthesiser.render(text)
        overtaken = self._waiting is not None
        if overtaken or self._interrupted():
            return
        self._set_speaking(True)
        try:
            self._play(audio, on_start=lambda: self._on_line(Line(text, audio)))
            self.works = True
        finally:
            self._set_speaking(False)

    def _play(self, audio: Audio, on_start: Callable[[], None]) -> None:
        with portaudio() as sounddevice:
            try:
                with sounddevice.OutputStream(channels=1, latency=_BUFFER) as speaker:
                    rate = speaker.samplerate
                    sound = soxr.resample(audio, SAMPLE_RATE, rate)
                    # Some systems drop what is still in the buffer when the stream closes.
                    sound = np.pad(sound, (0, round(_BUFFER * rate)))
                    on_start()
                    block = round(_BLOCK * rate)
                    for start in range(0, len(sound), block):
                        if self._interrupted():
                            audio[round(start * SAMPLE_RATE / rate) :] = 0
                            break
                        speaker.write(sound[start : start + block])
            except sounddevice.PortAudioError as error:
                raise CompanionError(_NO_SPEAKER) from error

    def _interrupted(self) -> bool:
        return self.muted or self._hushed.is_set()

    def _set_speaking(self, speaking: bool) -> None:
        self.speaking = speaking
        self._on_speaking(speaking)

    def _warn(self, message: str) -> None:
        self.works = False
        if not self._warned:
            self._warned = True
            self._on_problem(message)
