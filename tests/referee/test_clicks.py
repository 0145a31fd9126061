import pytest

from companion.errors import CompanionError
from companion.games.bear.cards import Card
from companion.games.bear.game import RULES
from companion.games.bear.moves import Attack, Bonus, Guess, Reveal
from companion.language.intents import Order
from companion.referee.record.codec import move_from_json
from companion.referee.record.view import view
from companion.referee.report import history, recap
from companion.referee.screen import screen
from companion.storage.tables import load_table
from tests.support.refereeing import ANN_WINS, referee_after, tableaus, type_lines

TWO_TURNS = "Ben, bear or deer | grizzly | right | lager | ear or tear | crybaby | right | antlers"


def test_clicks_and_words_mix():
    referee = referee_after("Ben, bear or deer")
    referee.play(Guess(Card.BEAR))
    referee.type("right")
    assert referee.play(Bonus(Card.EAR)).say == "Ben takes grizzly and headphones. Ben's turn."


def test_a_forbidden_click_names_the_rule():
    with pytest.raises(CompanionError, match=r"Ben just attacked you\. Pick Ann\."):
        referee_after(TWO_TURNS).play(Attack(1))


def test_correcting_an_old_move_replays_the_rest_and_can_be_undone():
    referee = referee_after(TWO_TURNS)
    referee.correct(2, Reveal(Card.DEER))
    assert tableaus(referee) == {"Ann": "beer deer", "Chloe": "deer tear"}
    referee.order(Order.UNDO)
    assert tableaus(referee) == {"Ben": "bear beer", "Chloe": "deer tear"}


def test_a_correction_names_the_later_move_that_no_longer_fits():
    referee = referee_after(TWO_TURNS)
    assert referee.correct(0, Attack(2)).say.endswith("before it: Ben attacks Chloe.")
    assert len(history(view(referee.log))) == 4


def test_correcting_the_target_of_an_attack_keeps_its_claim_and_keeps_it_secret():
    referee = referee_after("Ben, bear or deer")
    ruling = referee.correct(0, Attack(2))
    assert referee.log.line[0].move == Attack(2, (Card.BEAR, Card.DEER))
    assert "deer" not in repr((ruling.say, history(view(referee.log))))


def test_a_rewind_is_undone_as_a_whole():
    referee = referee_after(TWO_TURNS)
    referee.rewind(1)
    assert (referee.log.state.step, tableaus(referee)) == ("guess", {})
    referee.order(Order.UNDO)
    assert len(history(view(referee.log))) == 8


@pytest.mark.parametrize(
    ("script", "choice"),
    [
        ("bear or deer | grizzly | right | lager", "Ben"),
        ("Ben, bear or deer | grizzly | bonus lager", "grizzly (bear)"),
        ("Ben, bear or deer | it's a bear | bonus lager", "Yes"),
    ],
)
def test_a_question_is_answered_by_its_buttons(script, choice):
    referee = referee_after(script)
    assert choice in screen(referee)["question"]["choices"]
    referee.answer(choice)
    assert tableaus(referee) == {"Ben": "bear beer"}
    with pytest.raises(CompanionError, match="no longer open"):
        referee.answer(choice)


def test_phrases_change_in_mid_game():
    referee = referee_after("Ben, bear or deer")
    family = load_table("family")
    referee.change_phrases(family)
    type_lines(referee, f"{family.first(Card.BEER)} | right")
    assert tableaus(referee) == {"Ben": "beer"}


def test_repeated_undos_bring_an_offer_to_be_strict():
    referee = referee_after(f"{TWO_TURNS} | undo | antlers | undo | antlers")
    assert not screen(referee)["offer_strict"]
    referee.type("undo")
    assert screen(referee)["offer_strict"]


def test_the_recap_names_the_best_guesser_and_who_fooled_whom():
    assert recap(referee_after(ANN_WINS).log) == [
        "Ann fooled Ben twice.",
        "Best guesser: Ann, with 1 right out of 1.",
        "Ben fooled Chloe once.",
    ]


@pytest.mark.parametrize(
    "data", [None, [], {"move": []}, {"move": "eat"}, {"move": "guess", "card": "pear"}]
)
def test_a_malformed_move_is_refused(data):
    with pytest.raises(CompanionError):
        move_from_json(data, RULES)
