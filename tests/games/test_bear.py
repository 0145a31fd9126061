from dataclasses import replace

import pytest

from companion.games.bear.cards import Card
from companion.games.bear.counting import chances
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal, Rule, SetTable
from companion.games.bear.player import Player
from companion.games.bear.state import BearState, start
from companion.games.rules import Deal, IllegalMoveError, Leave

BEAR, BEER, DEER, EAR, TEAR = Card
ANN, BEN, CHLOE, DAVID, EVA = range(5)


def table(*players, middle=0, **fields):
    """Each player as their hand's size followed by their tableau."""
    seats = tuple(Player(hand, frozenset(cards), out=not hand) for hand, *cards in players)
    return BearState(seats, middle, ANN, **fields)


def turn(state, target, guess, card, bonus=None):
    for move in (Attack(target), Guess(guess), Reveal(card)):
        state = state.apply(move)
    return state if bonus is None else state.apply(Bonus(bonus))


def hands(state):
    return [player.hand for player in state.players]


@pytest.mark.parametrize(("players", "middle"), [(3, 10), (4, 5), (5, 0)])
def test_the_deal(players, middle):
    state = start(Deal(players, first=BEN))
    assert (hands(state), state.middle, state.turn) == ([5] * players, middle, BEN)


def test_a_wrong_guess_gives_the_attacker_both_cards_and_a_spare_goes_to_the_hand():
    state = turn(start(Deal(3)), BEN, guess=DEER, card=BEAR, bonus=BEAR)
    assert (state.players[ANN].tableau, hands(state), state.turn) == ({BEAR}, [5, 5, 5], BEN)


def test_without_a_middle_line_the_bonus_comes_from_the_other_hand():
    assert hands(turn(table([3], [3], [3]), BEN, BEAR, BEAR, BEER)) == [1, 3, 3]
    assert hands(turn(table([3], [3], [3]), BEN, DEER, BEAR, BEER)) == [2, 2, 3]


def test_a_fifth_kind_wins_before_the_bonus():
    state = turn(table([3], [3, BEAR, BEER, DEER, EAR], [3], middle=4), BEN, TEAR, TEAR)
    assert (state.ending, state.winners, state.middle) == ("five-kinds", (BEN,), 4)


def test_with_nothing_to_draw_the_turn_ends_and_the_empty_hand_is_out():
    state = turn(table([1], [3], [3], [3]), BEN, BEAR, BEAR)
    assert (state.step, state.still_in, state.turn) == ("attack", [BEN, CHLOE, DAVID], BEN)


def test_after_the_defender_goes_out_the_attacker_may_pick_anyone():
    state = turn(table([3], [1], [3], [3], just_attacked=DAVID), BEN, DEER, BEAR, BEER)
    assert (state.turn, state.targets()) == (ANN, [CHLOE, DAVID])


def test_when_both_go_out_play_passes_clockwise_from_the_defender():
    assert turn(table([1], [3], [1], [3], [3]), CHLOE, DEER, BEAR, BEER).turn == DAVID


def test_the_last_one_standing_wins_and_a_tableau_that_is_out_cannot():
    state = turn(table([1, EAR, TEAR], [1], [2]), BEN, DEER, BEAR, BEER)
    assert (state.ending, state.winners) == ("last-standing", (CHLOE,))


def test_of_the_last_two_the_larger_tableau_wins():
    state = turn(table([1, BEER, DEER, EAR], [2], [2]), BEN, BEAR, BEAR)
    assert (state.ending, state.winners) == ("most-cards", (BEN,))


def tied():
    return turn(table([1], [2], [2, EAR]), BEN, BEAR, BEAR)


def test_in_the_tie_break_each_attacks_once_and_may_attack_back():
    state = turn(tied(), CHLOE, EAR, EAR, BEER)
    assert (hands(state)[BEN], state.still_in, state.turn) == (0, [BEN, CHLOE], CHLOE)
    state = turn(state, BEN, BEAR, EAR)
    assert (state.ending, state.winners) == ("tie-break", (CHLOE,))


def test_a_level_tie_break_has_no_winner():
    state = turn(turn(tied(), CHLOE, EAR, EAR, EAR), BEN, BEAR, EAR)
    assert (state.ending, state.winners) == ("no-winner", ())


def test_an_empty_hand_skips_its_tie_break_attack():
    state = turn(turn(table([1], [2], [1, EAR]), BEN, BEAR, BEAR), CHLOE, EAR, BEAR, BEER)
    assert (state.ending, state.winners) == ("tie-break", (BEN,))


def test_a_foul_makes_the_defender_the_taker():
    state = start(Deal(3)).apply(Attack(BEN)).apply(Guess(BEAR)).apply(Reveal(EAR, foul=True))
    assert (state.taker, state.players[BEN].tableau) == (BEN, {EAR})


def test_left_neighbour_passes_over_players_who_are_out():
    assert table([3], [0], [3], [3], variants=frozenset(["left-neighbour"])).targets() == [CHLOE]


def test_five_players_spare_their_neighbours_unless_nobody_else_is_left():
    assert table([3], [0], [3], [3], [3]).targets() == [CHLOE, DAVID]
    assert table([3], [3], [0], [3], [3], just_attacked=DAVID).targets() == [BEN, EVA]


def test_the_table_can_allow_a_forbidden_attack_but_not_one_on_an_empty_chair():
    state = table([3], [3], [0], [3], just_attacked=BEN)
    with pytest.raises(IllegalMoveError) as refusal:
        state.apply(Attack(BEN))
    assert refusal.value.rule is Rule.NO_ATTACKING_BACK
    assert state.apply(Attack(BEN, allowed=True)).defender == BEN
    with pytest.raises(IllegalMoveError):
        state.apply(Attack(CHLOE, allowed=True))


def test_setting_the_table_starts_a_turn_from_the_real_cards():
    pushed = start(Deal(4)).apply(Attack(BEN))
    state = pushed.apply(SetTable(((BEAR,), (), (EAR, TEAR), ()), (4, 0, 6, 5), 5, CHLOE))
    assert (state.step, state.turn, state.aside) == ("attack", CHLOE, 2)
    assert state.still_in == [ANN, CHLOE, DAVID]
    with pytest.raises(IllegalMoveError):
        pushed.apply(SetTable(((),) * 4, (9, 9, 9, 9), 0, ANN))


def test_a_defender_who_goes_home_leaves_the_attacker_their_card():
    state = start(Deal(4)).apply(Attack(BEN)).apply(Leave(BEN))
    assert (hands(state), state.aside, state.turn, state.step) == ([5, 0, 5, 5], 5, ANN, "attack")


def test_an_onlooker_who_goes_home_does_not_stop_the_turn():
    assert start(Deal(4)).apply(Attack(BEN)).apply(Leave(DAVID)).step == "guess"


def test_counting_rules_out_a_sixth_copy_but_not_one_known_to_be_in_the_hand():
    state = table([2, BEAR], [2, BEAR], [2, BEAR], [2, BEAR], middle=3)
    ann = replace(state.players[ANN], known=(BEAR,))
    state = replace(state, players=(ann, *state.players[1:])).apply(Attack(BEN)).apply(Guess(EAR))
    assert chances(state)[BEAR] == 0.5
    assert chances(state.apply(Reveal(EAR)))[BEAR] == 0
