"""A JACK server without hardware. Its one microphone hears an A for 0.9 s of every second."""

import subprocess
import uuid

import pytest

from tests.support.pulse import wait_until
from tests.support.sound import need

# Unlike PulseAudio, JACK converts nothing, so this device has the server's one rate.
ALSA_DEVICES = """
pcm.default { type jack  capture_ports { 0 "metro:60_bpm" } }
"""


class JackRoom:
    def __init__(self):
        self._processes = []

    def plug_in(self, rate=48_000):
        self._start(f"jackd --no-realtime --sync --timeout 100 -d dummy --rate {rate}", b"system")
        self._start("jack_metro --bpm 60 --frequency 440 --duration 900", b"metro")

    def unplug(self):
        # A JACK server that is killed outright keeps one of the machine's eight places for good.
        while self._processes:
            process = self._processes.pop()
            process.terminate()
            process.wait()

    def _start(self, command, port):
        self._processes.append(subprocess.Popen(command.split()))
        wait_until(lambda: port in subprocess.run("jack_lsp", capture_output=True).stdout, port)


@pytest.fixture
def jack_room(monkeypatch, tmp_path):
    need("jackd", "jack_metro", "jack_lsp")
    (tmp_path / "alsa.conf").write_text(ALSA_DEVICES)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("JACK_DEFAULT_SERVER", uuid.uuid4().hex[:8])
    monkeypatch.setenv("JACK_NO_START_SERVER", "1")
    room = JackRoom()
    yield room
    room.unplug()
