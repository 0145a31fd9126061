import pytest

from companion.language.sounds.names import roster_warnings
from companion.referee.record.setup import new_setup
from companion.storage.tables import load_table


def warnings_for(players, game="bear"):
    setup = new_setup(game, players, load_table(None))
    return roster_warnings(setup.roster, setup.definition.cards, None)


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", "Ben", "Chloe", "Dev", "Eve"],
        ["José", "Zoë", "Mary Jane", "O'Brien", "Søren"],
        ["Joe", "Ben", "Dan", "Jess", "Paul"],
        ["<b>", "[red]", "R2"],
    ],
)
def test_ordinary_names_need_no_warning(names):
    assert warnings_for(names) == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Anna", 'sounds like "Ann"'),
        ("Anne", 'sounds like "Ann"'),
        ("Ann Marie", 'sounds like "Ann"'),
        ("Bear", 'card word "bear"'),
        ("Big Bear", 'card word "bear"'),
        ("Grizzly", '"grizzly", the phrase for bear'),
        ("Wright", 'command "right"'),
        ("李明", "cannot be heard"),
        ("🙂", "cannot be heard"),
    ],
)
def test_a_warning_gives_the_reason_and_a_way_out_that_works(name, reason):
    names = ["Ann", "Ben", name]
    [warning] = warnings_for(names)
    assert reason in warning
    nickname = warning.partition(f"{name}=")[2].rstrip(".")
    assert warnings_for(["Ann", "Ben", f"{name}={nickname}"]) == []


def test_a_nickname_is_checked_too():
    [warning] = warnings_for(["Ann", "Ben", "李明=Anne"])
    assert 'nickname "Anne" sounds like "Ann"' in warning


def test_each_of_several_nicknames_is_checked_but_not_against_its_own_player():
    assert warnings_for(["Robert=Dad/Daddy/Dada", "Ben", "Chloe"]) == []
    [warning] = warnings_for(["Robert=Dad/Grizzly", "Ben", "Chloe"])
    assert 'nickname "Grizzly" sounds like "grizzly"' in warning
    [warning] = warnings_for(["Robert=Pops/Daddy", "Ben", "Maddy"])
    assert '"Maddy" sounds like "Daddy"' in warning


def test_a_game_without_cards_has_no_card_words_or_phrases_to_avoid():
    assert warnings_for(["Bear", "Grizzly"], "beets") == []
    [warning] = warnings_for(["Bear", "Wright"], "beets")
    assert 'command "right"' in warning
