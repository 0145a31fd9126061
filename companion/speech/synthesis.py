"""Text to sound with the system's voice.

pyttsx3 can hang, is not thread-safe, and on Windows goes silent after its first line. So each
line gets a process of its own, which is started ahead of time to hide its start-up.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from companion.errors import CompanionError
from companion.speech.audio_files import load_recording
from companion.speech.engine import Audio

# Seconds before a child counts as hung. Shorter recovers sooner, but fails on a busy laptop.
PATIENCE = 10.0
_ATTEMPTS = 2
_LONGEST_LINE = 120.0

# System voices read <tags> and [[commands]] as instructions, and a player's name may hold them.
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f]")

_CURE = {
    "darwin": "Add one in System Settings > Accessibility > Spoken Content",
    "win32": "Add one in Settings > Time & language > Speech",
}.get(sys.platform, "Install one (Debian and Ubuntu: sudo apt install espeak-ng)")


class Synthesiser:
    """Use it from one thread, and close it afterwards."""

    def __init__(self) -> None:
        self._child = _start_child()

    def render(self, text: str, voice: int = 0) -> Audio:
        """The text as sound. A child that hangs or dies is replaced, and the line tried again.

        The numbers go round the system's English voices, from its default one.
        """
        line = _MARKUP.sub(" ", text).strip() or "."
        for _ in range(_ATTEMPTS):
            try:
                return self._render_once(line, voice)
            except (subprocess.TimeoutExpired, OSError, CompanionError):
                continue
            finally:
                self.close()
                self._child = _start_child()
        raise CompanionError(f"No system voice works, so nothing is said aloud. {_CURE}.")

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        if self._child.stdin:
            self._child.stdin.close()

    def _render_once(self, line: str, voice: int) -> Audio:
        # pyttsx3 can only render into a file. It holds no player's voice, and is deleted at once.
        with tempfile.TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "line.aiff" if sys.platform == "darwin" else "line.wav")
            request = json.dumps({"text": line, "voice": voice, "path": str(path)})
            self._child.communicate(request.encode(), PATIENCE)
            return load_recording(path, _LONGEST_LINE)


def _start_child() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "companion.speech.synthesis_child"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
