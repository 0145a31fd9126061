"""The table in the terminal. Each game draws its own board."""

from rich.console import Group, RenderableType
from rich.text import Text

from companion.games.catalogue import GAMES
from companion.games.rules import Json


def board(game: Json) -> RenderableType:
    title = Text(f"{game['title']}, turn {game['turn_number']}", style="bold")
    return Group(title, GAMES[game["game"]].part("terminal").board(game))
