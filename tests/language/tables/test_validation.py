import pytest

from companion.games.bear.cards import Card
from companion.language.phrase_table import RESERVED_COMMANDS
from companion.language.sounds.check import warnings
from companion.language.tables.draft import TableDraft
from tests.support.tables import PHRASES, draft, error_messages


@pytest.mark.parametrize(
    ("ear", "expected"),
    [
        ([], "phrase for ear is empty"),
        (["wax", ""], "phrase for ear is empty"),
        ("?!", '"?!" for ear has nothing to say'),
        ("panda", '"panda" stands for both bear and ear'),
        ("pán-da!", '"pán-da!" stands for both bear and ear'),
        ("a" * 61, "has 61 characters"),
        ([f"wax {n}" for n in range(21)], "ear has 21 phrases"),
        *((card.value, f'"{card}" for ear is a card word') for card in Card),
        *((f"{word}!", f'"{word}!" for ear is a command') for word in RESERVED_COMMANDS),
    ],
)
def test_an_error_names_the_word_at_fault(ear, expected):
    [message] = error_messages(draft(ear=ear))
    assert expected in message


@pytest.mark.parametrize(
    ("bear", "ear"),
    [
        ("7 up", "seven up"),
        ("doctor who", "dr. who"),
        ("salt & pepper", "salt and pepper"),
        ("1984", "nineteen eighty-four"),
    ],
)
def test_two_cards_phrases_that_are_said_the_same_get_a_warning_and_still_play(bear, ear):
    table = draft(bear=bear, ear=ear)
    assert error_messages(table) == []
    assert any(
        f'"{ear}"' in each.message and f'"{bear}"' in each.message for each in warnings(table)
    )


def test_a_phrase_that_is_said_as_a_card_word_gets_a_warning():
    table = TableDraft("Ours", ("ace", "seven"), {"ace": ("7",), "seven": ("lucky",)})
    assert 'the card word "seven"' in warnings(table)[0].message


def test_the_limits_themselves_are_allowed():
    assert error_messages(draft(bear="a" * 60, ear=[f"wax {n}" for n in range(20)])) == []


def test_a_missing_card():
    others = {card: given for card, given in PHRASES.items() if card != Card.EAR}
    [message] = error_messages(TableDraft("Ours", tuple(Card), others))
    assert "ear is missing" in message
