import numpy as np
import pytest

from companion.games.bear.cards import Card
from companion.language.tables.draft import tidy
from companion.language.tables.validation import finished
from companion.live.probe import Probe, ProbedStep
from companion.referee.dialogue.costs import Verdict
from companion.storage.tables import load_table
from companion.web.editor.trial import Trial, weakest_pair
from tests.support.sound import demo_line, espeak
from tests.support.tables import draft

pytestmark = pytest.mark.slow

# This voice says "lager" for grizzly, which no dictionary could foresee.
RECORDINGS = {
    "grizzly": "Lager.",
    "lager": "Lager.",
    "antlers": "Antlers.",
    "headphones": "It's headphones!",
    "crybaby": "Crybaby.",
}


def test_the_weakest_pair_is_the_one_that_the_engine_mixes_up(whisper_engine):
    table = load_table(None)

    def render(text, voice):
        return demo_line(RECORDINGS.get(text, "Could somebody grab me a beer?"))

    trial = Trial(table, whisper_engine, render)
    clips = list(trial.clips())

    assert len(clips) == trial.length
    weakest = weakest_pair(table, clips)
    assert (weakest.cards, weakest.phrases) == ((Card.BEAR, Card.BEER), ("grizzly", "lager"))
    assert weakest.mix_ups > 0
    assert {clip.card for clip in clips if clip.is_right} == set(Card) - {Card.BEAR}


def test_a_phrase_full_of_emoji_is_heard_by_its_words(whisper_engine):
    table = finished(draft(bear=tidy(["panda", "family 👨‍👩‍👧 flag 🇬🇧 ok 👍🏽"])), "")
    probe = Probe(ProbedStep.REVEAL, table)
    speech = np.pad(espeak("it's family flag okay"), 4000)
    hearing = probe.rule(whisper_engine.hear(speech, probe.vocabulary))
    assert (hearing.verdict, hearing.cards) == (Verdict.ACCEPT, (Card.BEAR,))
