"""Each game's table, drawn from the referee's view. Players' text is never read as markup."""

from collections.abc import Callable

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from companion.games.cards import Card
from companion.language.game import counted
from companion.referee.codec import Json

CARD_STYLES = {
    Card.BEAR: "bold red",
    Card.BEER: "bold yellow",
    Card.DEER: "bold green",
    Card.EAR: "bold magenta",
    Card.TEAR: "bold cyan",
}


def board(game: Json) -> RenderableType:
    title = Text(f"{game['title']}, turn {game['turn_number']}", style="bold")
    return Group(title, _BOARDS[game["game"]](game))


def _bear(game: Json) -> RenderableType:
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
        table.add_row(_name(game, seat), *slots, str(player["hand"]), _first_true(roles))
    middle = f"Middle line: {'▮' * game['middle']} {counted(game['middle'], 'card')}"
    return Group(table, Text(middle + ("   TIE-BREAK" if scene["tie_break"] else "")))


def _beets(game: Json) -> RenderableType:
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
        table.add_row(_name(game, seat), pile, _first_true(roles))
    discards = ", ".join(scene["discards"]) or "none"
    return Group(table, Text(f"Discards: {'shuffle them in' if scene['reshuffle'] else discards}"))


def _name(game: Json, seat: int) -> Text:
    name = game["players"][seat]["name"]
    return Text(f"> {name}", "bold") if seat == game["turn"] else Text(f"  {name}")


def _first_true(labels: dict[str, bool]) -> Text:
    return Text(next((label for label, holds in labels.items() if holds), ""), "bold")


_BOARDS: dict[str, Callable[[Json], RenderableType]] = {"bear": _bear, "beets": _beets}
