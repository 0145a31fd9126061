"""How windows become utterances, given what an engine makes of each."""

import numpy as np
import pytest

from companion.live.demo import unsaved_session
from companion.live.transcriber import Transcriber
from companion.speech.engine import TranscribedLine
from companion.speech.segmenter import SpeechSegment
from companion.vocabulary import ScoredText

VOCABULARY = unsaved_session().vocabulary()


class Stream:
    def __init__(self):
        self.found = []
        self.transcriber = Transcriber(self, self.found.append)
        self.windows = []

    def transcribe(self, audio, vocabulary, expected):
        self.windows.append(round(len(audio) / 16000, 1))
        return [TranscribedLine(start, [ScoredText(text)]) for start, text in self.lines]

    def hear(self, start, end, *lines, paused=True, own_words="", lull=False):
        self.lines = lines
        cut = end + (0.8 if lull else 0.2)
        segment = SpeechSegment(start, end, paused, -20, -60, cut, np.zeros(160_000, np.float32))
        hear = self.transcriber.finish if lull else self.transcriber.hear
        found = self.found
        found.clear()
        hear(segment, VOCABULARY, own_words)
        self.last = found[-1] if found else None
        return [(each.texts[0].text, each.revises) for each in found]


def test_a_line_that_goes_on_is_revised():
    stream = Stream()
    assert stream.hear(1, 2, (0, "lager.")) == [("lager.", False)]
    assert stream.hear(2.5, 3, (0, "lager, no, grizzly.")) == [("lager, no, grizzly.", True)]


def test_the_next_speaker_leaves_the_last_line_standing_and_moves_the_window_on():
    stream = Stream()
    stream.hear(1, 2, (0, "lager."))
    assert stream.hear(2.2, 3, (0, "lager."), (1.5, "It's a bear.")) == [("It's a bear.", False)]
    assert stream.hear(3.3, 4, (0, "It's a bear.")) == []
    assert stream.windows == [1.5, 2.5, 2.3]


def test_speech_after_a_long_pause_is_heard_by_itself():
    stream = Stream()
    stream.hear(1, 2, (0, "lager."))
    assert stream.hear(3, 4, (0, "no, grizzly.")) == [("no, grizzly.", False)]
    assert stream.windows == [1.5, 1.5]


def test_a_line_that_breaks_off_waits_and_is_heard_again_with_the_lull():
    stream = Stream()
    assert stream.hear(1, 2, (0, "And then the")) == []
    whole = "And then the ear."
    assert stream.hear(2, 2, (0, whole), lull=True) == [(whole, False)]


def test_a_move_is_reported_while_its_speaker_talks_on():
    text = "Ben, bear or deer. And you will never"
    assert Stream().hear(1, 4, (0, text), paused=False) == [(text, False)]


def test_one_endless_line_never_outgrows_the_window():
    stream = Stream()
    for start in range(1, 60, 3):
        stream.hear(start, start + 3, (0, f"and so on {start}"), paused=False)
    assert max(stream.windows) <= 9


def test_the_referees_own_words_are_no_utterance():
    own_words = "Ben takes grizzly and lager."
    assert Stream().hear(1, 2, (0, "Ben takes grizzly."), own_words=own_words) == []
    assert Stream().hear(1, 2, (0, "antlers."), own_words=own_words) == [("antlers.", False)]


def test_the_referees_voice_does_not_take_back_the_line_that_it_answers():
    stream = Stream()
    stream.hear(1, 2, (0, "And the lager"))
    own_words = "Ben takes grizzly and the lager."
    assert stream.hear(2, 2, (0, "and the lager."), own_words=own_words, lull=True) == [
        ("And the lager", False)
    ]


def test_a_line_carries_its_times_and_how_faint_it_was():
    stream = Stream()
    stream.hear(1, 2, (0, "lager."))
    stream.hear(3.5, 4, (0, "It's a bear."))
    delivery = stream.last.delivery
    assert (delivery.start, delivery.end, delivery.faintness) == pytest.approx((3.5, 4, 1))
