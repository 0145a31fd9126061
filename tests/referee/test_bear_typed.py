import pytest

from companion.referee.dialogue.costs import Verdict
from companion.referee.record.view import view
from companion.referee.report import history, state_report
from companion.referee.screen import screen
from tests.support.refereeing import ANN_WINS, FOUR, referee_after, tableaus, type_lines

TURN = "Ben, bear or deer | grizzly | right | lager"
BEN_HAS_TWO = {"Ben": "bear beer"}


@pytest.mark.parametrize(
    "script",
    [
        TURN,
        "Ben | bear, deer | I say grizzly | it's a bear | I drew a beer",
        "This one's for Ben | Whose phone is that? | bear or deer | grizzly | yep | lager",
        "bear or deer | Ben | grizzly | grizzly | bonus lager",
        "Ben | bear | or deer | grizzly | right | lager",
        "Ben, bear or deer | Ben, bear or deer | grizzly | right | lager",
        "Chloe, bear or deer | no, Ben | grizzly | right | lager",
        "Ben, bear or deer | antlers | I mean grizzly | right | lager",
        "Ben, bear or deer | deer | grizzly | right | lager",
        "Ben, bear or deer | I think it's a deer | it's grizzly | it's grizzly | lager",
        "Ben, bear or deer | grizzly, it's grizzly, bonus lager",
        "Ben, bear or deer | grizzly | it's antlers | no, grizzly | lager",
        "Ben, bear or deer | grizzly | right | antlers | I said lager",
        "Ben, bear or deer | grizzly | right | antlers | no, the bonus was lager",
        "Ben, bear or deer | grizzly | right | antlers | undo | lager",
        "Ben, bear or deer | grizzly | right | lager | undo undo | redo | redo",
        "Ben, bear or deer | grizzly | wrong | undo | right | lager",
        "Ben, bear or deer | grizzly | it's lager | foul | bonus grizzly",
        "Ben, bear or deer | pause | antlers | undo | resume | grizzly | right | lager",
        "Ben, bear or deer | I'm tempted by grizzly | it's grizzly | bonus lager",
        f"{TURN} | antlers",
        f"{TURN} | Chloe | undo",
        f"{TURN} | foul",
        f"{TURN} | rematch | no",
    ],
)
def test_ways_to_play_one_turn(script):
    referee = referee_after(script)
    state = state_report(referee)
    assert tableaus(referee) == BEN_HAS_TWO
    assert (state["next"], state["middle"]) == ("Ben", 9)
    assert [player["hand"] for player in state["players"]] == [4, 5, 5]
    assert referee.question is None


def test_a_turn_is_read_back_once_at_its_end():
    referee = referee_after()
    said = [referee.type(line).say for line in TURN.split("|")]
    assert said == ["", "", "", "Ben takes grizzly and lager. Ben's turn."]


@pytest.mark.parametrize(
    ("options", "script", "reason"),
    [
        ({}, f"{TURN} | Ann, ear or tear", "Ann just attacked you. Pick Chloe."),
        ({}, f"{TURN} | Ann | ear or tear", "Ann just attacked you. Pick Chloe."),
        ({}, f"{TURN} | I attack Ann", "Ann just attacked you. Pick Chloe."),
        ({}, "Ann, ear or tear", "Ann is the attacker. Pick Ben or Chloe."),
        ({}, "Ben, ear or ear", "A claim is two different words. Say it again."),
        ({"rules": ["left-neighbour"]}, "Chloe, ear, tear", "Attacks go to the left. Pick Ben."),
        (
            {"players": f"{FOUR},Eva"},
            "Eva, ear, tear",
            "Eva is your neighbour. Pick Chloe or David.",
        ),
    ],
)
def test_a_forbidden_attack_gets_its_rule(options, script, reason):
    referee = referee_after(**options)
    ruling = type_lines(referee, script)
    assert (ruling.say, ruling.changed) == (reason, False)
    assert referee.log.latest.step == "attack"


def test_a_card_word_is_no_guess_and_gets_a_reminder():
    ruling = type_lines(referee_after(), "Ben, bear or deer | deer")
    assert (ruling.verdict, ruling.say) == (Verdict.IGNORE, "Ben, use the code phrase.")


def test_no_wallflowers_names_who_is_due():
    referee = referee_after(players=FOUR, rules=["no-wallflowers"])
    for target in ("Ben", "Chloe", "Ann"):
        type_lines(referee, f"{target}, bear or deer | grizzly | right | lager")
    assert referee.type("Ben, ear or tear").say == (
        "No wallflowers! Someone has sat out too long. Pick David."
    )


def test_a_bare_wrong_asks_for_the_card_if_the_claim_does_not_tell():
    referee = referee_after()
    assert type_lines(referee, "Ben, bear or deer | lager | wrong").say == "What was the card?"
    referee.type("antlers")
    assert tableaus(referee) == {"Ann": "deer"}


def test_a_wrong_guess_of_a_claimed_word_implies_the_other():
    referee = referee_after("Ben, bear or deer | grizzly | wrong | bonus lager")
    assert tableaus(referee) == {"Ann": "beer deer"}


@pytest.mark.parametrize(
    ("script", "question", "answer"),
    [
        ("bear or deer | grizzly | right | lager", "Who did Ann attack?", "Ben"),
        ("Ben, bear or deer | grizzly | bonus lager", "What was the card?", "it's grizzly"),
        ("Ben, bear or deer | grizzly | bonus lager", "What was the card?", "right"),
        ("Ben, bear or deer | it's a bear | bonus lager", "Did Ben guess right?", "yes"),
    ],
)
def test_later_moves_wait_for_a_gap_to_be_filled(script, question, answer):
    referee = referee_after(script)
    assert referee.question.text == question
    assert tableaus(referee) != BEN_HAS_TWO
    referee.type(answer)
    assert tableaus(referee)["Ben"] == "bear beer"
    assert referee.question is None


@pytest.mark.parametrize(
    "script",
    [
        "bear or deer | Ben says grizzly | right | lager",
        "bear or deer | grizzly | right | lager | Chloe, ear or tear",
    ],
)
def test_later_play_implies_a_missing_target(script):
    referee = referee_after(script)
    assert tableaus(referee) == BEN_HAS_TWO
    assert referee.question is None


def test_a_missed_attack_is_worked_out_from_the_turn_that_follows():
    referee = referee_after(f"{TURN} | headphones | it's headphones | bonus crybaby")
    assert tableaus(referee) == BEN_HAS_TWO | {"Chloe": "ear tear"}


@pytest.mark.parametrize("cards", ["grizzly and lager", "a bear and a beer"])
def test_after_dont_know_the_tableau_fills_the_gap(cards):
    referee = referee_after("Ben, bear or deer | grizzly | bonus lager")
    assert referee.type("don't know").say == "Which cards lie in front of Ben now?"
    referee.type(cards)
    assert tableaus(referee) == BEN_HAS_TWO
    assert referee.question is None


def test_a_gap_that_nobody_fills_is_marked_and_shows_no_card_of_its_turn():
    referee = referee_after(
        "Ben, bear or deer | grizzly | bonus lager | "
        "Chloe, ear or tear | I say headphones | right | bonus crybaby | "
        "Ann, ear or tear | I say headphones | right | bonus crybaby | Ben, ear or tear"
    )
    assert tableaus(referee) == {"Ann": "ear tear", "Chloe": "ear tear"}
    assert [line["index"] for line in history(view(referee.log)) if line["unsure"]] == [2]


def test_a_foul_is_suggested_and_left_to_the_players():
    referee = referee_after()
    assert "call foul" in type_lines(referee, "Ben, bear or deer | grizzly | it's lager").say
    assert tableaus(referee) == {"Ann": "beer"}


def test_the_winner_is_named_and_the_win_can_be_undone():
    referee = referee_after()
    assert type_lines(referee, ANN_WINS).say == "Ann takes crybaby. Ann wins with all five kinds!"
    state = state_report(referee)
    assert (state["winners"], state["ending"], state["next"]) == (["Ann"], "five-kinds", None)
    assert state["moves"] == 15
    referee.type("undo")
    assert state_report(referee)["over"] is False


def test_a_foul_takes_a_win_away():
    referee = referee_after(f"{ANN_WINS} | foul")
    assert (tableaus(referee)["Ben"], state_report(referee)["over"]) == ("bear ear tear", False)


def test_a_rematch_asks_who_drew_the_bear():
    referee = referee_after(ANN_WINS)
    assert referee.type("rematch").say == "New game. Who drew the bear?"
    referee.type("Chloe drew the bear")
    assert (state_report(referee)["next"], tableaus(referee)) == ("Chloe", {})
    referee.type("undo")
    assert state_report(referee)["winners"] == ["Ann"]


def test_a_rematch_in_mid_game_is_confirmed_first():
    referee = referee_after(f"{TURN} | rematch")
    assert tableaus(referee) == BEN_HAS_TWO
    type_lines(referee, "yes | Ben")
    assert (state_report(referee)["next"], tableaus(referee)) == ("Ben", {})


def test_the_claim_stays_sealed_until_the_reveal():
    referee = referee_after()
    claim = referee.type("Ben, ear or tear")
    for line in ("ear, I said ear or tear, you muppet", "grizzly", "score", "whose turn"):
        ruling = referee.type(line)
        same_in_every_game = ("cards", "table", "title")
        shown = {
            key: part for key, part in screen(referee).items() if key not in same_in_every_game
        }
        assert "tear" not in f"{shown} {ruling} {claim}"
    assert not view(referee.log).may_replay(claim.utterance)
    referee.type("it's headphones")
    assert history(view(referee.log))[0]["text"] == "Ann attacks Ben: “ear or tear”."
    assert view(referee.log).may_replay(claim.utterance)
    referee.type("undo")
    assert not view(referee.log).may_replay(claim.utterance)


def test_a_long_wait_is_pointed_out_once():
    referee = referee_after(players=FOUR)
    said = []
    cards = ["grizzly", "lager", "antlers"] * 2
    for target, card in zip(["Ben", "Chloe", "Ann"] * 2, cards, strict=True):
        said.append(type_lines(referee, f"{target}, ear or tear | {card} | right | {card}").say)
    assert ["David" in line for line in said] == [False] * 4 + [True, False]
