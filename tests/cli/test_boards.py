import pytest
from rich.console import Console

from companion.cli.terminal.boards import board
from companion.language.phrase_table import PhraseTable
from tests.support.sessions import played

PHRASES = {
    "bear": ("hibernating grandmother",),
    "beer": ("oktoberfest celebrations",),
    "deer": ("the extraordinarily enchanted forest of nottinghamshire",),
    "ear": ("otolaryngologist",),
    "tear": ("handkerchief",),
}


@pytest.mark.parametrize("name", ["Ann", "Venkatanarasimharajuvaripeta"])
def test_no_phrase_breaks_in_mid_word_at_80_columns(name):
    session = played("score", players=f"{name},Ben,Chloe", table=PhraseTable("Long", PHRASES))
    console = Console(width=80)
    with console.capture() as shown:
        console.print(board(session.view()["game"]))
    for (phrase,) in PHRASES.values():
        assert set(phrase.split()) <= set(shown.get().split())
