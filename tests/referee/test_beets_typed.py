import pytest

from companion.games.beets.moves import Eat, NoCalls
from companion.referee.record.view import view
from companion.referee.report import history, recap, state_report
from companion.referee.screen import screen
from companion.utterance import Delivery, Utterance
from companion.vocabulary import ScoredText
from tests.support.refereeing import FOUR, beets, hear, referee_after, type_lines

ANN_WINS = "feed the dog | eat a beet | feed the dog | eat a beet | feed the dog | no calls"


@pytest.mark.parametrize(
    ("script", "piles", "next_player"),
    [
        ("feed the dog | eat a beet", [5, 7, 8], "Chloe"),
        ("feed the dog | feed the dog | nobody calls", [5, 5, 8], "Chloe"),
        ("share with Ben | share with Ann | no calls", [8, 8, 8], "Chloe"),
        ("share | Chloe | no calls", [6, 8, 10], "Ben"),
        ("share with Ben | no, Chloe | no calls", [6, 8, 10], "Ben"),
        ("feed the dog | no, share with Ben | no calls", [6, 10, 8], "Ben"),
        ("feed the dog | Ben calls | feed the dog", [5, 9, 8], "Ben"),
        ("feed the dog | bluff | it's share | Chloe", [8, 8, 7], "Ben"),
        ("feed the dog | I call Ann's bluff | Ben | it's share", [8, 7, 8], "Ben"),
        ("feed the dog | Ben calls | it's share | no, feed the dog", [5, 9, 8], "Ben"),
        ("feed the dog | copycat | Ben | copycat | no calls", [5, 6, 6], "Ben"),
        ("feed the dog | Ben copycat | Ben copycat | no calls", [5, 6, 8], "Ben"),
        ("feed the dog | Ben copycat | Chloe calls bluff | copycat", [8, 6, 7], "Ben"),
        ("tattletale Ben, share | share", [4, 12, 8], "Ben"),
        ("tattletale Ben, share | no calls | I have feed the dog", [8, 8, 8], "Ben"),
        ("tattletale Ben, share | feed the dog", [8, 8, 8], "Ben"),
        ("tattletale Ben, nuh-uh | nuh-uh | Chloe calls bluff", [12, 4, 8], "Ben"),
        ("tattletale Ben, share | Chloe calls | tattletale | nuh-uh", [12, 4, 9], "Ben"),
        ("tattletale | Ben | copycat | Ben has copycat", [4, 12, 8], "Ben"),
        ("tattletale Ben, share | eat a beet | it's share", [4, 11, 8], "Chloe"),
        ("tattletale Ben, share | eat a beet | don't know | four", [4, 11, 8], "Chloe"),
        ("tattletale Ben | I have nuh-uh | eat a beet", [12, 3, 8], "Chloe"),
        ("eat a beet | Chloe calls bluff", [7, 8, 8], "Ben"),
        ("share with Ben | no calls | no calls | eat a beet", [6, 9, 8], "Chloe"),
        ("eat a beet | no calls", [7, 8, 8], "Ben"),
        ("eat a beet | Chloe copycat | eat a beet", [7, 7, 8], "Chloe"),
    ],
)
def test_turns(script, piles, next_player):
    referee = referee_after(script, game="beets")
    assert (beets(referee), state_report(referee)["next"]) == (piles, next_player)


@pytest.mark.parametrize(
    "script",
    [
        "eat a beet, Chloe discards | feed the dog | eat a beet",
        "eat a beet | Chloe discards | it's feed the dog | eat a beet",
        "eat a beet and I discard | it's share | eat a beet",
        "eat a beet, Chloe discards | eat a beet",
    ],
)
def test_good_for_you(script):
    assert beets(referee_after(script, game="beets", rules=["good-for-you"])) == [7, 7, 8]


def test_without_good_for_you_the_beet_is_eaten_and_the_discard_refused():
    referee = referee_after(game="beets")
    assert referee.type("eat a beet, Ben discards").say.startswith("Nobody discards")
    assert (beets(referee), referee.log.state.step) == ([7, 8, 8], "action")


def test_the_referee_asks_who_only_when_it_could_be_several():
    assert referee_after("feed the dog | bluff", game="beets").question.text == "Who called?"
    assert referee_after("feed the dog | bluff", game="beets", players="Ann,Ben").question is None


def test_a_missed_action_is_asked_about_once_later_names_show_it():
    referee = referee_after(game="beets")
    for words in ("we are there", "share with Ann", "no calls", "share with Ben", "Ann calls"):
        hear(referee, words)
    assert referee.question.text.startswith("Did Ann")
    referee.answer("eat a beet")
    assert beets(referee) == [9, 6, 8]


def test_two_of_a_role_in_the_discards_are_shuffled_back():
    script = "feed the dog | Ben copycat | Chloe copycat | no calls"
    assert type_lines(referee_after(game="beets"), script).say == (
        "Ann down to 5, Ben down to 6, Chloe down to 6. Shuffle the discards back in. "
        "Ben, swap and go."
    )


def test_a_fourth_copy_is_warned_about_and_stands():
    referee = referee_after(game="beets", players=f"{FOUR},Eva")
    script = "feed the dog | Ben copycat | Chloe copycat | David copycat | Eva copycat"
    assert "fourth" in type_lines(referee, script).say
    assert beets(referee) == [8, 6, 6, 6, 6]


def test_three_ice_creams_take_the_match_and_a_new_one_starts():
    referee = referee_after(game="beets", players="Ann,Ben", rules=["ice-cream"])
    for wins in (1, 2, 3):
        said = type_lines(referee, ANN_WINS).say
        assert [each["ice_creams"] for each in state_report(referee)["players"]] == [wins, 0]
        assert ("match" in said) == (wins == 3)
        referee.type("rematch")
    assert [each["ice_creams"] for each in state_report(referee)["players"]] == [0, 0]


def test_the_recap_names_who_caught_whom():
    referee = referee_after("feed the dog | Ben calls | share | eat a beet", game="beets")
    assert recap(referee.log) == ["Ben caught Ann bluffing once.", "Ben really ate 1 beet."]


def test_an_action_that_closes_a_turn_is_filed_under_its_own():
    referee = referee_after("feed the dog | Ben copycat | Chloe copycat", game="beets")
    assert "Shuffle the discards back in." in referee.type("share with Ann").say
    closing, action = history(view(referee.log))[-2:]
    assert (closing["turn"], action["turn"]) == (1, 2)
    assert closing["text"] == "Nobody calls. Ann down to 5. Shuffle the discards back in."
    referee.type("undo")
    assert len(referee.log.line) == 3


@pytest.mark.parametrize("clicked", [False, True])
def test_an_action_that_closes_a_winning_turn_is_not_recorded(clicked):
    script = ANN_WINS.removesuffix("| no calls")
    referee = referee_after(script, game="beets", players="Ann,Ben")
    referee.play(Eat()) if clicked else referee.type("eat a beet")
    assert (referee.log.line[-1].move, state_report(referee)["winners"]) == (NoCalls(), ["Ann"])


def test_after_a_winning_copycat_nobody_is_asked_to_call():
    referee = referee_after("Referee, Ben has two beets | feed the dog | Ben copycat", game="beets")
    shown = screen(referee)
    assert (shown["scene"]["may_call"], "call" in shown["prompt"]) == ([], False)
    assert referee.type("go on").say == "Ben wins!"


@pytest.mark.parametrize("talk", ["The oven looks fine to me now.", "My train leaves at ten."])
def test_talk_leaves_the_chance_to_call_open(talk):
    referee = referee_after(f"feed the dog | {talk} | Ben calls bluff", game="beets")
    assert (referee.log.state.step, referee.counts.moves) == ("show-actor", 2)


def test_two_copycats_in_one_line():
    script = "feed the dog | Chloe and Ben have both got copycat | no calls"
    assert beets(referee_after(script, game="beets")) == [5, 6, 6]


@pytest.mark.parametrize("lines", [["I call bluff"], ["bluff", "Me."], ["bluff", "That was me."]])
def test_a_caller_is_known_by_their_voice(lines):
    referee = referee_after(game="beets")

    def say(seat, text):
        spoken = Delivery(0, 1, faintness=0, voice=(seat + len(text) / 1000, 0.0))
        return referee.hear(Utterance([ScoredText(text, 0.99)], delivery=spoken))

    for turn in range(9):
        say(turn % 3, "I eat a beet")
    say(0, "feed the dog")
    if lines[1:]:
        assert referee.type(lines[0]).question == "Who called?"
    assert say(2, lines[-1]).question == ""
    assert referee.log.state.caller == 2
