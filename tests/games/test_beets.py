from functools import reduce

from companion.games.beets.moves import (
    Call,
    Copycat,
    Eat,
    Feed,
    NoCalls,
    Role,
    SetTable,
    Share,
    Show,
    Tattletale,
)
from companion.games.beets.state import BeetsState
from companion.games.rules import Deal, Leave

ANN, BEN, CHLOE = range(3)


def after(beets, *moves):
    return reduce(BeetsState.apply, moves, BeetsState(beets, ANN, (0,) * len(beets)))


def test_copycats_who_reach_zero_win_together_once_play_moves_on():
    state = after((1, 2, 1), Feed(), Copycat(BEN), Copycat(CHLOE))
    assert state.winners == ()
    for move in (NoCalls(), Call(BEN), Eat()):
        ended = state.apply(move)
        assert (ended.winners, ended.beets) == ((BEN, CHLOE), (1, 0, 0))


def test_a_caller_who_loses_their_last_beet_wins():
    assert after((8, 1, 8), Feed(), Call(BEN), Show(Role.SHARE)).winners == (BEN,)


def test_a_caught_tattletale_makes_nobody_show_a_card():
    state = after((8, 8, 8), Tattletale(BEN, Role.SHARE), Call(CHLOE), Show(Role.SHARE))
    assert (state.beets, state.turn, state.step) == ((8, 8, 7), BEN, "action")


def test_a_giver_parts_with_what_they_have():
    assert after((1, 8, 8), Share(BEN), NoCalls()).beets == (0, 9, 8)
    state = after((8, 3, 8), Tattletale(BEN, Role.SHARE), Show(Role.NUH_UH))
    assert (state.beets, state.winners) == ((11, 0, 8), (BEN,))


def test_an_action_after_a_winning_one_is_not_carried_out():
    assert after((3, 1, 8), Feed(), Eat()).beets == (0, 1, 8)


def test_discards_pile_up_until_two_are_alike():
    state = after((8, 8, 8), Feed(), Copycat(BEN), NoCalls())
    assert (state.discards, state.reshuffled) == ((Role.COPYCAT,), False)
    state = state.apply(Feed()).apply(Copycat(ANN)).apply(NoCalls())
    assert (state.discards, state.reshuffled) == ((), True)


def test_the_winner_starts_the_rematch():
    assert after((8, 1, 8), Eat(), Eat()).rematch(Deal(3)).first == BEN


def test_a_player_who_went_home_is_passed_over_and_the_last_one_wins():
    assert after((8, 8, 8), Leave(BEN), Eat()).turn == CHLOE
    assert after((8, 8, 8), Leave(BEN), Leave(ANN)).winners == (CHLOE,)


def test_setting_the_table_can_reopen_a_finished_game():
    state = after((1, 8, 8), Eat(), SetTable((2, 8, 7), CHLOE))
    assert (state.winners, state.turn, state.beets) == ((), CHLOE, (2, 8, 7))
