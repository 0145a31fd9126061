import pytest

from companion.language.sounds.names import name_warnings
from companion.storage.tables import load_table

CLASSIC = load_table(None)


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
    assert name_warnings(names, CLASSIC) == []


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
    [warning] = name_warnings(names, CLASSIC)
    assert reason in warning
    nickname = warning.partition(f"{name}=")[2].rstrip(".")
    assert name_warnings(names, CLASSIC, {name: nickname}) == []


def test_a_nickname_is_checked_too():
    [warning] = name_warnings(["Ann", "李明"], CLASSIC, {"李明": "Anne"})
    assert 'nickname "Anne" sounds like "Ann"' in warning
