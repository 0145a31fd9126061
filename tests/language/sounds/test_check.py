import pytest

from companion.games.bear.cards import Card
from companion.games.bear.ideas import IDEAS
from companion.language.sounds.check import better_phrase, confusions, sound_warnings, warnings
from companion.language.tables.draft import tidy
from companion.language.tables.validation import finished
from tests.support.tables import PHRASES, draft, phrases


def messages(names=(), can_hear=None, **changes):
    return [finding.message for finding in sound_warnings(phrases(**changes), names, can_hear)]


@pytest.mark.parametrize(
    "pair",
    [
        *("pint/point", "kitten/mitten", "stag/stack", "headphones/headstones", "sheep/ship"),
        *(
            "knight/night",
            "colonel/kernel",
            "8 ball/ate ball",
            "7 up/seven up float",
            "ice cream/i scream",
        ),
        *("lager/logger", "lager/plager", "headphones/hedfones", "lager/lager lout"),
    ],
)
def test_phrases_that_sound_alike_are_both_named(pair):
    first, second = pair.split("/")
    found = messages(bear=first, deer=second)
    assert any(f'"{first}" for bear' in text and f'"{second}" for deer' in text for text in found)


@pytest.mark.parametrize("pair", ["cough/bough", "daughter/laughter", "honey/bambi", "cub/stag"])
def test_spelling_alone_earns_no_warning(pair):
    first, second = pair.split("/")
    assert not [
        text
        for text in messages(bear=first, deer=second)
        if f'"{second}" for deer sounds like "' in text
    ]


def test_one_cards_own_phrases_may_sound_alike():
    assert messages(bear=["grizzly", "drizzly", "teddy bear"]) == []


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("bare", 'sounds exactly like the card word "bear"'),
        ("tier", 'sounds exactly like the card word "tear"'),
        ("cheer", "sounds like the card word"),
        ("ears", 'sounds like the card word "ear"'),
        ("root beer float", 'contains the card word "beer"'),
        ("paws", 'sounds exactly like the command "pause"'),
        ("fowl", 'sounds exactly like the command "foul"'),
        ("snow", 'sounds like the command "no"'),
        ("bonus round", 'contains the command "bonus"'),
        ("耳朵", "cannot be heard"),
    ],
)
def test_card_words_commands_and_other_alphabets(phrase, expected):
    assert any(f'"{phrase}" for ear {expected}' in text for text in messages(ear=phrase))


def test_a_players_name():
    [message] = messages(["Ann", "Rudolf"])
    assert '"rudolph" for deer sounds like the player "Rudolf"' in message


def test_a_phrase_that_the_engine_does_not_know():
    [message] = messages(can_hear=lambda phrase: phrase != "pilsner")
    assert '"pilsner" for beer cannot be heard by the chosen engine' in message


def test_a_list_in_one_phrase_is_pointed_out():
    [finding] = warnings(draft(bear="koala, yogi"))
    assert "is one phrase" in finding.message


def test_emoji_are_kept_pointed_out_and_not_listened_for():
    phrase = "family 👨‍👩‍👧 flag 🇬🇧 ok 👍🏽"
    table = draft(bear=tidy(["panda 🐼", phrase]))
    assert table.phrases[Card.BEAR][1] == phrase
    assert 'The referee listens for "family flag ok"' in warnings(table)[1].message
    assert finished(table, "").spoken(Card.BEAR) == ("panda", "family flag ok")
    assert finished(table, "").first(Card.BEAR) == "panda"


def test_the_heat_map_shows_each_pairs_closest_phrases():
    heat = confusions(phrases(bear=["koala", "pint"], beer="point"))
    assert len(heat) == 20
    assert max(heat.values())[0] == heat[Card.BEER, Card.BEAR][0] == heat[Card.BEAR, Card.BEER][0]
    assert heat[Card.BEAR, Card.BEER][1:] == ("pint", "point")


@pytest.mark.parametrize("card", Card)
def test_every_idea_is_clean_beside_all_the_others(card):
    assert [finding for finding in sound_warnings(IDEAS) if finding.card == card] == []


def test_a_better_phrase_avoids_whatever_would_be_warned_about():
    first = better_phrase(Card.BEAR, "panda", PHRASES, IDEAS)
    assert first in IDEAS[Card.BEAR]
    assert better_phrase(Card.BEAR, "panda", PHRASES, IDEAS, names=[first]) not in (first, None)
    assert better_phrase(Card.BEAR, "panda", PHRASES, IDEAS, can_hear=lambda _: False) is None
