"""The board in the terminal."""

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from companion.games.bear.cards import Card
from companion.games.rules import Json
from companion.games.terminal import first_true, player_name
from companion.language.english import counted

CARD_STYLES = {
    Card.BEAR: "bold red",
    Card.BEER: "bold yellow",
    Card.DEER: "bold green",
    Card.EAR: "bold magenta",
    Card.TEAR: "bold cyan",
}


def board(game: Json) -> RenderableType:
    scene = game["scene"]
    table = Table(box=box.ROUNDED)
    table.add_column("", overflow="fold")
    for card in Card:
        table.add_column(Text(card, CARD_STYLES[card]), justify="center", no_wrap=True)
    table.add_column("", no_wrap=True)
    table.add_column("hand", justify="right", no_wrap=True)
    table.add_column("", no_wrap=True)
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
        counts = ("?" * player["unknown"], str(player["hand"]))
        table.add_row(player_name(game, seat), *slots, *counts, first_true(roles))
    middle = f"Middle line: {'▮' * game['middle']} {counted(game['middle'], 'card')}"
    middle += "   TIE-BREAK" if scene["tie_break"] else ""
    return Group(table, _phrases(game["table"]["phrases"]), Text(middle))


def _phrases(phrases: dict[str, list[str]]) -> Columns:
    """Under the table, whose columns are too narrow for a long phrase."""
    pairs = [Text.assemble((card, CARD_STYLES[card]), f": {phrases[card][0]}") for card in Card]
    return Columns(pairs, padding=(0, 2))


def own_lines(view: Json) -> list[Text]:
    game = view["game"]
    scene, lines = game["scene"], []
    if scene["hand"] is not None and not game["over"]:
        cards = (Text(card, CARD_STYLES[Card(card)]) for card in scene["hand"])
        lines.append(Text("Your hand: ") + (Text(", ").join(cards) or Text("nothing")))
        if scene["pushed_card"]:
            lines[-1].append(f". You pushed {scene['pushed_card']}.")
        elif scene["due"] == game["seat"] == game["turn"]:
            lines[-1].append(f". To push one: “push {scene['hand'][0]}”.")
    if scene["smudged"] and not view["mumbles_aloud"]:
        lines.append(Text(f"{game['next']} mumbles: {scene['smudged']}", "bold"))
    return lines
