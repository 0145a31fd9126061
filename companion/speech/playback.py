"""Playing sound on the system's default speaker."""

from collections.abc import Callable

import numpy as np
import soxr

from companion.errors import CompanionError
from companion.speech.engine import SAMPLE_RATE, Audio
from companion.speech.portaudio import DeviceError, PortAudio

# Seconds of sound that wait in the speaker's buffer. Less starts sooner, but a busy laptop then
# stutters, and a line that stutters cannot be subtracted from what the microphone hears.
_BUFFER = 0.2
_BLOCK = 0.05
_NO_SPEAKER = "No speaker works, so nothing is said aloud. Check the system's sound output."


class Playback:
    """Use it from one thread, and close it afterwards."""

    def __init__(self) -> None:
        self._portaudio = PortAudio()

    def rescan(self) -> None:
        """Start to look for the speaker that is the default now. This does not wait."""
        self._portaudio.send("rescan")

    def play(
        self, audio: Audio, on_start: Callable[[], None], is_interrupted: Callable[[], bool]
    ) -> None:
        """Whatever gets cut off is overwritten with zeros."""
        try:
            rate = self._open()
            sound = soxr.resample(audio, SAMPLE_RATE, rate)
            # Some systems drop what is still in the buffer when the stream closes.
            sound = np.pad(sound, (0, round(_BUFFER * rate))).astype(np.float32)
            on_start()
            block = round(_BLOCK * rate)
            for start in range(0, len(sound), block):
                if is_interrupted():
                    audio[round(start * SAMPLE_RATE / rate) :] = 0
                    break
                self._portaudio.ask("play", sound[start : start + block].tobytes())
            self._portaudio.ask("close_speaker")
        except CompanionError as error:
            self._restart()
            if isinstance(error, DeviceError):
                raise CompanionError(_NO_SPEAKER) from error
            raise

    def close(self) -> None:
        self._portaudio.close()

    def _open(self) -> float:
        try:
            return float(self._portaudio.ask("open_speaker", _BUFFER))
        except CompanionError:
            # The speaker may have gone since the last sound, and another have come.
            self._restart()
            return float(self._portaudio.ask("open_speaker", _BUFFER))

    def _restart(self) -> None:
        self._portaudio.close()
        self._portaudio = PortAudio()
