import tracemalloc

import numpy as np
import pytest
import soundfile
import speech_recognition

from companion.errors import CompanionError
from companion.speech.audio_files import Recording, load_recording
from companion.speech.sources import from_pcm


def tone(rate, seconds=2.0):
    return 0.8 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


def purity(audio):
    """The share of the energy that is at the tone's pitch."""
    power = np.abs(np.fft.rfft(audio * np.hanning(len(audio)))) ** 2
    near = np.abs(np.fft.rfftfreq(len(audio), 1 / 16000) - 440) < 10
    return power[near].sum() / power.sum()


@pytest.mark.parametrize(
    ("name", "rate", "subtype", "channels"),
    [
        ("a.wav", 8000, "PCM_U8", 1),
        ("a.wav", 16000, "PCM_16", 2),
        ("a.wav", 96000, "PCM_24", 6),
        ("a.wav", 44100, "FLOAT", 2),
        ("a.wav", 8000, "ULAW", 1),
        ("a.flac", 22050, "PCM_24", 2),
        ("a.ogg", 44100, "VORBIS", 2),
        ("a.ogg", 48000, "OPUS", 1),
        ("a.mp3", 44100, "MPEG_LAYER_III", 2),
        ("José y Zoë 李明.WAV", 11025, "PCM_32", 1),
    ],
)
def test_any_format_reads_as_the_same_sound(tmp_path, name, rate, subtype, channels):
    soundfile.write(tmp_path / name, np.tile(tone(rate)[:, None], channels), rate, subtype)
    audio = load_recording(tmp_path / name)
    assert len(audio) == pytest.approx(32000, abs=50)
    assert audio.std() == pytest.approx(0.8 / np.sqrt(2), rel=0.05)
    assert purity(audio) > 0.999


@pytest.mark.parametrize("other_channel", [0, -1], ids=["dead", "wired backwards"])
def test_a_faulty_channel_does_not_silence_the_good_one(tmp_path, other_channel):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(16000), [other_channel, 1]), 16000)
    assert load_recording(tmp_path / "a.wav").max() == pytest.approx(0.4, abs=0.01)


def test_samples_that_are_not_numbers_become_silence(tmp_path):
    soundfile.write(tmp_path / "a.wav", [0.5, np.nan, np.inf, 2.0, -2.5], 16000, "FLOAT")
    assert load_recording(tmp_path / "a.wav") == pytest.approx([0.5, 0, 0, 1, -1], abs=0.001)


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_a_file_that_was_cut_off_is_read_as_far_as_it_goes_with_a_warning(tmp_path, suffix, caplog):
    path = tmp_path / f"a.{suffix}"
    noise = np.random.default_rng(0).normal(0, 0.1, 160_000)
    soundfile.write(path, noise, 16000)
    load_recording(path)
    assert caplog.messages == []
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    seconds = len(load_recording(path)) / 16000
    assert 3 < seconds < 5.5
    (warning,) = caplog.messages
    assert f"a.{suffix} is cut off or damaged after {seconds:.1f} seconds" in warning


def test_a_whole_file_that_was_written_to_a_pipe_gets_no_warning(tmp_path, caplog):
    soundfile.write(tmp_path / "a.wav", tone(16000), 16000)
    content = bytearray((tmp_path / "a.wav").read_bytes())
    content[4:8] = content[40:44] = (0x7FFFF000).to_bytes(4, "little")
    (tmp_path / "a.wav").write_bytes(content)
    assert (len(load_recording(tmp_path / "a.wav")), caplog.messages) == (32000, [])


def test_a_constant_offset_is_taken_out_of_each_channel(tmp_path):
    faint = tone(48000)[:, None] / 16
    soundfile.write(tmp_path / "a.wav", faint + np.array([0.3, -0.1]), 48000)
    audio = load_recording(tmp_path / "a.wav")
    assert np.abs(audio).max() == pytest.approx(0.05, abs=0.003)
    assert purity(audio) > 0.999


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "is empty"),
        (b"Ben, bear or deer\n" * 20, "not a sound file"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "damaged"),
        (b"\0\0\0\x1cftypM4A \0\0\0\0M4A isommp42" + bytes(200), "ffmpeg -i"),
    ],
)
def test_a_bad_file_gets_one_line_that_says_why(tmp_path, content, message):
    path = tmp_path / "memo.wav"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CompanionError, match=message) as error:
        Recording(path)
    assert "memo.wav" in str(error.value)
    assert "\n" not in str(error.value)


def test_a_recorder_that_crashed_before_writing_the_length_gets_a_way_to_mend_it(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(16000), 16000)
    content = bytearray((tmp_path / "a.wav").read_bytes())
    content[4:8], content[40:44] = (36).to_bytes(4, "little"), bytes(4)
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(CompanionError, match="sox --ignore-length"):
        Recording(tmp_path / "a.wav")


def test_a_sample_rate_that_cannot_be_real_is_refused(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(16000), 1)
    with pytest.raises(CompanionError, match="damaged"):
        Recording(tmp_path / "a.wav")


def test_a_header_with_no_sound_and_a_folder_are_refused(tmp_path):
    soundfile.write(tmp_path / "a.wav", [], 16000)
    with pytest.raises(CompanionError, match="holds no sound"):
        Recording(tmp_path / "a.wav")
    with pytest.raises(CompanionError, match="Cannot open"):
        Recording(tmp_path)


def test_a_long_file_streams_in_little_memory_but_is_not_one_utterance(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(16000, 300), 16000)
    tracemalloc.start()
    with Recording(tmp_path / "a.wav") as recording:
        size = sum(map(len, iter(lambda: recording.read(4096), b"")))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size == 300 * 16000 * 2
    assert peak < size / 10
    with pytest.raises(CompanionError, match="longer than 30 seconds"):
        load_recording(tmp_path / "a.wav")


def test_speech_recognition_can_record_from_it(tmp_path):
    soundfile.write(tmp_path / "a.flac", tone(48000), 48000)
    with Recording(tmp_path / "a.flac") as source:
        clip = speech_recognition.Recognizer().record(source)
    assert np.array_equal(from_pcm(clip.get_raw_data()), load_recording(tmp_path / "a.flac"))
