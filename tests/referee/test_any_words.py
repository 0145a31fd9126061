"""Whatever is said, in whatever order, the game stays legal and can be saved."""

import json
import random

import pytest

from companion.games.position import Source
from companion.referee.screen import inspect_line, screen
from tests.games.test_random_play import CHECKS, saved_and_opened
from tests.support.refereeing import FOUR, hear, referee_after

pytestmark = pytest.mark.slow

SHARED = "Ann|Ben|Chloe|David|yes|no|undo|redo|rematch|don't know|score|it's|no, |I mean|um|pizza"
WORDS = {
    "bear": "bear or deer|ear, tear|grizzly|lager|antlers|beer|right|wrong|bonus|foul|nothing",
    "beets": "eat a beet|feed the dog|share|tattletale|copycat|nuh-uh|bluff|no calls|discards|four",
}
VARIANTS = {"bear": [], "beets": ["good-for-you", "ice-cream"]}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", WORDS)
def test_random_words(game, seed):
    rng = random.Random(seed)
    words = [*SHARED.split("|"), *WORDS[game].split("|") * 3]
    referee = referee_after(players=FOUR, game=game, rules=VARIANTS[game])

    def utterance():
        return rng.choice([" ", ", "]).join(rng.choices(words, k=rng.choice([1, 1, 1, 2, 3])))

    longest = 0
    for _ in range(120):
        way = rng.random()
        if way < 0.4:
            referee.type(utterance())
        elif way < 0.9 or not referee.question or not referee.question.choices:
            share = rng.random()
            hear(referee, {utterance(): share, utterance(): 0.95 - share * 0.95}, way > 0.8)
        else:
            referee.answer(rng.choice(referee.question.choices))
        CHECKS[game](referee.log.latest)
        json.dumps(screen(referee))
        longest = max(longest, len(referee.log.line))
    assert longest > 3
    assert saved_and_opened(referee.log).line == referee.log.line
    for index, played in enumerate(referee.log.line):
        line = inspect_line(referee.log, index)
        assert line["readings"] or line["sealed"] or played.source is not Source.SPOKEN
