"""How a line was spoken is evidence for "move or talk", and never a veto."""

from companion.utterance import Delivery, Utterance
from companion.vocabulary import ScoredText
from tests.support.refereeing import referee_after

PLAINLY = Delivery(start=5, end=5.7, faintness=0)
FAINTLY = Delivery(start=5, end=5.7, faintness=0.7)


def least_taken(delivery):
    for probability in (step / 20 for step in range(1, 20)):
        said = Utterance([ScoredText("headphones.", probability)], delivery=delivery)
        if referee_after("Ben, bear or deer").hear(said).changed:
            return probability
    return 1


def test_a_doubtful_word_needs_a_plain_delivery_and_a_clear_one_does_not():
    assert least_taken(PLAINLY) < least_taken(FAINTLY) < 0.95
