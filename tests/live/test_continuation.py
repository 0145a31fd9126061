"""How parts are put together, given what an engine makes of each and of the whole."""

import numpy as np
import pytest

from companion.live.continuation import Continuations
from companion.live.demo import unsaved_session
from companion.speech.segmenter import Utterance
from companion.vocabulary import ScoredText


class Answers:
    def __init__(self, answers):
        self.answers = list(answers)

    def hear(self, audio, vocabulary):
        return [ScoredText(*self.answers.pop(0))]


def standing(answers, pause=0.4, second_peak=-20):
    """The likely texts that are left after two parts."""
    vocabulary = unsaved_session().vocabulary()
    continuations, left = Continuations(Answers(answers)), []
    for start, peak in ((0, -20), (0.6 + pause, second_peak)):
        part = Utterance(start, start + 0.6, 0.6, peak, -60, np.zeros(512, "f"), start + 0.7)
        if heard := continuations.hear(part, vocabulary, ""):
            del left[len(left) - heard.revises :]
            left.append(heard.texts[0].text if heard.texts[0].probability > 0.5 else None)
    return [text for text in left if text and vocabulary.meaning(text)]


@pytest.mark.parametrize(
    ("first", "second", "whole", "expected"),
    [
        (("bear", 1), ("here", 1), ("bear, deer", 0.9), ["bear, deer"]),
        (("bear", 0.6), ("bear", 0.6), ("bear, deer", 0.9), ["bear, deer"]),
        (("lager", 0.8), ("no, grizzly", 1), ("lager", 1), ["lager, no, grizzly"]),
        (("grab me a", 1), ("beer", 0.95), ("grab me a beer", 1), []),
        (("lager", 0.7), ("is in the fridge", 1), ("lager is in the fridge", 1), []),
        (("lager", 0.99), ("my phone died", 1), ("lager, my phone died", 1), ["lager"]),
        (("blah", 1), ("ear or tear", 0.9), ("bonus lager", 0.9), ["bonus lager, ear or tear"]),
    ],
)
def test_two_parts_and_the_whole(first, second, whole, expected):
    assert standing([first, second, whole]) == expected


def test_parts_are_not_joined_across_a_long_pause_or_to_a_distant_voice():
    parts = [("lager", 1), ("no, grizzly", 1)]
    assert standing(parts) == ["lager, no, grizzly"]
    assert standing(parts, pause=1.0) == ["lager", "no, grizzly"]
    assert standing(parts, second_peak=-40) == ["lager", "no, grizzly"]
