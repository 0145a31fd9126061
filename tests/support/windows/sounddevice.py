"""A stand-in for sounddevice as it behaves on Windows. The `windows_sound` fixture puts it in."""

import json
import os
from pathlib import Path
from types import SimpleNamespace

SYSTEM = Path(os.environ["WINDOWS_SOUND"])
MME, WASAPI = 0, 1

default = SimpleNamespace(device=[0, 0], hostapi=MME)


class PortAudioError(Exception):
    pass


def _initialize():
    """As in PortAudio, what is plugged in later is not seen."""
    global _system
    _system = json.loads(SYSTEM.read_text())
    if _system.get("broken"):
        raise PortAudioError("Error initializing PortAudio: Unanticipated host error", -9999)
    with SYSTEM.with_suffix(".started").open("a") as started:
        print("started", file=started)


def _terminate():
    pass


def query_devices(number=None):
    names = [(name[:31], MME) for name in _system["microphones"]]
    names += [(name, WASAPI) for name in _system["microphones"]]
    usual = {"max_input_channels": 2, "default_samplerate": 44_100}
    devices = [
        {"index": index, "name": name, "hostapi": interface, **usual}
        for index, (name, interface) in enumerate(names)
    ]
    return devices if number is None else devices[number]


class _Stream:
    samplerate = 44_100

    def start(self):
        pass

    stop = close = start

    def write(self, samples):
        pass

    def _note(self, name):
        with SYSTEM.with_suffix(".opened").open("a") as opened:
            print(name, file=opened)


class RawInputStream(_Stream):
    def __init__(self, device, **_):
        self._note(_system["microphones"][device])


class RawOutputStream(_Stream):
    def __init__(self, **_):
        self._note(_system["speaker"])


_initialize()
