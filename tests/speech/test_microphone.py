import subprocess
import sys
import uuid
from contextlib import ExitStack

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.speech.microphone import Microphone, list_microphones
from companion.speech.portaudio import portaudio
from companion.speech.sources import from_pcm
from tests.support.pulse import wait_until
from tests.support.sound import need

TONE = 0.4 * np.sin(2 * np.pi * 440 * np.arange(16000 * 60) / 16000)
STEREO_ONLY = """
pcm.default {
    type multi
    slaves.a { pcm { type null }  channels 2 }
    bindings.0 { slave a  channel 0 }
    bindings.1 { slave a  channel 1 }
}
"""
# Unlike PulseAudio, JACK converts nothing, so this device has the server's one rate.
ONE_RATE_ONLY = """
pcm.default { type jack  capture_ports { 0 "metro:60_bpm" } }
"""


@pytest.fixture(params=[44_100, 48_000])
def one_rate_microphone(request, monkeypatch, tmp_path):
    """It hears an A for 0.9 s of every second."""
    need("jackd", "jack_metro", "jack_lsp")
    (tmp_path / "alsa.conf").write_text(ONE_RATE_ONLY)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("JACK_DEFAULT_SERVER", uuid.uuid4().hex[:8])
    monkeypatch.setenv("JACK_NO_START_SERVER", "1")
    with ExitStack() as stack:

        def start(command, port):
            process = stack.enter_context(subprocess.Popen(command.split()))
            stack.callback(process.terminate)
            wait_until(lambda: port in subprocess.run("jack_lsp", capture_output=True).stdout, port)

        start(f"jackd --no-realtime --sync -d dummy --rate {request.param}", b"system")
        start("jack_metro --bpm 60 --frequency 440 --duration 900", b"metro")
        yield
        # PortAudio aborts the whole program if it outlives a JACK server.
        with portaudio() as sounddevice:
            sounddevice._terminate()


def pitch_heard(source):
    wait_until(lambda: from_pcm(source.stream.read(512)).max() > 0.15, "the tone")
    return np.abs(np.fft.rfft(from_pcm(source.stream.read(4000)))).argmax() * 4


def test_a_microphone_that_refuses_16_khz(one_rate_microphone):
    with portaudio() as sounddevice, pytest.raises(sounddevice.PortAudioError, match="sample rate"):
        sounddevice.check_input_settings(samplerate=16_000)
    with Microphone() as source:
        assert pitch_heard(source) == pytest.approx(440, abs=8)


@pytest.mark.parametrize(("device", "channel"), [(None, "mono"), ("HEADS", "front-right")])
def test_a_48_khz_microphone_is_heard_at_16_even_with_a_dead_channel(pulse_room, device, channel):
    pulse_room.play(TONE, channel)
    with Microphone(device) as source:
        assert pitch_heard(source) == pytest.approx(440, abs=8)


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
