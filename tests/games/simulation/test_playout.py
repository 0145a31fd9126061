from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from companion.games.bear.bots import LEVELS, CountingBot, PlanningBot
from companion.games.bear.cards import COPIES, Card
from companion.games.bear.game import RULES
from companion.games.bear.player import Player
from companion.games.bear.simulation.study import turns
from companion.games.bear.state import Step, start
from companion.games.dealing import ShuffledDeal
from companion.games.rules import Deal


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", RULES.player_counts)
def test_the_hidden_cards_always_match_the_referees_count(level, players):
    for seed in range(20):
        for state in turns(ShuffledDeal(players, seed=str(seed), bots=(level,) * players)):
            cards = Counter(state.middle_cards)
            for hand, player in zip(state.hands, state.players, strict=True):
                assert len(hand) == player.hand
                assert Counter(player.known) <= Counter(hand)
                cards.update([*hand, *player.tableau])
            assert len(state.middle_cards) == state.middle
            assert cards == dict.fromkeys(Card, COPIES)
        assert state.ending


def position(*players, **changes):
    return replace(start(Deal(len(players))), players=players, **changes)


def test_the_counting_bot_avoids_the_leader_when_it_can():
    leader = Player(3, frozenset({Card.BEAR, Card.EAR}))
    state = position(Player(5), leader, Player(5), Player(4, frozenset({Card.EAR})))
    bot = CountingBot(Random(0))
    assert {bot.target(state, [1, 2, 3]) for _ in range(50)} == {2, 3}
    assert bot.target(state, [1]) == 1


def test_the_counting_bot_counts_its_own_hand_and_cards_it_saw_taken():
    claim = {"claim": (Card.BEAR, Card.BEER), "step": Step.GUESS, "defender": 1}
    bot = CountingBot(Random(0))
    hand = [Card.BEAR, Card.BEAR]
    blind = position(Player(4), Player(2), Player(5), **claim)
    assert {bot.guess(blind, hand) for _ in range(20)} == {Card.BEER}
    saw = position(Player(1, known=(Card.BEAR,)), Player(2), Player(5), **claim)
    assert {bot.guess(saw, hand) for _ in range(20)} == {Card.BEAR}


def test_the_planning_bot_pushes_what_it_needs_and_its_rival_has():
    me, rival = Player(3, frozenset({Card.BEAR})), Player(3, frozenset({Card.EAR}))
    state, bot = position(me, rival, Player(5)), PlanningBot(Random(0))
    hand = [Card.BEAR, Card.DEER, Card.EAR]
    assert {bot.card(state, hand, 1) for _ in range(20)} == {Card.EAR}
    assert Card.BEAR not in {bot.decoy(state, Card.EAR) for _ in range(20)}
