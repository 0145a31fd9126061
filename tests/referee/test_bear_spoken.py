import pytest

from companion.referee.dialogue.costs import Strictness, Verdict
from companion.referee.record.view import view
from companion.referee.report import history, state_report
from companion.referee.screen import inspect_line
from tests.support.narration import narrated_game
from tests.support.refereeing import FOUR, hear, referee_after, tableaus

UNSURE_GUESS = {"grizzly": 0.6, "crybaby": 0.38}


def heard_after(*utterances, **options):
    referee = referee_after(**options)
    rulings = [hear(referee, each) for each in utterances]
    return referee, rulings[-1]


def test_the_claim_decides_between_two_rhymes():
    reveal = {"it's beer": 0.6, "it's deer": 0.39}
    referee, ruling = heard_after("Ben, bear or deer", "antlers", reveal)
    assert (ruling.verdict, tableaus(referee)) == (Verdict.ACCEPT, {"Ben": "deer"})


def test_an_unclear_claim_is_never_asked_about_and_brings_no_foul():
    claim = {"Ben, bear or deer": 0.55, "Ben, beer or deer": 0.44}
    referee, ruling = heard_after(claim)
    assert (ruling.verdict, ruling.say, ruling.heard) == (Verdict.ACCEPT, "", "")
    hear(referee, "antlers")
    assert hear(referee, "it's lager").say == ""
    assert history(view(referee.log))[0]["text"] == "Ann attacks Ben: “beer or deer”."


def test_a_sixth_copy_gives_way_to_a_card_that_can_exist():
    referee = referee_after(
        "Ben, bear or deer | grizzly | right | grizzly | Chloe, ear, tear | headphones | right | "
        "grizzly | Ann, ear, tear | headphones | right | grizzly | Ben, ear, tear | crybaby | "
        "right | grizzly | Chloe, ear, tear | crybaby | right"
    )
    hear(referee, {"bonus bear": 0.7, "bonus beer": 0.29})
    assert "beer" in tableaus(referee)["Chloe"]


def test_an_unsure_reading_is_applied_asked_about_and_marked():
    referee, ruling = heard_after("Ben, bear or tear", UNSURE_GUESS)
    assert (ruling.verdict, ruling.say) == (Verdict.ASK, "Was that grizzly?")
    assert history(view(referee.log))[1]["unsure"]
    readings = inspect_line(referee.log, 1)["readings"]
    likely = [(each["text"], round(each["probability"], 1)) for each in readings]
    assert likely[:2] == [
        ("Ben guesses grizzly (bear).", 0.6),
        ("Ben guesses crybaby (tear).", 0.4),
    ]
    hear(referee, "grizzly")
    assert (tableaus(referee), state_report(referee)["questions"]) == ({"Ben": "bear"}, 1)


def test_yes_confirms_a_reading_and_is_no_reveal():
    referee, _ = heard_after("Ben, bear or tear", UNSURE_GUESS, "yes")
    assert (referee.log.state.step, referee.question) == ("reveal", None)
    assert not history(view(referee.log))[1]["unsure"]


def test_no_moves_on_to_the_second_reading():
    referee, ruling = heard_after("Ben, bear or tear", UNSURE_GUESS, "no")
    assert (referee.log.state.guess, ruling.say) == ("tear", "Was that crybaby?")


def test_no_with_a_phrase_corrects_the_reading():
    referee, _ = heard_after("Ben, bear or tear", UNSURE_GUESS, "no, lager")
    assert (referee.log.state.step, referee.log.state.guess) == ("reveal", "beer")


@pytest.mark.parametrize("talk", ["Who finished the lager?", "If lager, he wins."])
def test_talk_with_a_phrase_in_it_does_not_answer_a_question(talk):
    referee, _ = heard_after("Ben, bear or tear", UNSURE_GUESS, talk)
    assert (referee.log.state.step, referee.log.state.guess) == ("reveal", "bear")


def test_no_drops_what_may_have_been_talk():
    referee, _ = heard_after("Ben, bear or tear", {"grizzly": 0.27}, "no")
    assert referee.log.state.step == "guess"


def test_an_unsure_move_is_dropped_when_play_shows_it_was_talk():
    referee, _ = heard_after("Ben, bear or deer", "grizzly", "right", {"lager": 0.7})
    assert tableaus(referee) == {"Ben": "bear beer"}
    assert hear(referee, "bonus antlers").say.startswith("Correction")
    assert tableaus(referee) == {"Ben": "bear deer"}
    referee.type("undo")
    assert tableaus(referee) == {"Ben": "bear"}


def test_later_play_mends_a_misheard_name_and_the_referee_says_so():
    attack = {"Ben, bear or deer": 0.85, "Chloe, bear or deer": 0.14}
    turn = (attack, "grizzly", "right", "bonus lager")
    referee, ruling = heard_after(*turn, "Ben, ear or tear", players=FOUR)
    assert ruling.say.startswith("Correction. Ann attacks Chloe.")
    assert tableaus(referee) == {"Chloe": "bear beer"}


def test_an_ignored_move_is_rescued_by_the_moves_after_it():
    referee, ruling = heard_after("Ben, bear or deer", {"antlers": 0.1})
    assert ruling.verdict is Verdict.IGNORE
    hear(referee, "it's grizzly")
    hear(referee, "bonus lager")
    assert tableaus(referee) == {"Ann": "bear beer"}


def test_speech_that_goes_on_revises_the_ruling():
    referee, _ = heard_after("Ben, bear or tear", UNSURE_GUESS)
    hear(referee, "grizzly, no, lager", revises=True)
    state = state_report(referee)
    assert (referee.log.state.guess, state["moves"], state["questions"]) == ("beer", 2, 0)
    referee.type("undo")
    assert referee.log.state.step == "guess"


def test_a_revised_undo_is_taken_back():
    referee, _ = heard_after("Ben, bear or tear", "undo")
    hear(referee, "undo your shoelaces first", revises=True)
    assert referee.log.state.step == "guess"


def test_an_unsure_undo_is_asked_about_first():
    referee, ruling = heard_after("Ben, bear or tear", {"undo": 0.6})
    assert (ruling.say, referee.log.state.step) == ("Was that undo?", "guess")
    hear(referee, "yes")
    assert referee.log.state.step == "attack"


def test_strictness_sets_how_likely_a_move_must_be():
    def least_taken(strictness):
        for percent in range(2, 100, 2):
            referee = referee_after("Ben, bear or deer")
            referee.strictness = strictness
            if hear(referee, {"antlers": percent / 100}).changed:
                return percent
        return 100

    relaxed, normal, strict = map(least_taken, Strictness)
    assert relaxed < normal < strict < 100


def test_a_rhyme_that_stays_unsure_is_an_unknown_card_and_no_question():
    bonus = {"bonus ear": 0.5, "bonus beer": 0.49}
    referee, ruling = heard_after("Ben, bear or deer", "grizzly", "right", bonus)
    assert ruling.say == "Ben takes grizzly and an unknown card. Ben's turn."
    assert (tableaus(referee), state_report(referee)["questions"]) == ({"Ben": "bear"}, 0)


def test_a_wrong_guess_of_an_unclear_claim_shows_no_card():
    claim = {"Ben, bear or deer": 0.5, "Ben, bear or tear": 0.49}
    referee, ruling = heard_after(claim, "grizzly", "wrong")
    assert (tableaus(referee), ruling.question) == ({}, "What was the card?")


def test_the_voice_is_given_a_nudge_for_the_bonus_and_only_once():
    referee, ruling = heard_after("Ben, bear or deer", "grizzly", "it's grizzly")
    assert (ruling.say, ruling.nudge) == ("", "And the bonus, Ben?")
    reaction = hear(referee, "Ooh, nice.")
    assert (reaction.say, reaction.nudge, referee.question) == ("", "", None)


def test_a_doubtful_word_counts_in_mid_play_but_not_after_a_run_of_talk():
    talk = ["what a lovely evening"] * 8
    assert heard_after("Ben, bear or deer", {"grizzly": 0.55})[1].changed
    assert not heard_after("Ben, bear or deer", *talk, {"grizzly": 0.55})[1].changed


def test_doubtful_words_in_long_talk_do_not_add_up_to_a_move():
    talk = [{"chapter one": 0.8, "lager": 0.15, "crybaby": 0.05}] * 60
    referee, _ = heard_after("Ben, bear or deer", *talk)
    assert (state_report(referee)["moves"], state_report(referee)["questions"]) == (1, 0)


def test_a_clear_word_after_doubtful_talk_is_not_asked_about():
    _, ruling = heard_after("Ben, bear or tear", {"what a day": 0.9, "lager": 0.1}, "grizzly")
    assert ruling.verdict is Verdict.ACCEPT


@pytest.mark.parametrize("seed", range(4))
def test_one_missed_utterance_does_not_derail_the_turns_after_it(seed):
    names = FOUR.split(",")[: 3 + seed % 2]
    told, _ = narrated_game(names, seed)
    for missed in range(4, 8):
        referee = referee_after(players=",".join(names))
        for index, (_, words) in enumerate(told[:20]):
            if index != missed:
                hear(referee, words)
        assert [played.move for played in referee.log.line][12:] == [
            move for move, _ in told[12:20]
        ]


def test_an_open_question_is_not_asked_again():
    referee, ruling = heard_after({"Ben, bear or deer": 0.55, "Chloe, bear or deer": 0.44})
    again = hear(referee, "I said bear or deer")
    assert (ruling.question, again.question) == ("Was that an attack on Ben?", "")
    assert (referee.question.text, state_report(referee)["questions"]) == (ruling.question, 1)
