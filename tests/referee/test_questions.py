"""Whoever addresses the referee gets an answer."""

import tomllib

import pytest

from companion.games.catalogue import GAMES
from companion.language.classifier import classifier
from companion.language.intents import RULE
from companion.live.demo import unsaved_session
from tests.support.refereeing import ANN_WINS, referee_after


@pytest.mark.parametrize(
    ("game", "rules", "question", "words"),
    [
        ("bear", [], "Referee, am I allowed to lie?", "must be the real card"),
        ("bear", [], "Ref, what counts as a foul?", "neither"),
        ("bear", [], "Referee, how does somebody win?", "five"),
        ("bear", ["left-neighbour"], "Referee, which variants are on?", "playing left neighbour"),
        ("beets", [], "Referee, how does a copycat work?", "dog"),
        ("beets", [], "Referee, what does nuh-uh do?", "four"),
        ("beets", ["ice-cream", "good-for-you"], "Ref, which rules are we playing?", "Both"),
        ("bear", [], "Referee, will it rain tomorrow?", "didn't get that"),
    ],
)
def test_rules_are_told_for_the_variants_in_play(game, rules, question, words):
    ruling = referee_after(game=game, rules=rules).type(question)
    assert words in ruling.say
    assert not ruling.changed


@pytest.mark.parametrize("game", ["bear", "beets"])
def test_every_topic_that_the_reader_knows_has_an_answer(game):
    answers = tomllib.loads((GAMES[game].folder / "answers.toml").read_text(encoding="utf-8"))
    intents = [intent for _, intent in classifier(game).classes]
    topics = {each.removeprefix(RULE) for each in intents if each.startswith(RULE)}
    assert topics | {"teach"} == {topic for topic, cases in answers.items() if cases["answer"]}


def test_a_lesson_talks_the_table_through_one_turn():
    turn = "Ben, bear or deer | grizzly | it's grizzly | bonus lager"
    said = referee_after(f"Referee, teach us | {turn} | Chloe, ear or tear").said
    steps = ("Ann: push a card", "Ben: guess", "Ann: turn it up", "Ben: draw", "Ben's turn")
    assert [step in line for step, line in zip(steps, said, strict=True)] == [True] * len(steps)


def test_who_won():
    assert referee_after(ANN_WINS).type("who won?").say.startswith("Ann wins")


def test_help_works_while_a_question_is_open():
    referee = referee_after("bear or deer")
    assert referee.type("help").say.endswith(
        "Name them, and mumble two card words. Who did Ann attack?"
    )
    assert referee.type("Ben").say == "Got it."


def test_a_latecomer_joins_the_bench_by_voice():
    session = unsaved_session()
    assert session.type("Referee, Priya's here").say.startswith("Welcome, Priya!")
    assert session.type("Referee, who's winning tonight?").say.startswith("Nobody has won")


@pytest.mark.parametrize(
    "words", ["whose turn is it now", "who's next?", "so who goes now", "whose go is it"]
)
def test_a_question_on_the_turn_is_answered_though_it_may_be_for_the_table(words):
    referee = referee_after("Ben, bear or beer | grizzly | it's lager | bonus crybaby")
    assert referee.type(words).say.startswith("Ben: push a card")
