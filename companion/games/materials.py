"""What a game's package may hold besides its rules. A game plays without any of it.

`art/*.svg`                 pictures, for the page and for print
`deck.py` or `reminder.py`  `deck_pdf(paper)` or `reminder_pdf(paper)`
`aids.py`                   `aids_pdf(table, players, paper)`
`ideas.py`                  `IDEAS`, the phrases to suggest for each card
`phrases/*.toml`            phrase tables
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from companion.errors import CompanionError
from companion.games.catalogue import GAMES
from companion.games.interface import Game
from companion.language.phrase_table import PhraseTable
from companion.printing.paper import Paper
from companion.printing.pictures import Art, art_in

PRINTED_SIDES = {"deck": "both sides, flipped on the long edge", "reminder": "one side"}


def art_of(game: Game) -> Art:
    return art_in(game.folder / "art")


def find_picture(name: str) -> str | None:
    """The SVG of that name, from the first game that has one."""
    every_art = map(art_of, GAMES.values())
    return next((art.picture(name) for art in every_art if name in art.names), None)


def printout_name(game: Game) -> str | None:
    return next((name for name in PRINTED_SIDES if game.has(name)), None)


def printout_pdf(game: Game, paper: Paper) -> bytes:
    if (name := printout_name(game)) is None:
        raise CompanionError(f"{game.rules.title} has nothing to print.")
    return _drawn(getattr(game.part(name), f"{name}_pdf"), paper)


@cache
def _drawn(draw: Callable[[Paper], bytes], paper: Paper) -> bytes:
    return draw(paper)


def aids_pdf(game: Game, table: PhraseTable, players: Sequence[str], paper: Paper) -> bytes:
    if not game.has("aids"):
        raise CompanionError(f"{game.rules.title} has no player aids to print.")
    return bytes(game.part("aids").aids_pdf(table, players, paper))


def phrase_ideas(game: Game) -> Mapping[str, Sequence[str]]:
    return game.part("ideas").IDEAS if game.has("ideas") else {}
