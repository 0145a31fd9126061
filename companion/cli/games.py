"""`companion games`: the saved games."""

import json
from dataclasses import asdict
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option, Typer

from companion.cli.engine import EngineName, ModelFolder, loaded
from companion.cli.terminal.boards import tally
from companion.games.rules import Json
from companion.language.english import counted, listed
from companion.live.archive import Archive
from companion.speech.engines import DEFAULT_ENGINE
from companion.storage.games import DamagedGameError

app = Typer(
    help="Saved games: list, recap, standings, export, rehear, delete and restore.",
    no_args_is_help=True,
)

Number = Annotated[int, Argument(help="The game's number in `companion games list`.")]


@app.command("list")
def list_games(limit: Annotated[int, Option(min=1, max=100_000, help="How many.")] = 20) -> None:
    """The games played last."""
    archive = Archive()
    table = Table("number", "played", "game", "players", "result", box=None)
    for saved in archive.store.recent(limit):
        state = saved.standing
        players = ", ".join(player["name"] for player in state["players"])
        played = saved.updated.astimezone().strftime("%Y-%m-%d %H:%M")
        table.add_row(str(saved.id), played, Text(state["game"]), Text(players), _result(state))
    damaged = archive.store.damaged()
    if table.rows or not damaged:
        Console().print(table if table.rows else "No games are saved yet.")
    for number in damaged:
        print(DamagedGameError(number))


def _result(state: Json) -> Text:
    result = f"{listed(state['winners']) or 'nobody'} won" if state["over"] else "unfinished"
    if chances := state.get("second_chances"):
        result += f", with {counted(chances, 'second chance')}"
    match = state.get("match")
    return Text(f"{result}. {tally(match)}" if match else result)


@app.command()
def show(number: Number) -> None:
    """A game's moves and its recap."""
    game = Archive().export(number)
    print("\n".join([*game["history"], "", *game["recap"]]).strip())


@app.command()
def standings() -> None:
    """Wins across all finished games."""
    store = Archive().store
    kinds = {"player": store.standings(), "bot": store.standings(bots=True)}
    for heading, records in kinds.items():
        table = Table(heading, "won", "played", box=None)
        for record in records:
            table.add_row(Text(record.name), str(record.won), str(record.played))
        if records:
            Console().print(table)
    if not any(kinds.values()):
        print("No game has been finished yet.")


@app.command()
def export(number: Number) -> None:
    """Print a whole game as JSON."""
    print(json.dumps(Archive().export(number), indent=2))


@app.command()
def rehear(
    number: Number,
    engine: EngineName = DEFAULT_ENGINE,
    model: ModelFolder = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Hear a recorded game again, and list the turns that differ from the saved, corrected one."""
    from companion.live import rehearing

    log, parts = rehearing.recorded_game(Archive(), number)
    ears = loaded(engine, model)
    turns, differences = rehearing.rehear(log, parts, ears)
    if as_json:
        report = {"game": number, "turns": turns, "differences": list(map(asdict, differences))}
        print(json.dumps(report))
        return
    for each in differences:
        print(f"Turn {each.turn}")
        print(f"  saved: {' '.join(each.saved) or 'nothing'}")
        print(f"  heard: {' '.join(each.heard) or 'nothing'}")
    print(f"{counted(len(differences), 'difference')} in {counted(turns, 'recorded turn')}.")


@app.command()
def delete(number: Number) -> None:
    """Delete a game, and for good any recording of it."""
    Archive().delete(number)
    print(f"Deleted game {number}. For a day, `companion games restore {number}` brings it back.")


@app.command()
def restore(number: Annotated[int, Argument(help="The number that the game had.")]) -> None:
    """Bring back a game that was deleted within the last day."""
    Archive().store.restore(number)
    print(f"Restored game {number}.")
