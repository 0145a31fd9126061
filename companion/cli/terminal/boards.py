"""The table in the terminal. Each game draws its own board."""

from rich.console import Group, RenderableType
from rich.text import Text

from companion.games.catalogue import GAMES
from companion.games.rules import Json
from companion.language.wording import listed


def board(game: Json) -> RenderableType:
    title = Text(f"{game['title']}, turn {game['turn_number']}", style="bold")
    return Group(title, GAMES[game["game"]].part("terminal").board(game))


def tally(match: Json) -> str:
    counts = ", ".join(f"{name} {count}" for name, count in match["tally"].items())
    return f"Match to {listed(match['winners'])}: {counts}" if match["over"] else f"Match: {counts}"
