import numpy as np
import pytest

from companion.speech.trimming import trimmed
from tests.support.sound import demo_line, mix, samples


def energy(audio):
    return float(np.sum(audio**2))


def test_keeps_both_halves_of_an_utterance_and_drops_the_room():
    first, second = demo_line("Lager."), demo_line("Antlers.")
    audio = mix(12, (4, first), (5.2, second))
    assert len(trimmed(audio)) < samples(3)
    assert energy(trimmed(audio)) == pytest.approx(energy(first) + energy(second), rel=0.01)


def test_takes_the_loudest_of_utterances_that_lie_far_apart():
    faint, loud = demo_line("Lager.") / 3, demo_line("Antlers.")
    audio = mix(14, (2, faint), (11, loud))
    assert energy(trimmed(audio)) == pytest.approx(energy(loud), rel=0.01)


def test_keeps_a_recording_that_is_all_speech():
    clip = demo_line("Ben, bear or deer?")
    assert energy(trimmed(clip)) == pytest.approx(energy(clip), rel=0.01)
