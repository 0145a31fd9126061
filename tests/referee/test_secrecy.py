"""Two games that differ only in a claim look and sound the same until it is turned up."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.bear.cards import Card
from companion.games.bear.moves import Bonus, SetTable
from companion.referee.record.view import view
from companion.referee.report import history
from companion.referee.screen import inspect_line, screen
from tests.support.refereeing import hear, referee_after, type_lines

CLAIMS = [f"Ben, {one} or {other}" for one, other in combinations(Card, 2)]
BEN_TO_ATTACK = SetTable(((), (), ()), (5, 5, 5), 10, 1)
LINES = """antlers | lager | I mean grizzly | it's antlers | wrong | yes | no | bonus crybaby |
    deer | what did you say? | say that again | what does Ben need? | score | undo | redo |
    no, Chloe | don't know |
    Referee, Ben has a beer | Referee, it's Chloe's turn | that's wrong | help"""


def everything_shown(referee, seat):
    seen = view(referee.log, seat)
    readings = [inspect_line(referee.log, place) for place in range(len(seen.moves))]
    replayable = [seen.may_replay(number) for number in range(12)]
    unsealed = [each for place, each in enumerate(readings) if place not in seen.sealed]
    return screen(referee, seat), seen.moves, replayable, unsealed


def is_turned_up(referee):
    moves = [played.move for played in referee.log.line]
    has_gone_on = any(isinstance(move, Bonus) for move in moves)
    return has_gone_on or (bool(moves) and 0 not in view(referee.log).sealed)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    claims=st.lists(st.sampled_from(CLAIMS), min_size=2, max_size=2, unique=True),
    lines=st.lists(st.sampled_from([line.strip() for line in LINES.split("|")]), max_size=6),
    spoken=st.booleans(),
    seat=st.sampled_from([None, 1, 2]),
)
def test_a_sealed_claim_makes_no_difference(claims, lines, spoken, seat):
    referees = [referee_after(), referee_after()]
    for said in [claims, *([line, line] for line in lines)]:
        pairs = list(zip(referees, said, strict=True))
        rulings = [hear(each, text) if spoken else each.type(text) for each, text in pairs]
        if any(map(is_turned_up, referees)):
            return
        assert rulings[0] == rulings[1]
        assert everything_shown(referees[0], seat) == everything_shown(referees[1], seat)


def is_sealed(referee):
    seen = view(referee.log)
    assert ("deer" not in history(seen)[0]["text"]) == seen.hides(0) != seen.may_replay(1)
    return seen.hides(0)


def test_fixing_the_table_does_not_turn_a_card_up():
    referee = referee_after("Ben, bear or deer | antlers")
    referee.play(BEN_TO_ATTACK)
    assert is_sealed(referee)
    type_lines(referee, "Chloe, ear or tear | crybaby | right | bonus lager")
    assert is_sealed(referee)


@pytest.mark.parametrize("again", ["antlers", "it's antlers"])
def test_a_guess_said_again_keeps_the_claim_sealed_until_the_turn_goes_on(again):
    referee = referee_after(f"Ben, bear or deer | antlers | {again}")
    assert is_sealed(referee)
    referee.type("bonus lager")
    assert not is_sealed(referee)


def test_an_unsure_or_waiting_reveal_keeps_the_claim_sealed():
    unsure = referee_after("Ben, bear or deer | antlers")
    hear(unsure, {"it's grizzly": 0.4})
    waiting = referee_after("bear or deer | antlers | it's grizzly")
    for referee in (unsure, waiting):
        assert referee.log.latest.step == "bonus"
        assert is_sealed(referee)
