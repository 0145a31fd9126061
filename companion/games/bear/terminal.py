"""The board in the terminal."""

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from companion.games.bear.cards import Card
from companion.games.rules import Json
from companion.games.terminal import first_true, player_name
from companion.language.wording import counted

CARD_STYLES = {
    Card.BEAR: "bold red",
    Card.BEER: "bold yellow",
    Card.DEER: "bold green",
    Card.EAR: "bold magenta",
    Card.TEAR: "bold cyan",
}


def board(game: Json) -> RenderableType:
    scene = game["scene"]
    table = Table("", box=box.ROUNDED)
    for card in Card:
        heading = Text.assemble((card, CARD_STYLES[card]), "\n", game["table"]["phrases"][card][0])
        table.add_column(heading, justify="center", overflow="fold")
    table.add_column("hand", justify="right")
    table.add_column("")
    for seat, player in enumerate(game["players"]):
        slots = [
            Text(card.upper(), CARD_STYLES[card]) if card in player["tableau"] else Text("·", "dim")
            for card in Card
        ]
        roles = {
            "WINS": player["name"] in game["winners"],
            "out": player["out"],
            "attacks": seat == game["turn"],
            "defends": seat == scene["defender"],
            "needs one": len(player["tableau"]) == len(Card) - 1 and not game["over"],
        }
        table.add_row(player_name(game, seat), *slots, str(player["hand"]), first_true(roles))
    middle = f"Middle line: {'▮' * game['middle']} {counted(game['middle'], 'card')}"
    return Group(table, Text(middle + ("   TIE-BREAK" if scene["tie_break"] else "")))
