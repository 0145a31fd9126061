"""The `companion` command."""

import io
import sys

import typer

from companion.cli import (
    deck,
    demo,
    doctor,
    games,
    hear,
    models,
    phrases,
    play,
    serve,
    simulate,
    soundcheck,
)
from companion.errors import CompanionError

BAD_INPUT = 2

app = typer.Typer(pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(serve.command)
app.command("play")(play.command)
app.command("demo")(demo.command)
app.command("hear")(hear.command)
app.command("soundcheck")(soundcheck.command)
app.command("doctor")(doctor.command)
app.command("deck")(deck.command)
app.command("simulate")(simulate.command)
app.add_typer(phrases.app, name="phrases")
app.add_typer(games.app, name="games")
app.add_typer(models.app, name="models")


def main() -> None:
    # A name that the console cannot show must not end the game.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="companion")
    except CompanionError as error:
        print(f"companion: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
