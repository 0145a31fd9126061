"""A room without hardware: PulseAudio's null sink is both the speaker and the microphone."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from companion.speech.engine import SAMPLE_RATE
from companion.speech.sources import to_pcm
from tests.support.sound import need

PATIENCE = 40

ALSA_DEVICES = """
pcm.default { type pulse }
pcm.headset { type pulse  device "table.monitor" }
"""


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class PulseRoom:
    def __init__(self, folder):
        self._socket = folder / "socket"
        self._private = {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
        self._players = []
        (folder / "alsa.conf").write_text(ALSA_DEVICES)
        self.environment = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
        }

    def plug_in(self):
        self._socket.unlink(missing_ok=True)
        self.server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"),
                "--use-pid-file=no",
                *("-L", "module-null-sink sink_name=table rate=48000 norewinds=1"),
                *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}"),
            ],
            env={"PATH": os.environ["PATH"], **self._private},
            stderr=subprocess.DEVNULL,
        )
        wait_until(lambda: self.pactl("info").returncode == 0, "PulseAudio")

    def unplug(self):
        for process in (*self._players, self.server):
            process.kill()
            process.wait()

    def pactl(self, *arguments):
        environment = {**os.environ, **self.environment}
        return subprocess.run(["pactl", *arguments], env=environment, capture_output=True)

    def play(self, audio, channel="mono"):
        """Start to play a sound. The process that is returned ends with it."""
        with tempfile.TemporaryFile() as sound:
            sound.write(to_pcm(audio))
            sound.seek(0)
            command = ["pacat", f"--rate={SAMPLE_RATE}", "--channels=1", "--format=s16le"]
            command += [f"--channel-map={channel}", *(["--no-remix"] if channel != "mono" else [])]
            environment = {**os.environ, **self.environment}
            self._players.append(subprocess.Popen(command, stdin=sound, env=environment))
        return self._players[-1]


@pytest.fixture
def pulse_room(monkeypatch):
    need("pulseaudio", "pactl", "pacat")
    # A socket's path must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder:
        room = PulseRoom(Path(folder))
        for name, value in room.environment.items():
            monkeypatch.setenv(name, value)
        room.plug_in()
        yield room
        room.unplug()
