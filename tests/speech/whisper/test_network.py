import json

import numpy as np
import pytest

from companion.errors import CompanionError
from companion.language.words import words
from companion.speech.whisper.convert import convert
from companion.speech.whisper.drafts import prompt_node, steps_for
from companion.speech.whisper.lexicon import Speller
from companion.speech.whisper.network import Network
from tests.support.sound import demo_line


@pytest.fixture(scope="module")
def network(whisper_folder):
    return Network(whisper_folder)


@pytest.fixture(scope="module")
def speller(whisper_folder):
    return Speller(whisper_folder / "tokenizer.json")


def test_a_short_window_is_transcribed_without_looping(network, speller):
    sound = network.encode(demo_line("It's headphones!"))
    node, known, text = prompt_node(speller.prompt), {}, ""
    while node.token != speller.end and len(text) < 100:
        network.decode(sound, [node], known)
        node = node.child(int(known[node].next.argmax()))
        text += speller.text(node.token)
    assert words(text) == ("its", "headphones")


def test_texts_in_one_tree_score_as_they_do_alone(network, speller):
    sound = network.encode(demo_line("It's headphones!"))

    def scores(*texts):
        start, known = prompt_node(speller.prompt), {}
        tokens = [speller.tokens(text) for text in texts]
        spelt = [steps_for(start, each, each[:1]) for each in tokens]
        network.decode(sound, [steps[-1].before for steps in spelt], known)
        return [sum(step.score(known) for step in steps) for steps in spelt]

    texts = (" It's headphones", " It's a handful", " Bonus headphones")
    together = scores(*texts)
    assert np.argmax(together) == 0
    # Eight-bit rounding turns the tiny differences of another order of sums into larger ones.
    assert together == pytest.approx([scores(text)[0] for text in texts], abs=0.5)


def test_another_size_of_whisper_is_refused_by_name(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"d_model": 384, "encoder_layers": 4}))
    with pytest.raises(CompanionError, match="not openai/whisper-base"):
        convert(tmp_path, tmp_path / "converted")
