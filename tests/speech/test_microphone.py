import subprocess
import sys

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.speech.microphone import Microphone, list_microphones
from companion.speech.portaudio import portaudio
from companion.speech.sources import from_pcm
from tests.support.pulse import wait_until

TONE = 0.4 * np.sin(2 * np.pi * 440 * np.arange(16000 * 60) / 16000)
STEREO_ONLY = """
pcm.default {
    type multi
    slaves.a { pcm { type null }  channels 2 }
    bindings.0 { slave a  channel 0 }
    bindings.1 { slave a  channel 1 }
}
"""


@pytest.mark.parametrize(("device", "channel"), [(None, "mono"), ("HEADS", "front-right")])
def test_a_48_khz_microphone_is_heard_at_16_even_with_a_dead_channel(pulse_room, device, channel):
    pulse_room.play(TONE, channel)
    with Microphone(device) as source:
        wait_until(lambda: from_pcm(source.stream.read(512)).max() > 0.15, "the tone")
        heard = from_pcm(source.stream.read(4000))
    assert np.abs(np.fft.rfft(heard)).argmax() * 4 == pytest.approx(440, abs=8)


def test_a_microphone_that_refuses_mono(pulse_room, monkeypatch, tmp_path):
    (tmp_path / "alsa.conf").write_text(STEREO_ONLY)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    with Microphone() as source:
        assert len(source.stream.read(512)) == 1024


def test_a_microphone_is_chosen_by_number_and_a_wrong_choice_lists_the_others(pulse_room):
    devices = {device.name: device for device in list_microphones()}
    assert devices["default"].default
    Microphone(str(devices["headset"].number)).check()
    for wrong in ("webcam", 99):
        with pytest.raises(CompanionError, match=f"{devices['headset'].number} headset"):
            Microphone(wrong).check()


def test_no_microphone(pulse_room):
    pulse_room.unplug()
    with pytest.raises(CompanionError, match="No microphone was found"):
        Microphone().check()


def test_a_microphone_that_is_listed_but_will_not_open(pulse_room):
    with portaudio():
        pulse_room.pactl("unload-module", "module-null-sink")
        with pytest.raises(CompanionError, match='"headset" is busy or blocked'):
            Microphone("headset").check()


def test_without_portaudio_the_message_says_what_to_install():
    program = (
        "import ctypes.util; ctypes.util.find_library = lambda name: None\n"
        "from companion.speech.microphone import Microphone; Microphone().check()"
    )
    if sys.platform != "linux":
        pytest.skip("sounddevice brings its own PortAudio here")
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "CompanionError: PortAudio is missing" in done.stderr
    assert "libportaudio2" in done.stderr
