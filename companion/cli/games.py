"""`companion games`: the saved games."""

import json
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option, Typer

from companion.language.wording import listed
from companion.live.archive import Archive

app = Typer(help="Saved games: list, recap, standings, export and delete.", no_args_is_help=True)

Number = Annotated[int, Argument(help="The game's number in `companion games list`.")]


@app.command("list")
def list_games(limit: Annotated[int, Option(min=1, max=100_000, help="How many.")] = 20) -> None:
    """The games played last."""
    table = Table("number", "played", "game", "players", "result", box=None)
    for saved in Archive().store.recent(limit):
        state = saved.standing
        result = f"{listed(state['winners']) or 'nobody'} won" if state["over"] else "unfinished"
        players = ", ".join(player["name"] for player in state["players"])
        played = saved.updated.astimezone().strftime("%Y-%m-%d %H:%M")
        table.add_row(str(saved.id), played, state["game"], Text(players), Text(result))
    Console().print(table if table.rows else "No games are saved yet.")


@app.command()
def show(number: Number) -> None:
    """A game's moves and its recap."""
    game = Archive().export(number)
    print("\n".join([*game["history"], "", *game["recap"]]).strip())


@app.command()
def standings() -> None:
    """Wins across all finished games."""
    table = Table("player", "won", "played", box=None)
    for record in Archive().store.standings():
        table.add_row(Text(record.name), str(record.won), str(record.played))
    Console().print(table if table.rows else "No game has been finished yet.")


@app.command()
def export(number: Number) -> None:
    """Print a whole game as JSON."""
    print(json.dumps(Archive().export(number), indent=2))


@app.command()
def delete(number: Number) -> None:
    """Delete a game for good."""
    Archive().store.delete(number)
    print(f"Deleted game {number}.")
