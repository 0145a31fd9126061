"""Access to sounddevice, which the microphone and the voice share."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from companion.errors import CompanionError

_lock = threading.Lock()
_users = 0


@contextmanager
def portaudio() -> Iterator[Any]:
    """The sounddevice module. Streams must be opened and closed inside the block.

    PortAudio lists the devices only when it starts, so the first user in restarts it. A restart
    would pull an open stream from under its owner, which is why users are counted.
    """
    global _users
    try:
        import sounddevice
    except OSError as error:
        raise CompanionError(
            "PortAudio is missing, so there is no microphone or speaker. Install it "
            "(Debian and Ubuntu: sudo apt install libportaudio2), or use the page: run `companion`."
        ) from error
    with _lock:
        if _users == 0:
            _restart(sounddevice)
        _users += 1
    try:
        yield sounddevice
    finally:
        with _lock:
            _users -= 1


def _restart(sounddevice: Any) -> None:
    try:
        if sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise CompanionError(
            f"The sound system did not start ({error.args[0]}). Restart it, or the laptop."
        ) from error
