from dataclasses import replace

import pytest

from companion.games.bear.cards import Card
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal, Rule
from companion.games.bear.state import LEFT_NEIGHBOUR, NO_WALLFLOWERS, start
from companion.games.rules import Deal, IllegalMoveError, Leave


def after_attacks(*attacks, players=4, variants=(NO_WALLFLOWERS,)):
    """Seat 0 starts, and every guess is right."""
    state = start(Deal(players, variants=frozenset(variants)))
    for attack, card in zip(attacks, Card, strict=False):
        move = attack if isinstance(attack, Attack) else Attack(attack)
        for step in (move, Guess(card), Reveal(card), Bonus(card)):
            state = state.apply(step)
    return state


def test_two_turns_sat_out_leave_the_choice_free():
    assert after_attacks(1, 2).targets() == [0, 3]


def test_after_three_the_waiting_player_is_the_only_target():
    state = after_attacks(1, 2, 0)
    assert state.targets() == state.wallflowers == [3]
    with pytest.raises(IllegalMoveError) as refusal:
        state.apply(Attack(1))
    assert refusal.value.rule is Rule.NO_WALLFLOWERS


def test_the_rule_is_off_unless_chosen():
    assert after_attacks(1, 2, 0, variants=()).targets() == [1, 3]


def test_the_choice_returns_once_they_have_played():
    assert after_attacks(1, 2, 0, 3).targets() == [1, 2]


def test_an_attack_that_the_table_allows_leaves_them_due():
    assert after_attacks(1, 2, 0, Attack(1, allowed=True)).targets() == [3]


def test_nobody_waits_for_a_player_who_went_home():
    assert after_attacks(1, 2, 0).apply(Leave(3)).targets() == [1]


def test_with_five_players_a_waiting_neighbour_may_be_attacked():
    state = after_attacks(2, 4, 1, players=5)
    assert state.targets() == [3]
    assert replace(state, attacker=2).targets() == [3]


def test_of_two_who_wait_the_longer_wait_comes_first():
    state = start(Deal(5, variants=frozenset({NO_WALLFLOWERS})))

    def targets(*waits):
        pairs = zip(state.players, waits, strict=True)
        players = tuple(replace(player, waited=wait) for player, wait in pairs)
        return replace(state, players=players).targets()

    assert targets(0, 3, 0, 3, 1) == [1, 3]
    assert targets(0, 3, 0, 4, 1) == [3]


def test_left_neighbour_comes_first():
    state = after_attacks(1, 2, Attack(0, allowed=True), variants=(NO_WALLFLOWERS, LEFT_NEIGHBOUR))
    assert state.targets() == [1]
