"""The laptop's microphones, through sounddevice."""

import sys
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.errors import CompanionError
from companion.speech.engine import SAMPLE_RATE
from companion.speech.portaudio import portaudio
from companion.speech.pushed import LiveSource
from companion.speech.sources import FRAME

_USUAL_RATES = (48_000, 44_100, SAMPLE_RATE)
_PERMISSION = {
    "darwin": "System Settings > Privacy & Security > Microphone",
    "win32": "Settings > Privacy & security > Microphone",
}.get(sys.platform, "the system's sound settings")

SILENT = (
    "The microphone gives pure silence, so it is muted or blocked. "
    f"Unmute it, or allow it in {_PERMISSION}."
)


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    default: bool


def list_microphones() -> list[Device]:
    with portaudio() as sounddevice:
        return _microphones(sounddevice)


def _microphones(sounddevice: Any) -> list[Device]:
    # Windows lists each microphone once for each of its four sound interfaces.
    return [
        Device(info["index"], info["name"], info["index"] == sounddevice.default.device[0])
        for info in sounddevice.query_devices()
        if info["max_input_channels"] > 0 and info["hostapi"] == sounddevice.default.hostapi
    ]


class Microphone(LiveSource):
    """A microphone, by number or by part of its name, or else the system's default."""

    def __init__(self, device: str | int | None = None) -> None:
        super().__init__("The microphone has gone quiet. If it was unplugged, plug it back in.")
        self._wanted = "" if device is None else str(device).strip()

    def check(self) -> None:
        """Raise `CompanionError` unless it can be opened now."""
        with self:
            pass

    def _open(self) -> float:
        with ExitStack() as stack:
            sounddevice = stack.enter_context(portaudio())
            device = self._choose(_microphones(sounddevice))
            stream = self._start(sounddevice, device)
            stack.callback(stream.close)
            self._opened = stack.pop_all()
        if self._wanted:
            # Numbers change when something is plugged in, and names do not.
            self._wanted = device.name
        return float(stream.samplerate)

    def _close(self) -> None:
        self._opened.close()
        super()._close()

    def _choose(self, devices: list[Device]) -> Device:
        if not devices:
            raise CompanionError(
                "No microphone was found. Plug one in, or close the program that is using it."
            )
        wanted = self._wanted.casefold()
        if not wanted:
            matches = [device for device in devices if device.default] or devices
        elif wanted.isdecimal():
            matches = [device for device in devices if device.number == int(wanted)]
        else:
            matches = [device for device in devices if wanted in device.name.casefold()]
            matches.sort(key=lambda device: device.name.casefold() != wanted)
        if not matches:
            choices = "; ".join(f"{device.number} {device.name}" for device in devices)
            raise CompanionError(
                f'The microphone "{self._wanted}" is unplugged, busy or misspelt. '
                f"Plug it in, or choose one of: {choices}."
            )
        return matches[0]

    def _start(self, sounddevice: Any, device: Device) -> Any:
        info = sounddevice.query_devices(device.number)
        most = info["max_input_channels"]
        # Stereo comes before mono, which on some devices is only a dead left channel.
        channel_counts = dict.fromkeys([min(most, 2), 1, most])
        rates = dict.fromkeys([round(info["default_samplerate"]), *_USUAL_RATES])
        for channels, rate in product(channel_counts, rates):
            try:
                stream = sounddevice.InputStream(
                    device=device.number,
                    samplerate=rate,
                    channels=channels,
                    blocksize=round(rate * FRAME / SAMPLE_RATE),
                    callback=self._on_block,
                )
            except sounddevice.PortAudioError:
                continue
            try:
                stream.start()
            except sounddevice.PortAudioError:
                stream.close()
                break
            return stream
        raise CompanionError(
            f'The microphone "{device.name}" is busy or blocked. '
            f"Close the program that is using it, or allow it in {_PERMISSION}."
        )

    def _on_block(self, block: NDArray[np.float32], *_: object) -> None:
        self._offer(block.copy())
