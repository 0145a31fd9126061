"""`companion deck`: cards to print."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.printing.paper import Paper, save_pdf


class Game(StrEnum):
    BEAR = "bear"
    BEETS = "beets"


def command(
    game: Annotated[
        Game, typer.Option(help="bear: the 25 cards. beets: Bad Beets reminder cards.")
    ] = Game.BEAR,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper size.")] = Paper.A4,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The PDF to write.", show_default="deck.pdf or reminder.pdf"
        ),
    ] = None,
) -> None:
    """Make a PDF of the deck, or of the Bad Beets reminder, to print and cut out."""
    from companion.games.bear.deck import deck_pdf
    from companion.games.beets.reminder import reminder_pdf

    make_pdf, default_name, sides = {
        Game.BEAR: (deck_pdf, "deck.pdf", "both sides, flipped on the long edge"),
        Game.BEETS: (reminder_pdf, "reminder.pdf", "one side"),
    }[game]
    path = output or Path(default_name)
    save_pdf(make_pdf(paper), path)
    typer.echo(f"Wrote {path}. Print it at actual size, on {sides}.")
