"""The board in the terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from companion.games.rules import Json
from companion.games.terminal import first_true, player_name
from companion.language.english import counted


def board(game: Json) -> RenderableType:
    scene = game["scene"]
    table = Table("", "beets", "", box=box.ROUNDED)
    for seat, player in enumerate(game["players"]):
        pile = Text.assemble(f"{player['beets']:2} ", ("●" * min(player["beets"], 40), "magenta"))
        if player.get("ice_creams"):
            pile.append(f"  {counted(player['ice_creams'], 'ice cream')}")
        roles = {
            "WINS": player["name"] in game["winners"],
            "gone home": seat in scene["gone"],
            "calls": seat == scene["caller"],
            "target": seat == scene["target"],
            (scene["action"] or "to play").replace("-", " "): seat == game["turn"],
        }
        table.add_row(player_name(game, seat), pile, first_true(roles))
    discards = ", ".join(scene["discards"]) or "none"
    return Group(table, Text(f"Discards: {'shuffle them in' if scene['reshuffle'] else discards}"))
