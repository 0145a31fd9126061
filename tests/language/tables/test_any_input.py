"""Whatever is in a file, it gives a playable table or a clear refusal."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.games.bear.cards import Card
from companion.language.sounds.check import warnings
from companion.language.tables.csv_format import write_csv
from companion.language.tables.draft import TableDraft, tidy
from companion.language.tables.toml_writer import write_toml
from companion.language.tables.validation import finished
from companion.language.words import squashed
from tests.support.tables import ROWS, TOML, error_messages, read

pytestmark = pytest.mark.slow

seeded = settings(derandomize=True, deadline=None, max_examples=200)

PIECES = [*Card, *",;\t\n\r\"'=[]{}#.“” ", "Card", "Phrases", "notes", "sep=", "cards", "é", "42nd"]
scraps = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@st.composite
def damaged_files(draw):
    text = draw(st.sampled_from([ROWS, "Card,Phrase\n" + ROWS, TOML, ""]))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(scraps) + text[start + draw(st.integers(0, 6)) :]
    return text.encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1252"])), "replace")


@seeded
@given(damaged_files() | st.binary(), st.sampled_from(["a.csv", "a.toml", "a"]))
def test_any_file_gives_a_table_or_one_line(data, filename):
    try:
        draft = read(data, filename)
        assert all(finding.message for finding in warnings(draft))
        table = finished(draft, filename)
    except CompanionError as error:
        assert len(str(error).splitlines()) == 1
        return
    sounds = [{squashed(phrase) for phrase in table.phrases[card]} for card in Card]
    assert all(sounds) and "" not in set.union(*sounds)
    assert len(set.union(*sounds)) == sum(map(len, sounds))


@settings(seeded, max_examples=40)
@given(
    st.lists(st.lists(st.tuples(scraps, scraps), min_size=1, max_size=3), min_size=5, max_size=5)
)
def test_any_table_is_exported_and_imported_unchanged(pieces):
    phrases = {
        card: tidy(f"{before[:20]}x{n}{after[:20]}" for before, after in pieces[n])
        for n, card in enumerate(Card)
    }
    table = TableDraft("Ours", tuple(Card), phrases)
    assume(not error_messages(table))
    assert read(write_csv(table), "a.csv") == table
    assert read(write_toml(table), "a.toml") == table
