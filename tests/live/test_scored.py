import numpy as np
import pytest

from companion.live.scored import Scored
from companion.speech.segmenter import Utterance
from companion.vocabulary import ScoredText, Vocabulary

SLOTS = {"phrase": ("lager", "headphones"), "name": ("Ben",)}
VOCABULARY = Vocabulary((), (), SLOTS, {}, lambda text: () if text == "talk" else (text,))


def scored(*texts, seconds=0.6, above_room=20):
    utterance = Utterance(0, seconds, seconds, -60 + above_room, -60, np.zeros(1), seconds)
    return Scored(utterance, VOCABULARY, [ScoredText(*text) for text in texts])


@pytest.mark.parametrize(
    ("text", "seconds", "above_room", "is_move"),
    [
        ("headphones", 0.7, 20, True),
        ("headphones", 1.6, 20, True),
        ("ear", 0.2, 20, True),
        ("headphones", 0.15, 20, False),
        ("ear", 2.5, 20, False),
        ("headphones", 0.7, 6, False),
    ],
)
def test_a_move_must_fit_the_length_and_loudness_of_its_sound(text, seconds, above_room, is_move):
    heard = scored((text, 0.8), ("talk", 0.2), seconds=seconds, above_room=above_room)
    assert heard.in_proportion().is_move is is_move


def test_doubt_changes_the_odds_against_talk_and_not_the_ranking_of_moves():
    doubted = scored(("lager", 0.6), ("headphones", 0.3)).doubted(1 / 9)
    assert [text.probability for text in doubted.texts] == pytest.approx([1 / 3, 1 / 6])


@pytest.mark.parametrize(
    ("whole", "contradicts"),
    [("I saw a logger", True), ("I saw a lager", False), ("I saw a", False)],
    ids=["other words", "the same words", "stopped at the pause"],
)
def test_hearing_both_parts_together_can_contradict_a_move(whole, contradicts):
    talk, move = scored(("I saw a", 1.0)), scored(("lager", 0.9))
    assert scored((whole, 1.0)).contradicts(move, talk) is contradicts


def test_only_texts_that_the_referee_could_have_said_are_dropped():
    texts = ("lager", "whose turn", "Ben, headphones", "undo")
    heard = scored(*((text, 0.25) for text in texts)).without_echo("Ann takes lager. Ben's turn.")
    assert [text.text for text in heard.texts] == ["Ben, headphones", "undo"]
