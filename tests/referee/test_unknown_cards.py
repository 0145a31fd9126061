"""Cards that nobody names."""

import random

import pytest

from companion.games.bear.cards import Card
from companion.games.bear.moves import Attack, Bonus, Guess, Look, Reveal, SetTable
from companion.games.bear.state import start
from companion.games.position import Source, play
from companion.games.rules import Deal
from companion.referee.report import state_report
from companion.referee.screen import screen
from tests.games.test_random_play import check_bear, saved_and_opened
from tests.support.narration import narrated_game
from tests.support.refereeing import FOUR, referee_after, tableaus, type_lines

REVEALED = "Ben, bear or deer | grizzly | yep"
NEXT_TURN = "Chloe, ear or tear | crybaby | it's crybaby | bonus lager"
BEAR, BEER, DEER, EAR, TEAR = Card


def bens(referee):
    ben = state_report(referee)["players"][1]
    return " ".join(ben["tableau"]), ben["hand"], ben["unknown"]


@pytest.mark.parametrize("reaction", ["", "ooh nice", "Ugh, not again.", "Chloe"])
def test_play_goes_on_at_once_past_an_unnamed_bonus(reaction):
    referee = referee_after(f"{REVEALED} | {reaction} | {NEXT_TURN}")
    assert (bens(referee), tableaus(referee)["Chloe"]) == (("bear", 4, 1), "beer tear")
    assert (referee.counts.questions, state_report(referee)["middle"]) == (0, 8)
    assert saved_and_opened(referee.log).line == referee.log.line


def test_a_reaction_brings_one_prompt_which_is_no_question():
    referee = referee_after(f"{REVEALED} | ooh nice | ha, typical")
    assert (referee.said, referee.question) == (["And the bonus, Ben?"], None)
    referee = referee_after(f"{REVEALED} | ooh nice | don't know")
    assert (bens(referee), state_report(referee)["next"]) == (("bear", 5, 1), "Ben")


@pytest.mark.parametrize(
    ("words", "has"),
    [
        ("Ben's bonus was antlers", ("bear deer", 4, 0)),
        ("Referee, Ben has a deer too", ("bear deer", 4, 0)),
        ("Referee, Ben has grizzly and lager", ("bear beer", 4, 0)),
        ("Referee, Ben only has grizzly", ("bear", 5, 0)),
    ],
)
def test_it_is_named_later_by_voice(words, has):
    referee = referee_after(f"{REVEALED} | {NEXT_TURN} | {words}")
    assert (bens(referee), screen(referee)["scene"]["unknown"]) == (has, [])


def test_it_is_named_later_by_a_tap():
    referee = referee_after(f"{REVEALED} | {NEXT_TURN}")
    (unknown,) = screen(referee)["scene"]["unknown"]
    assert unknown["seat"] == 1
    referee.correct(unknown["index"], Bonus(EAR))
    assert bens(referee) == ("bear ear", 4, 0)


@pytest.mark.parametrize(
    ("reveal", "taken"),
    [
        ("Nope!", {"Ann": "deer"}),
        ("no, the other one", {"Ann": "deer"}),
        ("Ann keeps it", {"Ann": "deer"}),
        ("that one goes to Ben", {"Ben": "bear"}),
        ("Oh, come on!", {}),
    ],
)
def test_what_a_friend_would_infer_of_a_reveal(reveal, taken):
    assert tableaus(referee_after(f"Ben, bear or deer | grizzly | {reveal}")) == taken


def test_the_inferred_card_may_be_named_before_the_bonus():
    referee = referee_after("Ben, bear or deer | grizzly | wrong | antlers | bonus lager")
    assert (tableaus(referee), state_report(referee)["middle"]) == ({"Ann": "beer deer"}, 9)


def played(table, *moves, players=FOUR):
    referee = referee_after(players=players)
    return referee, [referee.play(move) for move in (table, *moves)][-1]


def test_a_possible_fifth_kind_is_asked_about_and_never_assumed():
    table = SetTable(((), (BEAR, BEER, DEER), (), ()), (5, 2, 5, 5), 5, 0)
    for answer, winners in (("I've got all five", ["Ben"]), ("bear, beer, deer and ear", [])):
        referee, ruling = played(table, Attack(1), Guess(EAR), Reveal(EAR), Bonus(None))
        assert ruling.question == "Which cards lie in front of Ben now?"
        assert not state_report(referee)["over"]
        say = referee.type(answer).say
        assert (state_report(referee)["winners"], "wins" in say) == (winners, bool(winners))


def test_a_possibly_empty_hand_is_asked_about_and_going_out_is_explained():
    table = SetTable(((), (), (), ()), (1, 5, 5, 5), 5, 0)
    referee, ruling = played(table, Attack(1), Guess(EAR), Reveal(BEAR), Bonus(None))
    assert (ruling.question, referee.log.state.players[0].out) == (
        "Which cards lie in front of Ann now?",
        False,
    )
    assert "Ann has no cards left, and is out." in referee.type("grizzly and lager").say


def test_the_larger_tableau_is_not_declared_on_a_guess():
    table = SetTable(((), (), (BEAR,)), (1, 5, 5), 5, 0)
    moves = (Attack(1), Guess(EAR), Reveal(EAR), Bonus(None))
    referee, ruling = played(table, *moves, players="Ann,Ben,Chloe")
    assert (ruling.question, "Tie-break" in ruling.say) == (
        "Which cards lie in front of Ben now?",
        False,
    )
    assert "Ben wins with the larger tableau!" in type_lines(referee, "headphones and lager").say


@pytest.mark.parametrize("seed", range(40))
def test_with_unnamed_bonuses_the_board_is_never_wrong(seed):
    """The table says what lies in front of a player whenever that could decide something."""
    names, rng = FOUR.split(",")[: 3 + seed % 2], random.Random(seed)
    interpreter = referee_after(players=",".join(names)).interpreter
    true = ours = start(Deal(len(names)))
    for move, _ in narrated_game(names, seed)[0]:
        told = Bonus(None) if isinstance(move, Bonus) and rng.random() < 0.6 else move
        last, true = play(ours, told, Source.TYPED, 0), true.apply(move)
        while (seat := interpreter.deciding(last)) is not None:
            look = Look(seat, tuple(true.players[seat].tableau))
            last = play(last.after, look, Source.TYPED, 0)
        ours = last.after
        check_bear(ours)
        assert (ours.turn, ours.step, ours.winners) == (true.turn, true.step, true.winners)
        pairs = zip(ours.players, true.players, strict=True)
        assert all(own.tableau <= real.tableau for own, real in pairs)
        assert ours.still_in == true.still_in or true.ending == "five-kinds"
