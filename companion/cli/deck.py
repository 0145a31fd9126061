"""`companion deck`: cards to print."""

from pathlib import Path
from typing import Annotated

import typer

from companion.errors import CompanionError
from companion.games import materials
from companion.games.catalogue import DEFAULT_GAME, GAMES
from companion.language.english import listed
from companion.printing.paper import Paper, save_pdf

_CHOICES = " ".join(
    f"{name}: the {printout}."
    for name, game in GAMES.items()
    if (printout := materials.printout_name(game))
)


def command(
    game: Annotated[str, typer.Option(help=_CHOICES)] = DEFAULT_GAME,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper size.")] = Paper.A4,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The PDF to write.", show_default="deck.pdf or reminder.pdf"
        ),
    ] = None,
) -> None:
    """Make a PDF of a game's deck or reminder cards, to print and cut out."""
    if game not in GAMES:
        raise CompanionError(f"There is no game called {game!r}. Choose {listed([*GAMES], 'or')}.")
    pdf = materials.printout_pdf(GAMES[game], paper)
    name = str(materials.printout_name(GAMES[game]))
    path = output or Path(f"{name}.pdf")
    save_pdf(pdf, path)
    typer.echo(f"Wrote {path}. Print it at actual size, on {materials.PRINTED_SIDES[name]}.")
