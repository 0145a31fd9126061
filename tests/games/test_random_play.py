"""One property test for every game, variant and number of players."""

import json
import random
from itertools import combinations

import pytest

from companion.games.bear.state import DECK
from companion.games.beets.moves import Eat
from companion.games.catalogue import GAMES
from companion.games.rules import IllegalMoveError
from companion.language.intents import Order
from companion.referee.record.codec import event_to_json, log_from_json, setup_to_json
from companion.referee.screen import screen
from tests.support.refereeing import referee_after

pytestmark = pytest.mark.slow

NAMES = ["Ann", "Ben", "Chloe", "David", "Eva"]
GAMES_EACH = 12
MOST_MOVES = 2000


def check_bear(state):
    held = sum(player.may_hold + len(player.tableau) for player in state.players)
    assert held + state.middle + state.pushed + state.aside == DECK
    assert min(state.middle, *(player.hand for player in state.players)) >= 0
    assert not any(state.players[seat].out for seat in state.winners)
    assert len(state.winners) <= 1


def check_beets(state):
    assert min(state.beets) >= 0
    assert all(state.beets[seat] == 0 for seat in state.winners)
    assert bool(state.winners) == (state.turn is None)


CHECKS = {"bear": check_bear, "beets": check_beets}


def every_way_to_play():
    for name, game in GAMES.items():
        variants = sorted(game.rules.variants)
        for players in game.rules.player_counts:
            for size in range(len(variants) + 1):
                for chosen in combinations(variants, size):
                    yield pytest.param(
                        name, players, chosen, id=f"{name}-{players}-{'+'.join(chosen)}"
                    )


@pytest.mark.parametrize(("game", "players", "variants"), list(every_way_to_play()))
def test_random_play(game, players, variants):
    for seed in range(GAMES_EACH):
        rng = random.Random(seed)
        referee = referee_after(players=",".join(NAMES[:players]), game=game, rules=variants)
        states = [referee.log.state]
        while states[-1].turn is not None:
            moves = states[-1].legal_moves()
            assert moves
            assert len(states) < MOST_MOVES
            # Eating is one move among many, and is what brings a game of Bad Beets to its end.
            move = Eat() if Eat() in moves and rng.random() < 0.5 else rng.choice(moves)
            referee.play(move)
            states.append(referee.log.state)
            CHECKS[game](states[-1])
        assert not states[-1].legal_moves()
        with pytest.raises(IllegalMoveError):
            states[-1].apply(move)
        json.dumps(screen(referee))
        assert saved_and_opened(referee.log).line == referee.log.line
        for earlier in reversed(states[:-1]):
            referee.order(Order.UNDO)
            assert referee.log.state == earlier


def saved_and_opened(log):
    rules = GAMES[log.setup.game].rules
    text = json.dumps(
        [setup_to_json(log.setup), [event_to_json(each, rules) for each in log.events]]
    )
    return log_from_json(*json.loads(text))
